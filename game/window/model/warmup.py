"""Compiling on a thread, behind a window that already answers."""

import contextlib
import sys
import threading
from collections.abc import Callable

from ....components import BodyError
from ....systems import energy
from ....systems.drawing.tracing import compile_tracing
from ....systems.errors import SimulationError
from ....systems.summation import EXACT_UP_TO
from ....systems.world import World
from ...rehearsal import Rehearsal, compile_for

# Each of a frame's hundreds of GL calls gives up the GIL. At Python's default of 5 ms a turn,
# the compiler would hold every frame up for a second or more.
_TURN = 2e-5
_one_at_a_time = threading.Lock()


def warm_up(world: World) -> threading.Event:
    """Compile all that a world needs. Call no kernel until the event is set."""
    rehearsal = Rehearsal(world)
    return in_background(lambda: _compile(rehearsal))


def in_background(work: Callable[[], object]) -> threading.Event:
    """Do some work that may compile, after any other such. The event is set when it has ended."""

    def run() -> None:
        with _one_at_a_time:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(_TURN)
            try:
                work()
            finally:
                sys.setswitchinterval(usual)
                done.set()

    done = threading.Event()
    threading.Thread(target=run, daemon=True).start()
    return done


def _compile(rehearsal: Rehearsal) -> None:
    world = rehearsal.world
    compile_tracing()
    # The simulation itself will meet these, and report them.
    with contextlib.suppress(SimulationError, BodyError):
        compile_for(rehearsal)
        energy.potential(world)
        if world.rules.mode == "space" and len(world.bodies) <= EXACT_UP_TO:
            world.summation.accelerations(world.bodies, world.rules)
