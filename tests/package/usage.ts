// Checked by the type checker, never run: the package's types fit the way it is used.
import { decodeLink, encodeLink, evaluate, type Unit } from "../../pkg/attrition.js";

const unit: Unit = { models: [{ count: 5, toughness: 4, save: "3+", wounds: 2 }] };

export const wins: number = evaluate({ version: 1, calculator: "duel", units: [unit, unit] }).wins[0];
export const slain: number[] = evaluate({ version: 1, calculator: "attack", units: [unit, unit] }).models_slain;
export const method: string = evaluate(
  decodeLink(encodeLink({ version: 1, calculator: "duel", units: [unit, unit] })),
).method;

// @ts-expect-error A duel has two units.
evaluate({ version: 1, calculator: "duel", units: [unit] });
// @ts-expect-error An attack has no winner.
export const none: number[] = evaluate({ version: 1, calculator: "attack", units: [unit, unit] }).wins;
