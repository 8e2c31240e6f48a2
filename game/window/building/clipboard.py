"""Copying, pasting, duplicating and deleting the selection. Points are x + iy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....components import Hinge, Joint, LaunchHeight, LaunchPoint, Rules, Ship, Weld
from ....components.axes import as_pairs
from ....levels import LevelError
from ...simulation import Simulation
from ..editing.commands import Delete
from ..editing.outlines import JointLines, Outlines
from ..editing.things import Things
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..storage.clipboard import holds_level, paste_level
from .commands import Add
from .fitting import check_room, overlapping
from .options import BuildOptions
from .picking import place_at
from .pieces import Pieces, everything
from .rearranging import Rearrangement, Transform, with_carried
from .selection import Selection
from .snapping import Snapper

GAP = 12.0  # window units between a copy and its original
MAX_CHECKED = 40  # bodies of a copy, for each of which room is looked for
_SIDES = 1, -1, 1j, -1j


class Clipboard:
    """It lasts from level to level, and is not the system's clipboard."""

    def __init__(self, options: BuildOptions) -> None:
        self.options = options
        self.held: Copy | None = None

    def copy(self, session: Session) -> None:
        if copied := _copy_selection(session):
            self.held = copied
            if holds_level(session):  # what was copied last is what is pasted
                session.clipboard.text = ""
            session.notices["hint"] = Notice("Copied.", left=2)

    def paste(self, session: Session) -> None:
        """At the pointer, or else in the middle of the view. The text of a level is opened."""
        scene, gestures, held = session.scene, session.gestures, self.held
        if session.navigator.browse and (holds_level(session) if held else session.clipboard.text):
            paste_level(session)
        elif held is None:
            session.notices["hint"] = Notice("Nothing is copied. Select something, and copy it.")
        elif held.mode != scene.sim.level.mode:
            session.notices["hint"] = Notice(
                f"That can be pasted only in {held.mode.title()} mode."
            )
        else:
            at = None if gestures.over_panel else gestures.pointer
            self._add(
                session, held, (place_at(scene, at) if at else scene.camera.middle) - held.middle
            )

    def duplicate(self, session: Session) -> None:
        if copied := _copy_selection(session):
            self._add(session, copied, None)

    def _add(self, session: Session, copied: "Copy", shift: complex | None) -> None:
        """Add the copy with this shift, or else beside that place. The copy becomes selected."""
        session.gestures.cancel()
        scene = session.scene
        snapper = Snapper(session.scene)
        before = everything(session.scene.sim)
        problems, crowded = [], []
        for each in _shifts(scene, copied, shift):
            if self.options.snapping:
                each = complex(snapper.length(each.real), snapper.length(each.imag))
            try:
                command = Add(copied.shifted(scene.sim.world.rules, each))
                check_room(scene.sim, command.pieces, command.pieces.bodies, replacing=False)
            except LevelError as error:
                problems.append(f"There is no room for a copy: {error}.")
                continue
            if refusal := scene.refusal(command):
                problems.append(refusal)
            elif _is_clear(scene, command.pieces):
                break
            else:
                crowded.append(command)
        else:
            if not crowded:
                scene.notices["refused"] = Notice(problems[0], "problem")
                return
            command = crowded[0]
        if scene.perform(command):
            select(session, everything(scene.sim) - before)


class Copy:
    """Some things with the joints among them, which no longer need their scene."""

    def __init__(self, sim: Simulation, things: Things) -> None:
        self.mode, self._things = sim.level.mode, things
        self.pieces = Pieces.of(sim, things)
        for kind in (Ship, LaunchPoint, LaunchHeight):  # the keys and sliders act on the original
            self.pieces.bodies.drop(kind, slice(None))
        joints = JointLines(self.pieces.parts).on(self.pieces.bodies)
        low, high = Outlines.joining(self.pieces.outlines().lines, joints).bounds()
        self.middle, self.size = (low + high) / 2, high - low

    def shifted(self, rules: Rules, shift: complex) -> Pieces:
        whole = Rearrangement(rules, self.pieces, self._things, self.pieces.bodies)
        return whole.pieces_after(Transform(shift))


def select(session: Session, things: Things) -> None:
    """Select things, and pick up the tool for them if it is offered."""
    if (tool := session.tools.get("select")) in session.tools.available:
        if session.tools.current is not tool:
            session.tools.select("select")
        Selection.of(session.scene).things = things


def select_all(session: Session) -> None:
    session.gestures.cancel()
    select(session, everything(session.scene.sim))


def delete(session: Session) -> None:
    scene = session.scene
    if not (things := Selection.of(scene).things):
        session.notices["hint"] = Notice("Click a body first, or right-click it to delete it.")
    else:
        scene.perform(Delete(things))


def _copy_selection(session: Session) -> Copy | None:
    """A body brings its wheels, and its hinges to the background. A link needs all its bodies."""
    sim, things = session.scene.sim, Selection.of(session.scene).things
    parts, bodies = sim.bodies.parts, with_carried(sim.bodies, things.bodies)

    def is_copied(key: int) -> bool:
        part = parts[key]
        inner = isinstance(part, Hinge | Weld) or (
            isinstance(part, Joint) and len(part.serials) > 1
        )
        return (inner or key in things.parts) and bodies.issuperset(part.serials)

    whole = replace(things, bodies=bodies, parts=frozenset(filter(is_copied, parts)))
    if not whole:
        words = (
            "A joint is copied with its bodies. Select them too."
            if things
            else "Select something first."
        )
        session.notices["hint"] = Notice(words)
    return Copy(sim, whole) if whole else None


def _shifts(scene: Scene, copied: Copy, shift: complex | None) -> Iterator[complex]:
    """The one that is asked for, and then those to each side of it. What is in view comes first."""
    camera, step = scene.camera, copied.size + GAP / scene.camera.scale * (1 + 1j)
    if shift is not None:
        yield shift
    beside = [
        (shift or 0) + times * complex(side.real * step.real, side.imag * step.imag)
        for times in (1, 2, 3)
        for side in _SIDES
    ]
    places = camera.to_screen(as_pairs(np.add(beside, copied.middle)))
    unseen = ((places < 0) | (places > camera.size)).any(1)
    yield from (beside[index] for index in unseen.argsort(kind="stable"))


def _is_clear(scene: Scene, pieces: Pieces) -> bool:
    """Whether the copy lies on no body."""
    bodies = scene.sim.bodies
    if bodies.axes == 3 or len(pieces.bodies) > MAX_CHECKED:
        return True
    solids = replace(pieces, parts={}).footprints(bodies)[:MAX_CHECKED]
    return all(next(overlapping(bodies, each), None) is None for each in solids)
