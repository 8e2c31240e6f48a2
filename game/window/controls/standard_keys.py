"""The keys of the game, in the order in which the help lists them."""

from collections.abc import Callable

from ..editing import actions
from ..model.introduction import Introduction
from ..model.session import Session
from ..storage.files import save_scene
from ..storage.level_file import save_to_level_file
from .bindings import Binding

_NUDGE = 90  # window units that an arrow key pans


def add_standard_keys(session: Session) -> None:
    """Keys that lead to another level are added only if the player may browse."""
    table, browse, options = session.bindings, session.navigator.browse, session.body_options

    def add(
        name: str, keys: str, about: str, action: Callable[[Session], object], hint: str = ""
    ) -> None:
        table[name] = Binding(keys, about, action, group, hint)

    def overlay(name: str, keys: str, about: str) -> None:
        add(name, keys, about, lambda s: _toggle_overlay(s, name))

    def mouse(cap: str, about: str, hint: str = "") -> None:
        table[cap] = Binding("", about, group=group, hint=hint, cap=cap)

    def list_tools_here() -> None:
        """Each tool brings its own key. Move those of the current group to this place."""
        for name, tool in session.tools.items():
            if tool.group == group and name in table:
                table[name] = table.pop(name)

    group = "Make"
    mouse("Drag", "Fling a body, or move one", "fling")
    mouse("Click", "Inspect a body, or drop one")
    mouse("Right-click", "Delete a body")
    list_tools_here()
    add("material", "k", "Next material", lambda s: options.next_material(s.scene.mode))
    add("color", "v", "Next colour", lambda _: options.next_color())
    add("smaller", "bracketleft", "Smaller, larger", lambda _: options.resize(0.8))
    add("larger", "bracketright", "Smaller, larger", lambda _: options.resize(1.25))
    add("symmetry", "x", "Next symmetry", lambda _: options.next_symmetry())
    add("delete", "delete backspace", "Delete the selected body", actions.delete_selected)
    add("clear", "c", "Clear the scene", actions.clear)

    group = "Look"
    mouse("Wheel", "Zoom at the pointer", "zoom")
    mouse("Alt-drag", "Pan, on a trackpad")
    mouse("Right-drag", "Pan", "pan")
    for key, x, y in (("left", 1, 0), ("right", -1, 0), ("up", 0, -1), ("down", 0, 1)):
        add(key, key, "Pan a step", lambda s, x=x, y=y: s.scene.camera.pan(_NUDGE * x, _NUDGE * y))
    add("fit", "f", "Fit the bodies in view", lambda s: s.scene.camera_control.fit())
    add("home", "home", "The opening view", lambda s: s.scene.camera_control.home())
    add(
        "follow",
        "t",
        "Follow the selection, or all",
        lambda s: s.scene.camera_control.toggle_follow(),
    )
    overlay("names", "n", "Names")
    overlay("orbits", "o", "Orbits")
    overlay("center_of_mass", "m", "Centre of mass")
    overlay("swept_areas", "a", "Areas swept in equal times")
    add("fullscreen", "f11", "Full screen", lambda s: s.settings.toggle("fullscreen"))

    group = "Measure"
    add("graphs", "g", "Graphs", lambda s: s.toggle_drawer("graphs"))
    add("world", "j", "The laws of this world", lambda s: s.toggle_drawer("world"))
    add("view", "y", "Overlays and settings", lambda s: s.toggle_drawer("view"))
    list_tools_here()
    overlay("velocities", "shift+v", "Velocity arrows")
    overlay("forces", "shift+f", "Force arrows")
    overlay("grid", "shift+g", "Grid and scale bar")
    overlay("path", "shift+t", "Path of the selected body")

    group = "Time"
    add("pause", "space", "Pause or play", _toggle_pause, "pause")
    add("slower", "minus num_subtract", "Slower", lambda s: s.scene.pace.step(-1))
    add("faster", "plus equal num_add", "Faster", lambda s: s.scene.pace.step(1))
    add("step back", "comma", "A step back, forward", lambda s: s.scene.step(-1))
    add("step", "period", "A step back, forward", lambda s: s.scene.step(1))
    add("undo", "ctrl+z", "Undo", actions.undo, "undo")
    add("redo", "ctrl+y ctrl+shift+z", "Redo", actions.redo)
    add("reset", "r", "Start the level again", actions.reset, "reset")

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
        add("levels", "l", "All levels and saved scenes", lambda s: s.toggle_menu("levels"))
        add("previous", "pageup", "The level before", lambda s: s.navigator.step(-1))
        add("next", "pagedown", "The next level", lambda s: s.navigator.step(1))
        add("open", "ctrl+o", "Open the last save", lambda s: s.navigator.open_last_save())
    add(
        "description",
        "i",
        "About this level",
        lambda s: Introduction.of(s.scene).toggle_description(),
    )
    add("save", "ctrl+s", "Save the scene as a new level", save_scene)
    add("save level", "", "Save to the level's file", save_to_level_file)
    add("help", "h f1 question", "All the controls", lambda s: s.toggle_menu("help"), "help")
    add("quit", "escape", "Close a panel, or quit", lambda s: s.step_back() or s.quit(), "quit")


def _toggle_pause(session: Session) -> None:
    session.scene.paused = not session.scene.paused


def _toggle_overlay(session: Session, name: str) -> None:
    session.scene.overlays.show ^= {name}
