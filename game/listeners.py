"""Who listens for which events."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..components.axes import with_axes
from ..levels.errors import suggestion
from ..systems.core.observation import PassageWatch
from ..systems.core.system import System
from ..systems.core.world import World
from ..systems.events import Apoapsis, Periapsis, Spawned, Transit
from .results.states import names_in

if TYPE_CHECKING:
    from .simulation import Simulation

Listener = Callable[[Any], None]
_KEYWORDS = {
    Periapsis: ("body", "around"),
    Apoapsis: ("body", "around"),
    Transit: ("body", "across", "seen_from"),
}


@dataclass
class _Watching:
    """A listener that gets only the passages that it has asked for."""

    watch: PassageWatch
    listener: Listener

    def __call__(self, event: Any) -> None:
        if event.watch == self.watch:
            self.listener(event)


class Listeners:
    """The listeners of one simulation, by the class of event that each waits for."""

    def __init__(self, world: World, sync: Callable[[], object]) -> None:
        """`sync` brings esper up to date. It is called before each event."""
        self.world, self._sync = world, sync
        self.by_kind: dict[type, list[Listener]] = {}
        self._systems: list[tuple[type, Listener]] = []
        self.next_serial = world.bodies.next_serial
        """Bodies from this serial on are yet to be announced."""

    def add(self, kind: type, listener: Listener, watch: PassageWatch | None) -> Callable[[], None]:
        """Returns a function that removes the listener."""
        listeners = self.by_kind.setdefault(kind, [])
        listeners.append(entry := _Watching(watch, listener) if watch else listener)
        self._tell_the_motion()
        is_listening = True

        def remove() -> None:
            nonlocal is_listening
            if is_listening:  # a second call must not take away another entry of this listener
                is_listening = False
                listeners.remove(entry)
                self._tell_the_motion()

        return remove

    def follow(self, systems: Iterable[System]) -> None:
        """Have these systems, and no others, get the events that they list in `hears`."""
        wanted = [(kind, _heard_by(each, kind)) for each in systems for kind in each.hears]
        if wanted != self._systems:
            for kind, listener in self._systems:
                self.by_kind[kind].remove(listener)
            for kind, listener in wanted:
                self.by_kind.setdefault(kind, []).append(listener)
            self._systems = wanted
            self._tell_the_motion()

    def publish(self) -> bool:
        """Announce the world's events. Returns whether anyone listened."""
        world, heard = self.world, False
        while True:
            self._sync()
            serials = world.bodies.serial
            if self.next_serial < world.bodies.next_serial:
                world.events.append(Spawned(world.time, serials[serials >= self.next_serial]))
                self.next_serial = world.bodies.next_serial
            if not world.events:
                return heard
            event = world.events.pop(0)
            for listener in list(self.by_kind.get(type(event), ())):
                listener(event)
                heard = True

    def _tell_the_motion(self) -> None:
        entries = (each for kind in _KEYWORDS for each in self.by_kind.get(kind, ()))
        watches = (each.watch for each in entries if isinstance(each, _Watching))
        self.world.passage_watches = tuple(dict.fromkeys(watches))


def _heard_by(system: System, kind: type) -> Listener:
    """A system hears the apsides of every body."""
    if kind is Transit:
        raise TypeError(f"{system.name} hears Transit, which needs keywords; use Simulation.on")
    return _Watching(PassageWatch(kind), system.hear) if kind in _KEYWORDS else system.hear


def passage_watch(sim: Simulation, kind: type, which: dict[str, Any]) -> PassageWatch | None:
    """What the keywords of `Simulation.on` ask for; None if the kind of event is no passage."""
    allowed = _KEYWORDS.get(kind, ())
    for keyword in which.keys() - allowed:
        takes = f"only {', '.join(allowed)}" if allowed else "no keywords"
        raise TypeError(f"found `{keyword}`, but listening for {kind.__name__} takes {takes}")
    if not allowed:
        return None
    if not sim.world.physics.motion.observes:
        raise ValueError(f"{kind.__name__} is found only in Space, by its own `integration` system")
    body, other = (_body(sim, which.get(keyword)) for keyword in allowed[:2])
    seen_from = which.get("seen_from")
    if kind is not Transit:
        watch = PassageWatch(kind, body, other)
    elif other is None or seen_from is None:
        raise TypeError("a Transit needs `across`, a body, and `seen_from`, a body or a direction")
    elif np.ndim(seen_from):
        watch = PassageWatch(kind, body, other, None, _unit_vector(seen_from))
    else:
        watch = PassageWatch(kind, body, other, _body(sim, seen_from))
    given = [each for each in (watch.body, watch.other, watch.eye) if each is not None]
    if len(set(given)) < len(given):
        raise ValueError(f"one body is given twice for {kind.__name__}; give different bodies")
    return watch


def _body(sim: Simulation, body: str | int | None) -> str | int | None:
    """A name that has been checked, or the serial of an entity."""
    if body is None:
        return None
    if not isinstance(body, str):
        return sim.bodies.serial.item(sim.row(body))
    if sim.bodies.named(body) is None:
        raise LookupError(f"no body is named {body!r}; {suggestion(body, names_in(sim.bodies))}")
    return body


def _unit_vector(direction: Any) -> tuple[float, ...]:
    vector = np.asarray(direction, float)
    if vector.shape not in ((2,), (3,)) or not 0 < np.linalg.norm(vector) < np.inf:
        raise ValueError(
            f"found the direction {direction!r}; give two or three numbers that are not all 0"
        )
    return tuple(with_axes(vector / np.linalg.norm(vector), 3).tolist())
