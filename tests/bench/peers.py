"""Times icepool and numpy on the jobs that they can do, and checks that the answers agree.

Usage: python tests/bench/peers.py
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from math import comb
from pathlib import Path
from typing import Any

import icepool
import numpy as np

Json = dict[str, Any]
ROOT = Path(__file__).parents[2]
TIMER = """
import { readFileSync } from "node:fs";
import { evaluate, initSync } from "./pkg/attrition.js";
initSync({ module: readFileSync("pkg/attrition_bg.wasm") });
const job = JSON.parse(readFileSync(0, "utf8"));
let calls = 0;
for (const start = performance.now(); performance.now() - start < 1000; calls++) evaluate(job);
const start = performance.now();
for (let call = 0; call < calls; call++) evaluate(job);
console.log(JSON.stringify({ ms: (performance.now() - start) / calls, ...evaluate(job) }));
"""


def ours(job: Json) -> Json:
    """The package's result, with its time as `ms`."""
    command = ["node", "--input-type=module", "--eval", TIMER]
    text = json.dumps({"version": 1, **job})
    result: Json = json.loads(subprocess.check_output(command, input=text, text=True, cwd=ROOT))
    return result


def unit(count: int, toughness: int, save: int, wounds: int, weapon: Json) -> Json:
    profile = {"count": count, "toughness": toughness, "save": save, "wounds": wounds}
    return {"models": [{**profile, "weapons": [{"strength": 4, "damage": 1, "attacks": 2, **weapon}]}]}


def icepool_attack(guns: int, models: int) -> list[float]:
    """D6 attacks a gun at 3+, 4+ and a 4+ save, with Sustained Hits 1 and D3 damage, into models of 3 wounds."""
    through = icepool.coin(1, 4).map({False: 0, True: 1})
    attack = icepool.d6.map(lambda face: 2 @ through if face == 6 else through if face >= 3 else 0)
    unsaved = guns @ icepool.d6 @ attack

    def blow(lost: int, damage: int) -> int:
        return min(lost + damage, lost // 3 * 3 + 3, 3 * models)

    after = [icepool.Die([0])]
    for _ in range(unsaved.max_outcome()):
        after.append(icepool.map(blow, after[-1], icepool.d3))
    lost = unsaved.map(lambda count: after[count])
    return [float(lost.probability(wounds)) for wounds in range(3 * models + 1)]


def numpy_duel(marines: int, boyz: int) -> list[float]:
    """The first unit's chance to win, from the dense fundamental matrix of the article's duel."""

    def volley(models: int, through: float, wounds: int, targets: int) -> Any:
        left = np.zeros(targets + 1)
        for count in range(2 * models + 1):
            chance = comb(2 * models, count) * through**count * (1 - through) ** (2 * models - count)
            left[max(targets - count // wounds, 0)] += chance
        return left

    moves = np.zeros((marines + 1, boyz + 1, marines + 1, boyz + 1))
    for first in range(1, marines + 1):
        replies = [volley(second, 1 / 18, 2, first) for second in range(boyz + 1)]
        for second in range(1, boyz + 1):
            for left, chance in enumerate(volley(first, 5 / 27, 1, second)):
                moves[first, second, : first + 1, left] += chance * replies[left]
    states = (marines + 1) * (boyz + 1)
    visits = np.linalg.inv(np.eye(states) - moves.reshape(states, states))
    return [float(visits[-1].reshape(marines + 1, boyz + 1)[1:, 0].sum())]


def compare(name: str, peer: Callable[[], list[float]], job: Json, field: str) -> bool:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        theirs = peer()
        times.append(1000 * (time.perf_counter() - start))
    result, ms = ours(job), statistics.median(times)
    gap = max(abs(left - right) for left, right in zip(theirs, result[field]))
    print(f"{name:34}{ms:14.1f}{result['ms']:14.3f}{ms / result['ms']:14.0f}{gap:14.0e}")
    return bool(gap < 1e-12)


def attack(guns: int) -> bool:
    weapon = {"attacks": "D6", "skill": 3, "damage": "D3", "abilities": ["Sustained Hits 1"]}
    job = {"calculator": "attack", "units": [unit(guns, 4, 3, 1, weapon), unit(guns, 4, 4, 3, {"skill": 3})]}
    return compare(f"icepool, {guns} guns", lambda: icepool_attack(guns, guns), job, "wounds_lost")


def duel(marines: int, boyz: int) -> bool:
    units = [unit(marines, 4, 3, 2, {"skill": 3}), unit(boyz, 5, 6, 1, {"skill": 5})]
    job = {"calculator": "duel", "rules": "simple", "units": units}
    return compare(f"numpy, {marines} v {boyz}", lambda: numpy_duel(marines, boyz), job, "wins")


print(f"{'':34}{'peer, ms':>14}{'package, ms':>14}{'times faster':>14}{'difference':>14}")
sys.exit(0 if all([attack(5), attack(20), duel(10, 27), duel(30, 80)]) else "the answers differ")
