"""A second process, which fills the disk cache of the kernels while the player plays.

A thread that compiles takes Python's lock away from the game, and a process does not. This one
first helps with the scene that the player is waiting for. It then goes on, at the lowest priority,
to what they may open next. Nothing depends on it: the window compiles whatever it does not find.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from functools import cache

from ....systems.core.world import World
from ....systems.physics.compiler import is_noted_as_compiled, note_as_compiled
from ...modes import MODES
from ..storage.catalog import catalog
from . import trials
from .kernel_needs import CROWDED, KernelNeeds, Trial, play_level

_promises: dict[Trial, subprocess.Popen[bytes]] = {}


def start_precompiler(world: World, browse: bool) -> None:
    """Start the process, unless all is compiled. With `browse` it covers every shipped level."""
    needs = KernelNeeds.of(world)
    # The window's thread takes these from the front, so the process takes the loops from the back.
    urgent = [trial for trial in reversed(needs.trials()) if trial[0] is trials.play_bodies]
    later = needs._replace(size=max(needs.size, CROWDED)).trials()
    if browse:
        later += [(play_next_levels,), (_play_all_levels,)]
    if getattr(sys, "frozen", False) or all(map(_is_done, later)):  # a frozen program is no Python
        return
    with contextlib.suppress(OSError):
        command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere)
        atexit.register(_end, process)
        assert process.stdin
        pickle.dump((urgent, later), process.stdin)
        process.stdin.flush()
        _promises.update(dict.fromkeys(later, process))


def is_promised(trial: Trial) -> bool:
    """Whether the process is yet to compile a trial."""
    return trial in _promises and _promises[trial].poll() is None and not _is_done(trial)


def play_next_levels() -> None:
    """A trial for the levels that a new player opens first: by Tab, and from the missions."""
    first_mission = next(name for name, level in catalog().items() if level.goals)
    for name in (*(mode.playground for mode in MODES.values()), first_mission):
        play_level(name)


def _play_all_levels() -> None:
    for name in catalog():
        _run((play_level, name))


@cache
def _name_of(trial: Trial) -> str:
    return repr((trial[0].__name__, *trial[1:]))


def _is_done(trial: Trial) -> bool:
    return is_noted_as_compiled(_name_of(trial))


def _run(trial: Trial) -> None:
    with contextlib.suppress(Exception):  # it may name an integrator that only the window knows
        trial[0](*trial[1:])
    note_as_compiled(_name_of(trial))


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()


def _exit_with_the_window() -> None:
    """The pipe closes however the window's process ends."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


def _main() -> None:
    urgent, later = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_exit_with_the_window, daemon=True).start()
    for trial in urgent:
        _run(trial)
    if sys.platform != "win32":
        os.nice(19)
    for trial in later:
        _run(trial)


if __name__ == "__main__":
    _main()
