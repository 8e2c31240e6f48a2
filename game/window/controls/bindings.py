"""The one table of controls. It drives the keys, the hints, the help and the tooltips."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ....components.palette import PALETTE
from .tool import FOLDS, MATERIALS, SIZES, Kind

if TYPE_CHECKING:
    from ..model.session import Session

_CAPS = {
    "plus": "+", "minus": "−", "escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down",
    "left": "←", "right": "→", "up": "↑", "down": "↓", "bracketleft": "[", "bracketright": "]",
    "comma": ",", "period": ".",
}  # fmt: skip
_NUDGE = 90  # window units that an arrow key pans


@dataclass(frozen=True)
class Binding:
    keys: str
    """pyglet's names in lower case, apart by spaces: `"ctrl+s"`, `"h f1"`. The first is shown."""
    about: str
    action: Callable[[Session], object] = lambda _: None
    group: str = "More"
    """Its heading in the help."""
    hint: str = ""
    """A word or two for the line of hints; without, it is only in the help."""
    cap: str = ""
    """What to show in place of the first key. A row with no keys describes the mouse."""

    @cached_property
    def shown(self) -> str:
        parts = self.keys.partition(" ")[0].split("+")
        return self.cap or "+".join(_CAPS.get(part, part.capitalize()) for part in parts)


class Bindings(dict[str, Binding]):
    """By name. Of two bindings for one key, the later wins."""

    def find(self, key: str, ctrl: bool = False, shift: bool = False) -> Binding | None:
        """Shift counts only where a binding asks for it, as some layouts need it for + or 1."""
        for chord in ("ctrl+" * ctrl + "shift+" * shift + key, "ctrl+" * ctrl + key):
            for binding in reversed(self.values()):
                if _usual(chord) in _usual(binding.keys).split():
                    return binding
        return None

    def rows(self) -> dict[str, dict[str, list[str]]]:
        """For the help: by group, each description with the keys that share it."""
        groups: dict[str, dict[str, list[str]]] = {}
        for binding in self.values():
            caps = groups.setdefault(binding.group, {}).setdefault(binding.about, [])
            if binding.shown not in caps:
                caps.append(binding.shown)
        return groups


def _usual(keys: str) -> str:
    """pyglet has the constants RETURN and ENTER, and names that key by either."""
    return keys.lower().replace("return", "enter")


