"""Ways to play a mission with no thought."""

import numpy as np
from placements import Freedom

from gravbox.components.mission import FIXED, ORBITAL, OUT_OF_PLANE
from gravbox.game import Simulation
from gravbox.levels.missions import Action

LEAST_POWER = 0.03  # about the shortest drag that is not a click


def lazy_plays(level):
    """Pairs of actions and the time to play them to. Doing nothing is left to `check --solve`."""
    sim, end = Simulation(level), level.limits.time
    if len(level.solution) > 1:
        yield level.solution[:-1], end
    if sim.mission.referee.ship:
        yield from _one_key(sim, end)
    if level.kit:  # each part level, in the middle of where it can go
        yield [each.action_at([0.5] * len(each.coordinates())) for each in _freedoms(level)], end
    if level.launcher:
        # A launch that has outlived its lifetime can win nothing more.
        until = min(end, level.launcher.lifetime or end)
        for way in _obvious_directions(sim):
            for power in (1, LEAST_POWER):
                velocity = power * level.launcher.speed * way
                yield [Action.model_construct(launch=(velocity.real, velocity.imag))], until


def blind_drops(level, count):
    """The solution's parts dropped by chance. Each coordinate covers its range evenly."""
    freedoms, random = _freedoms(level), np.random.default_rng(0)
    shares = (np.arange(count) + 0.5) / count
    draws = [np.array([random.permutation(shares) for _ in x.coordinates()]) for x in freedoms]
    for k in range(count):
        yield [each.action_at(draw[:, k]) for each, draw in zip(freedoms, draws, strict=True)]


def _freedoms(level):
    return [Freedom(level, action) for action in level.solution if action.place]


def _one_key(sim, end):
    for key in ORBITAL if sim.level.orbital else FIXED:
        if sim.bodies.axes == 3 or key not in OUT_OF_PLANE:
            yield [Action.model_construct(thrust=key, duration=end)], end


def _obvious_directions(sim):
    """Up, down, left and right, and straight at the first few bodies and at each goal."""
    now, pad = sim.mission.referee.now, sim.mission.pad()
    places = [now.place(row) for row in range(len(sim.bodies)) if now.bodies.mass[row]][:6]
    places += [area.center for goal in sim.level.goals if (area := goal.area(now))]
    offsets = {(place - pad.center) / pad.turn for place in places} - {0}
    return {1, 1j, -1, -1j, *(offset / abs(offset) for offset in offsets)}
