"""Measure how hard each mission is: `python benchmarks/campaign.py [NAME ...]`.

The measure is the share of random attempts that win. An attempt has as many actions as the
solution, and each is drawn evenly from what the limits allow. So it is a point in a unit cube, and
the share is the volume of the points that win.

A hard mission is won by one attempt in millions, so the volume is found by importance sampling:
each random point is moved part of the way to the solution, and a win is weighted by how much more
often such a point is drawn than it would be by pure chance. The figures are rough, the more so
the more actions there are. It prints a Markdown table, in the order of the campaign.
"""

import argparse
import cmath
import math
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from scipy.stats import qmc

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from placements import Freedom

from gravbox.components.mission import FIXED, ORBITAL, OUT_OF_PLANE
from gravbox.game import Simulation
from gravbox.game.missions.proof import play_out
from gravbox.levels import Level, load, shipped
from gravbox.levels.missions import Action

LEAST_SCALE = 1 / 50  # of the cube's side; the nearest attempts to the solution are this near
SLACK = 1.5  # an attempt may take this many times as long as the solution


@dataclass(frozen=True)
class Choices:
    """What a player may do in a mission. Each kind of action maps to and from a few coordinates
    between 0 and 1. For a new kind, add a case to `point` and to `action`.
    """

    level: Level
    span: float
    """The time within which an attempt must win."""
    keys: tuple[str, ...]
    longest_burn: float

    @classmethod
    def of(cls, level: Level) -> "Choices":
        sim, end = Simulation(level), play_out(level, level.solution, level.limits.time).time
        known = ORBITAL if level.orbital else FIXED
        keys = tuple(key for key in known if sim.bodies.axes == 3 or key not in OUT_OF_PLANE)
        burns = [action.duration for action in level.solution if action.thrust]
        span = min(SLACK * end, level.limits.time)
        return cls(level, span, keys, 2 * max(burns, default=0))

    def point(self, action: Action) -> list[float]:
        """The coordinates of one of the solution's actions. The clock waits for the first move,
        so an action at time 0 has no coordinate for its time.
        """
        if action.place:
            return Freedom(self.level, action).coordinates()
        when = [action.at / self.span] if action.at else []
        if action.thrust:
            key = (self.keys.index(action.thrust) + 0.5) / len(self.keys)
            return [key, action.duration / self.longest_burn, *when]
        power = math.hypot(*action.launch) / self.level.launcher.speed
        return [min(power, 1), 0.5, *when]  # its direction is measured from the solution's

    def action(self, like: Action, point: list[float]) -> Action:
        """The action of the same kind as `like` that has these coordinates."""
        if like.place:
            return Freedom(self.level, like).action_at(point)
        first, second, *when = point
        changes: dict[str, object] = {"at": when[0] * self.span if when else 0.0}
        if like.thrust:
            changes["thrust"] = self.keys[int(first * len(self.keys))]
            changes["duration"] = second * self.longest_burn
        else:
            gain = first * self.level.launcher.speed / math.hypot(*like.launch)
            flat = complex(*like.launch[:2]) * cmath.rect(gain, math.tau * (second - 0.5))
            changes["launch"] = (flat.real, flat.imag, *(gain * z for z in like.launch[2:]))
        return like.model_copy(update=changes)


def winning_share(level: Level, attempts: int, seed: int = 0) -> float:
    """The share of random attempts that win."""
    choices = Choices.of(level)
    points = [choices.point(action) for action in level.solution]
    solution, cuts = np.concatenate(points), np.cumsum([len(each) for each in points])[:-1]
    scales = np.geomspace(1, LEAST_SCALE, attempts)
    draws = qmc.Halton(len(solution), seed=seed).random(attempts)  # more even than pure chance
    share = 0.0
    for scale, draw in zip(scales, draws, strict=True):
        offset = scale * (draw - solution)
        parts = zip(level.solution, np.split(solution + offset, cuts), strict=True)
        actions = [choices.action(like, point.tolist()) for like, point in parts]
        if play_out(level, actions, choices.span).state == "won":
            # Every scale from this one up could have given the same point.
            least = np.max(np.abs(offset) / np.where(offset > 0, 1 - solution, solution))
            share += 1 / np.sum(scales[scales >= least * (1 - 1e-9)] ** -len(solution))
    launches = sum(action.launch is not None for action in level.solution)
    # With launches to spare, any choice of as many as the solution has may be the one that wins.
    chances = math.comb(level.limits.launches, launches)
    return -math.expm1(chances * math.log1p(-min(share, 0.999)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how hard each mission is.")
    parser.add_argument("names", nargs="*", help="missions, by name or file; left out, all")
    parser.add_argument("--attempts", type=int, default=150, help="for each mission")
    arguments = parser.parse_args()
    levels = {name: load(name) for name in arguments.names or shipped()}
    names = sorted((x for x in levels if levels[x].goals), key=lambda x: levels[x].order)
    print("| chapter | mission | one attempt wins in |\n|---|---|---|")
    for chapter, members in groupby(names, lambda name: levels[name].chapter):
        odds = []
        for name in members:
            share = winning_share(levels[name], arguments.attempts)
            odds.append(1 / share if share else math.inf)
            print(f"| {chapter} | `{name}` | {float(f'{odds[-1]:.2g}'):,.10g} |", flush=True)
        print(f"| {chapter} | geometric mean | {float(f'{geometric_mean(odds):.2g}'):,.10g} |")


if __name__ == "__main__":
    main()
