"""The base class of all tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..editing.commands import Delete, Spawn

if TYPE_CHECKING:
    from ....components.camera import Point
    from ....systems.drawing.layer import Picture
    from ..controls.gestures import Drag
    from ..model.session import Session
    from ..ui.widgets import Widgets

SHELVES = {
    "Select": "arrow_pointer", "Throw": "meteor", "Draw": "pen", "Join": "link",
    "Toys": "wand_magic_sparkles", "Fly": "rocket", "Mission": "flag_checkered",
    "Measure": "ruler", "Look": "eye",
}  # fmt: skip
"""The icon of each shelf, in the order of the toolbar. A shelf of another name comes after them."""


class Tool:
    """What the left mouse button does. Override the hooks that you need.

    Assign an instance to `session.tools[name]`, and it gets a button, its key and a line in the
    help. Every press ends with either `on_release` or `on_cancel`. Change the scene with
    `session.scene.submit(command)`, so that guards see the change and the player can undo it.
    """

    name = ""
    """Its name in `session.tools`, which sets this."""
    label = ""
    """The text of its button. Without one, the button shows the name."""
    tooltip = ""
    shelf = "Throw"
    """The group of buttons that it stands in."""
    icon = ""
    """The name of its Font Awesome icon, such as "ruler". Without one, it shows its initial."""
    key = ""
    """The key that picks it up and puts it down again, written as in a `Binding`."""
    about = ""
    """Its line in the help. Without one, the help shows the tooltip or the name."""
    group = "Make"
    """Its heading in the help. Missions forbid the tools of "Make"."""
    stops_time = False
    """Whether time stands still while its button is down."""

    @property
    def title(self) -> str:
        return self.label or self.name.capitalize()

    def is_available(self, session: Session) -> bool:
        """Whether it can be used in the current scene."""
        return self.name not in session.scene.mode.hidden_tools

    def tooltip_for(self, session: Session) -> str:
        """Override this if the tooltip depends on the scene."""
        return self.tooltip

    # The mouse

    def on_press(self, session: Session, drag: Drag) -> None:
        """The button went down at `drag.start`."""

    def on_drag(self, session: Session, drag: Drag) -> None:
        """The pointer moved to `drag.end` with the button down."""

    def on_hold(self, session: Session, drag: Drag, elapsed: float) -> None:
        """A frame of `elapsed` real seconds passed with the button down."""

    def on_release(self, session: Session, drag: Drag) -> None:
        """The button came up. It was a click unless `drag.moved`."""

    def on_cancel(self, session: Session, drag: Drag) -> None:
        """The drag was called off, for instance by Esc or by a change of level."""

    def on_right_click(self, session: Session, at: Point) -> None:
        """By default, delete the body under the pointer."""
        if serial := session.scene.camera_control.body_at(at):
            session.scene.submit(Delete(serial))

    def planned_spawn(self, session: Session, drag: Drag) -> Spawn | None:
        """The bodies that a release would make now. The path preview follows them."""
        return None

    def preview_duration(self, session: Session) -> float | None:
        """The simulated time that this preview covers. With None, the preview chooses."""
        return None

    # Drawing. These are called in each frame while this is the current tool.

    def draw(self, session: Session, picture: Picture, drag: Drag | None) -> None:
        """Draw the aim in front of the scene. `drag` is None unless this tool is in use."""

    def draw_behind(self, session: Session, picture: Picture) -> None:
        """Draw behind the bodies."""

    def draw_labels(self, ui: Widgets, drag: Drag | None) -> None:
        """Show text near the pointer, for instance with `ui.beside`."""

    def draw_options(self, ui: Widgets) -> None:
        """Add a short row of controls to the toolbar, after the buttons of the tools."""
