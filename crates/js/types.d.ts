// Scenarios and results. docs/format.md has every field, with its limits.

/** A number, or a value as people type it: `3`, `"3+"`, `"D6+1"`. */
export type Value = number | string;

/** The chance of each value, indexed by the value. */
export type Distribution = number[];

/** One for each unit, in the order of `units`. */
export type Pair<T> = [T, T];

/** What the functions throw. */
export interface InputError extends Error {
  /** The path to the bad value, such as `units[0].models[1].wounds`. Empty for the whole input. */
  field: string;
}

type Reroll = "best" | "failed" | "non-critical" | "never";

export interface Weapon {
  name?: string;
  count?: Value;
  /** Inches, or `"Melee"`. */
  range?: Value;
  attacks: Value;
  skill: Value;
  strength: Value;
  ap?: Value;
  damage: Value;
  abilities?: readonly string[];
  enabled?: boolean;
  profile_of?: string;
  choices?: {
    hits?: Reroll;
    wounds?: Reroll;
    damage?: Reroll;
    attacks?: Reroll;
    lethal_hits?: "best" | "always" | "never";
  };
  unmodelled?: readonly string[];
}

export interface Switch {
  name: string;
  abilities: readonly string[];
  on?: boolean;
}

/** What a unit and a model group both may have. */
interface Traits {
  name?: string;
  keywords?: readonly string[];
  abilities?: readonly string[];
  switches?: readonly Switch[];
  unmodelled?: readonly string[];
  datasheet?: string;
}

export interface ModelGroup extends Traits {
  count?: Value;
  toughness: Value;
  save: Value;
  invulnerable?: Value | null;
  wounds: Value;
  character?: boolean;
  weapons?: readonly Weapon[];
}

export interface Unit extends Traits {
  points?: Value;
  situation?: readonly string[];
  models: readonly ModelGroup[];
  wounds_lost?: Value;
}

export interface Matchup {
  version: 1;
  calculator: "attack" | "duel";
  rules?: "11th" | "10th" | "simple";
  phase?: "shooting" | "fight" | "both";
  units: readonly [Unit, Unit];
  rulings?: readonly string[];
  method?: "auto" | "exact" | "monte carlo" | "expected value";
  trials?: Value;
  seed?: Value;
  order?: "alternating" | "simultaneous";
  max_rounds?: Value;
  /** Attacks: also give the working. */
  explain?: boolean;
  /** Rolled duels: also list the dice of this fight, counted from 1. */
  replay?: Value;
  insights?: boolean;
  flipped?: boolean;
}

export interface Army {
  name?: string;
  points?: Value;
  units: readonly Unit[];
  attachments?: readonly { leader: number; bodyguard: number }[];
  abilities?: readonly string[];
  situation?: readonly string[];
  unresolved?: readonly { name: string; points?: Value }[];
  warnings?: readonly string[];
}

export interface Armies {
  version: 1;
  calculator: "matrix" | "focus" | "plan" | "answers" | "battle";
  rules?: Matchup["rules"];
  phase?: Matchup["phase"];
  armies: readonly [Army, Army];
  rulings?: readonly string[];
  measure?: "models slain" | "destroyed" | "points" | "duel";
  goal?: "models" | "units";
  locked?: readonly (readonly [number, number])[];
  forbidden?: readonly (readonly [number, number])[];
  target?: Value;
  attackers?: readonly Value[];
  certainty?: Value;
  copies?: Value;
  budget?: Value;
  max_rounds?: Value;
  trials?: Value;
  seed?: Value;
  flipped?: boolean;
}

/** The scenario of any other calculator. */
export interface OtherScenario {
  version: 1;
  calculator: "warmaster" | "initiative" | "epsilon" | "skm" | "salvo";
  [field: string]: unknown;
}

export type Scenario = Matchup | Armies | OtherScenario;

export interface Result {
  /** How the answer was found. */
  method: string;
  [field: string]: unknown;
}

export interface AttackResult extends Result {
  models_slain: Distribution;
  wounds_lost: Distribution;
  attacker_wounds_lost: Distribution;
  mean_models_slain: number;
  mean_wounds_lost: number;
  destroyed: number;
}

export interface DuelResult extends Result {
  wins: Pair<number>;
  both_destroyed: number;
  stalemate: number;
  undecided: number;
  mean_rounds: number;
  survivors: Pair<Distribution>;
}

export interface ExpectedDuelResult extends Result {
  models_by_round: Pair<number>[];
  stalemate: 0 | 1;
}

export interface MatrixResult extends Result {
  cells: { mean_models_slain: number; mean_wounds_lost: number; destroyed: number; damage_per_100?: number }[][];
  unanswered: number[];
}

export interface PlanResult extends Result {
  targets: number[];
  mean_points: number;
  proven_best: boolean;
}

export type ResultOf<S extends Scenario> = S extends { calculator: "attack" }
  ? AttackResult
  : S extends { calculator: "duel"; method: "expected value" }
    ? ExpectedDuelResult
    : S extends { calculator: "duel" }
      ? DuelResult
      : S extends { calculator: "matrix" }
        ? MatrixResult
        : S extends { calculator: "plan" }
          ? PlanResult
          : Result;
