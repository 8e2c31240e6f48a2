"""Playing a mission to its end with no window."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ...levels import Level, LevelError
from ...levels.missions import Action
from ..simulation import Simulation

CHUNKS = 50  # the run is cut into this many parts, so that it stops soon after the attempt ends


@dataclass(frozen=True)
class Outcome:
    state: str
    """`won`, `lost`, or `playing` if the attempt had not ended."""
    reason: str
    stars: int
    time: float
    launches: int = 0
    fuel: float = 0.0
    """The delta-v that was used."""
    parts: int = 0


def play_out(level: Level, actions: Sequence[Action], until: float) -> Outcome:
    """Play these actions from the start of a mission, until it ends or the time is `until`."""
    run = playing_out(level, actions, until)
    try:
        while True:
            next(run)
    except StopIteration as end:
        return end.value


def playing_out(
    level: Level, actions: Sequence[Action], until: float, budget: float | None = None
) -> Generator[None, None, Outcome]:
    """`play_out` in steps, each of which takes about `budget` seconds at most."""
    sim = Simulation(level)
    mission = sim.mission
    assert mission
    attempt, span = mission.attempt, until - sim.time
    try:
        mission.play(actions)
        while attempt.state == "playing" and sim.time < until and not sim.halted:
            sim.advance_to(min(sim.time + span / CHUNKS, until), budget)
            yield
    except LevelError as refusal:
        return Outcome("lost", f"An action was refused: {str(refusal).rstrip('.')}", 0, sim.time)
    time, used = min(attempt.ended, sim.time), (attempt.launches, mission.engine.spent)
    return Outcome(attempt.state, attempt.reason, attempt.stars, time, *used, len(attempt.parts))
