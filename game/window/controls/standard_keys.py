"""The keys of the game, in the order in which the menus and the help list them."""

from collections.abc import Callable

from ..building import clipboard
from ..editing import actions
from ..model.introduction import Introduction
from ..model.session import Session
from ..storage.files import save_scene
from ..storage.level_file import save_to_level_file
from .bindings import Binding

_NUDGE = 90  # window units that an arrow key pans
_ZOOM = 2  # notches of the wheel that a button stands for
PRESETS = (
    "Low Earth orbit",
    "Elliptical orbit",
    "Geostationary orbit",
    "Escape",
    "Two equal stars",
    "Five bodies",
)
"""The levels on the number keys. To read their titles from the files would slow the start."""
Action = Callable[[Session], object]


def add_standard_keys(session: Session) -> None:
    """Keys that lead to another level are added only if the player may browse."""
    table, browse, options = session.bindings, session.navigator.browse, session.body_options

    def add(
        name: str,
        keys: str,
        about: str,
        action: Action,
        hint: str = "",
        is_on: Action | None = None,
    ) -> None:
        table[name] = Binding(keys, about, action, group, hint, is_on=is_on)

    def drawer(name: str, keys: str, about: str) -> None:
        add(name, keys, about, lambda s: s.toggle_drawer(name), is_on=lambda s: s.drawer == name)

    def overlay(name: str, keys: str, about: str) -> None:
        add(
            name,
            keys,
            about,
            lambda s: _toggle_overlay(s, name),
            is_on=lambda s: name in s.scene.overlays.show,
        )

    def mouse(cap: str, about: str, hint: str = "") -> None:
        table[cap] = Binding("", about, group=group, hint=hint, cap=cap)

    def list_tools_here() -> None:
        """Each tool brings its own key. Move those of the current group to this place."""
        for name, tool in session.tools.items():
            if tool.group == group and name in table:
                table[name] = table.pop(name)

    group = "Make"
    mouse("Drag", "Fling a body, or move one", "fling")
    mouse("Click", "Inspect a body, or drop one", "inspect")
    mouse("Right-click", "Delete a body", "delete")
    list_tools_here()
    add("material", "k", "Next material", lambda s: options.next_material(s.scene.mode))
    add("color", "v", "Next colour", lambda _: options.next_color())
    add("smaller", "bracketleft", "Make smaller bodies", lambda _: options.resize(0.8))
    add("larger", "bracketright", "Make larger bodies", lambda _: options.resize(1.25))
    add("symmetry", "x", "Next symmetry", lambda _: options.next_symmetry())
    add("delete", "delete backspace", "Delete the selection", clipboard.delete)
    add("clear", "c", "Clear the scene", actions.clear)

    group = "Look"
    mouse("Wheel", "Zoom at the pointer", "zoom")
    mouse("Alt-drag", "Pan, on a trackpad")
    mouse("Right-drag", "Pan", "pan")
    for key, x, y in (("left", 1, 0), ("right", -1, 0), ("up", 0, -1), ("down", 0, 1)):
        add(key, key, f"Pan {key}", lambda s, x=x, y=y: s.scene.camera.pan(_NUDGE * x, _NUDGE * y))
    add("zoom in", "", "Zoom in", lambda s: _zoom(s, _ZOOM))
    add("zoom out", "", "Zoom out", lambda s: _zoom(s, -_ZOOM))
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
    add(
        "fullscreen",
        "f11",
        "Full screen",
        lambda s: s.settings.toggle("fullscreen"),
        is_on=lambda s: s.settings.get("fullscreen", False),
    )

    group = "Measure"
    drawer("graphs", "g", "Graphs")
    drawer("world", "j", "The laws of this world")
    drawer("view", "y", "Overlays and settings")
    list_tools_here()
    overlay("velocities", "shift+v", "Velocity arrows")
    overlay("forces", "shift+f", "Force arrows")
    overlay("grid", "shift+g", "Grid and scale bar")
    overlay("path", "shift+t", "Path of the selected body")

    group = "Time"
    add("pause", "space", "Pause or play", _toggle_pause, "pause")
    add("slower", "minus num_subtract", "Slower", lambda s: s.scene.pace.step(-1))
    add("faster", "plus equal num_add", "Faster", lambda s: s.scene.pace.step(1))
    add("step back", "comma", "A step back", lambda s: s.scene.step(-1))
    add("step", "period", "A step forward", lambda s: s.scene.step(1))
    add("run again", "shift+r", "Run again, with what you built", actions.run_again)
    add("reset", "r", "Start the level again", actions.reset, "reset")

    group = "Edit"
    add("undo", "ctrl+z", "Undo", actions.undo, "undo")
    add("redo", "ctrl+y ctrl+shift+z", "Redo", actions.redo)

    group = "Levels"
    if browse:
        add(
            "switch",
            "tab",
            "Space or Earth",
            lambda s: s.navigator.switch_playground(),
            "Space / Earth",
        )
        for n, title in enumerate(PRESETS, 1):
            action = lambda s, n=n: s.navigator.open_numbered(n)  # noqa: E731
            add(f"level {n}", f"{n} num_{n}", title, action)
        add("levels", "l", "All levels and saved scenes", lambda s: s.toggle_menu("levels"))
        add("endless game", "", "The endless game", lambda s: s.open("endless"))
        add("previous", "pageup", "The level before", lambda s: s.navigator.step(-1))
        add("next", "pagedown", "The next level", lambda s: s.navigator.step(1))
    add(
        "description",
        "i",
        "About this level",
        lambda s: Introduction.of(s.scene).toggle_description(),
    )

    group = "File"
    if browse:
        add("new space", "ctrl+n", "New scene in Space", lambda s: s.open("empty-space"))
        add("new earth", "ctrl+shift+n", "New scene on Earth", lambda s: s.open("empty-earth"))
        add("open", "ctrl+o", "Open the last save", lambda s: s.navigator.open_last_save())
    add("save", "ctrl+s", "Save the scene as a new level", save_scene)
    add("save level", "ctrl+u", "Save to the level's file", save_to_level_file)

    group = "Game"
    add("help", "h f1 question", "The controls", lambda s: s.toggle_menu("help"), "help")
    add("quit", "escape", "Close a panel, or quit", lambda s: s.step_back() or s.quit(), "quit")
    add("exit", "", "Quit", lambda s: s.quit())


def _zoom(session: Session, notches: float) -> None:
    width, height = session.scene.camera.size
    session.scene.camera_control.zoom(notches, (width / 2, height / 2))


def _toggle_pause(session: Session) -> None:
    session.scene.paused = not session.scene.paused


def _toggle_overlay(session: Session, name: str) -> None:
    session.scene.overlays.show ^= {name}
