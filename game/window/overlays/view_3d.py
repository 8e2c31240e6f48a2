"""The keys of the 3D view, and the card that says what its sheet shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..controls.bindings import Binding
from ..model.framing import look_from_side
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session
from ..ui.style import SMALL

if TYPE_CHECKING:
    from ..ui.widgets import Widgets

_TURN = 30  # window units of drag that a key stands for
_LENS = 1.15  # of the field of view, for each press


class View3dSwitch:
    """Once it is on, each Space level that is opened starts in 3D."""

    def __init__(self, session: Session) -> None:
        self._session, self._on = session, False
        self._axes = 2
        bindings = session.bindings
        bindings["3d"] = Binding(
            "d", "3D view, or from above", lambda _: self.toggle(), "3D", is_on=_in_3d
        )
        bindings["plane"] = Binding(
            "shift+d", "Plane and stalks", _toggle_plane, "3D", applies=_in_3d
        )
        bindings["orbit drag"] = Binding("", "Go round the scene", group="3D", cap="Right-drag")
        for key, x, y in (("left", 1, 0), ("right", -1, 0), ("up", 0, -1), ("down", 0, 1)):
            turn = lambda s, x=x, y=y: s.scene.camera.orbit(_TURN * x, _TURN * y)  # noqa: E731
            bindings[f"orbit {key}"] = Binding(f"shift+{key}", f"Go round {key}", turn, "3D")
        for key, factor in (("up", 1 / _LENS), ("down", _LENS)):
            lens = lambda s, factor=factor: _widen(s.scene, factor)  # noqa: E731
            bindings[f"lens {key}"] = Binding(
                f"ctrl+{key}",
                f"{'Wider' if factor > 1 else 'Narrower'} field of view",
                lens,
                "3D",
                applies=_in_3d,
            )
        session.on_scene(self._open)
        session.after_frame.append(lambda _: self._announce_lift())

    def toggle(self) -> None:
        scene = self._session.scene
        if "sheet" not in scene.mode.layers:
            way = " Tab goes to one." * self._session.navigator.browse
            scene.notices["hint"] = Notice(f"The 3D view is for Space levels.{way}")
            return
        self._session.gestures.cancel()
        self._on = scene.camera.perspective is None
        if self._on:
            look_from_side(scene.sim.level, scene.sim.world, scene.camera)
        else:
            scene.camera.perspective = None

    def draw(self, ui: Widgets) -> None:
        """The card that says what the sheet shows. It makes room for the inspector."""
        scene = self._session.scene
        if (view := scene.camera.perspective) and view.sheet.label and not scene.overlays.selected:
            with ui.card("sheet", "left") as width, ui.font(SMALL - 2):
                ui.text(view.sheet.label, ui.theme.muted, width)

    def _open(self, scene: Scene) -> None:
        level, self._axes = scene.sim.level, scene.sim.bodies.axes
        undecided = not (level.camera.view or scene.camera.perspective)
        if self._on and undecided and "sheet" in scene.mode.layers:
            look_from_side(level, scene.sim.world, scene.camera)

    def _announce_lift(self) -> None:
        """From above, nothing else would show that a body has left the plane."""
        scene = self._session.scene
        if scene.sim.bodies.axes > self._axes and not scene.camera.perspective:
            scene.notices["hint"] = Notice("This world now has three dimensions. D shows them.")
        self._axes = scene.sim.bodies.axes


def _in_3d(session: Session) -> bool:
    return session.scene.camera.perspective is not None


def _toggle_plane(session: Session) -> None:
    session.scene.overlays.plane = not session.scene.overlays.plane


def _widen(scene: Scene, factor: float) -> None:
    if scene.camera.perspective:
        scene.camera.perspective.widen(factor)
