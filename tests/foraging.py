"""Players of the endless game."""

import numpy as np

from gravbox.components.axes import as_complex
from gravbox.systems.endless import VIEW, forager_row, unit_of

REACTION = 0.25  # seconds between two looks at the screen


def idle(sim):
    return 0j


def greedy(sim, care=0.0):
    """Head for the best meal in sight. With `care`, also keep away from what is heavier."""
    bodies = sim.bodies
    row = forager_row(bodies)
    unit, mass = unit_of(bodies, row), bodies.mass / bodies.mass[row]
    gaps, drifts = (as_complex(x - x[row]) / unit for x in (bodies.position, bodies.velocity))
    seen = (abs(gaps) < 0.7 * VIEW) & (gaps != 0)
    food, danger = seen & (mass < 0.9), seen & (mass >= 0.97)
    heading = 0j
    if food.any():
        k = (food * mass / (abs(gaps) + 3) ** 2).argmax()
        heading = (9 * gaps[k] / abs(gaps[k]) + drifts[k]) / 4
        heading += as_complex(bodies.velocity[row]).item() / unit / 10
        heading /= max(abs(heading), 1)
    gaps, drifts, sizes = gaps[danger], drifts[danger], bodies.radius[danger] / unit
    soon = np.clip(-(gaps * drifts.conj()).real / (abs(drifts) ** 2 + 1e-9), 0, 1.2)
    nearest = gaps + 0.9 * soon * drifts
    room = np.maximum(abs(nearest) - sizes - 1, 0.3)
    return complex(heading - care * (nearest / abs(nearest) * (1.5 * sizes / room) ** 2).sum())


def careful(sim):
    return greedy(sim, care=1.0)


def play(sim, player, seconds, frames=1):
    """Play until the game ends or the time is up, with so many frames between two looks."""
    for look in range(round(seconds / REACTION)):
        if forager_row(sim.bodies) is not None:
            sim.endless.steer(player(sim))
        for frame in range(1, frames + 1):
            sim.advance_to(REACTION * (look + frame / frames))
        if sim.endless.ending:
            break
    return sim.endless
