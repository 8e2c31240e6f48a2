"""A mission's solution in words, with the figures that the player sees in the window."""

from ...levels import Level
from ...levels.missions import Action
from .aim import aim_words

MAX_STEPS = 8  # nobody can follow a longer list while playing
BUILDING = "• Put the parts on the green outlines."


def walkthrough(level: Level, warp: float) -> list[str]:
    """A line for each action, or none at all if the solution cannot be told so briefly.

    Times are by the stopwatch, which counts seconds of play at this warp.
    """
    if not _can_be_told(level):
        return []

    def stopwatch(time: float) -> str:
        return f"{max(time - level.time, 0) / warp:.1f}"

    def line(action: Action) -> str:
        if action.launch is None:
            start, end = stopwatch(action.at), stopwatch(action.at + (action.duration or 0))
            return f"• Thrust {action.thrust} from stopwatch {start} to {end}."
        when = f", at stopwatch {stopwatch(action.at)}" * (action.at > level.time)
        return f"• Launch with {aim_words(level.launcher, complex(*action.launch[:2]))}{when}."

    moves = sorted((x for x in level.solution if not x.place), key=lambda action: action.at)
    return [BUILDING] * (len(moves) < len(level.solution)) + [line(action) for action in moves]


def is_timed(level: Level) -> bool:
    """Whether the walkthrough needs the stopwatch."""
    return _can_be_told(level) and any(x.thrust or x.at > level.time for x in level.solution)


def _can_be_told(level: Level) -> bool:
    """The window shows no figures for where a launch starts, or for how far it leaves the plane."""
    moves = [action for action in level.solution if not action.place]
    return len(moves) <= MAX_STEPS and all(
        action.thrust or (action.launch and not any((*action.offset, *action.launch[2:])))
        for action in moves
    )