def standard_bindings(browse: bool = True) -> Bindings:
    """Only with `browse` does any lead to another level."""
    table = Bindings()

    def add(
        name: str, keys: str, about: str, action: Callable[[Session], object], hint: str = ""
    ) -> None:
        table[name] = Binding(keys, about, action, group, hint)

    def overlay(name: str, keys: str, about: str) -> None:
        add(name, keys, about, lambda s: s.toggle_overlay(name))

    def mouse(cap: str, about: str, hint: str = "") -> None:
        table[cap] = Binding("", about, group=group, hint=hint, cap=cap)

    group = "Make"
    mouse("Drag", "Fling a body, or move one", "fling")
    mouse("Click", "Inspect a body, or drop one")
    mouse("Right-click", "Delete a body")
    add("orbit", "q", "Put a body on a circle", lambda s: _toggle_tool(s, "orbit"))
    add("ring", "e", "Add a ring", lambda s: _toggle_tool(s, "ring"))
    add("brush", "b", "Spray", lambda s: _toggle_tool(s, "brush"))
    add("material", "k", "Next material", _next_material)
    add("color", "v", "Next colour", _next_color)
    add("smaller", "bracketleft", "Smaller, larger", lambda s: _resize(s, 0.8))
    add("larger", "bracketright", "Smaller, larger", lambda s: _resize(s, 1.25))
    add("symmetry", "x", "Next symmetry", _next_symmetry)
    add("delete", "delete backspace", "Delete the selected body", lambda s: s.delete_selected())
    add("clear", "c", "Clear the scene", lambda s: s.clear())

    group = "Look"
    mouse("Wheel", "Zoom at the pointer", "zoom")
    mouse("Alt-drag", "Pan, on a trackpad")
    mouse("Right-drag", "Pan", "pan")
    for key, x, y in (("left", 1, 0), ("right", -1, 0), ("up", 0, -1), ("down", 0, 1)):
        add(key, key, "Pan a step", lambda s, x=x, y=y: s.scene.camera.pan(_NUDGE * x, _NUDGE * y))
    add("fit", "f", "Fit the bodies in view", lambda s: s.scene.view.fit())
    add("home", "home", "The opening view", lambda s: s.scene.view.home())
    add("follow", "t", "Follow the selection, or all", lambda s: s.scene.view.toggle_follow())
    overlay("names", "n", "Names")
    overlay("orbits", "o", "Orbits")
    overlay("center_of_mass", "m", "Centre of mass")
    overlay("swept_areas", "a", "Areas swept in equal times")
    add("fullscreen", "f11", "Full screen", lambda s: s.settings.toggle("fullscreen"))

    group = "Measure"
    add("graphs", "g", "Graphs", lambda s: s.toggle_drawer("graphs"))
    add("world", "j", "The laws of this world", lambda s: s.toggle_drawer("world"))
    add("view", "y", "Overlays and settings", lambda s: s.toggle_drawer("view"))
    add("ruler", "u", "Ruler", lambda s: _toggle_tool(s, "ruler"))
    overlay("velocities", "shift+v", "Velocity arrows")
    overlay("forces", "shift+f", "Force arrows")
    overlay("grid", "shift+g", "Grid and scale bar")
    overlay("path", "shift+t", "Path of the selected body")

    group = "Time"
    add("pause", "space", "Pause or play", lambda s: s.toggle_pause(), "pause")
    add("slower", "minus num_subtract", "Slower", lambda s: s.scene.pace.step(-1))
    add("faster", "plus equal num_add", "Faster", lambda s: s.scene.pace.step(1))
    add("step back", "comma", "A step back, forward", lambda s: s.scene.step(-1))
    add("step", "period", "A step back, forward", lambda s: s.scene.step(1))
    add("undo", "ctrl+z", "Undo", lambda s: s.undo(), "undo")
    add("redo", "ctrl+y ctrl+shift+z", "Redo", lambda s: s.redo())
    add("reset", "r", "Start the level again", lambda s: s.reset(), "reset")

    group = "Levels"
    if browse:
        add(
            "switch",
            "tab",
            "Space or Earth",
            lambda s: s.navigator.switch_playground(),
            "Space / Earth",
        )
        for n in range(1, 7):
            action = lambda s, n=n: s.navigator.open_numbered(n)  # noqa: E731
            table[f"level {n}"] = Binding(
                f"{n} num_{n}", "Orbit presets", action, group, "orbits", "1–6"
            )
        add("levels", "l", "All levels and saved scenes", lambda s: s.toggle_panel("levels"))
        add("previous", "pageup", "The level before", lambda s: s.navigator.step(-1))
        add("next", "pagedown", "The next level", lambda s: s.navigator.step(1))
        add("open", "ctrl+o", "Open the last save", lambda s: s.navigator.open_last_save())
    add("description", "i", "About this level", lambda s: s.toggle_description())
    add("save", "ctrl+s", "Save the scene as a new level", lambda s: s.save())
    add("help", "h f1 question", "All the controls", lambda s: s.toggle_panel("help"), "help")
    add("quit", "escape", "Close a panel, or quit", lambda s: s.back(), "quit")
    return table


def _toggle_tool(session: Session, kind: Kind) -> None:
    session.gestures.cancel()
    session.tool.kind = "fling" if session.tool.kind == kind else kind


def _next_material(session: Session) -> None:
    session.tool.material = (session.tool.material + 1) % len(
        MATERIALS[session.scene.sim.level.mode]
    )


def _next_color(session: Session) -> None:
    following = 0 if session.tool.color is None else session.tool.color + 1
    session.tool.color = following if following < len(PALETTE) else None


def _resize(session: Session, factor: float) -> None:
    session.tool.size = min(max(session.tool.size * factor, SIZES[0]), SIZES[1])


def _next_symmetry(session: Session) -> None:
    session.tool.folds = next((folds for folds in FOLDS if folds > session.tool.folds), 1)
