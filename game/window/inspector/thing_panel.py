"""The inspector of a selection that is no single body, and the buttons that both have."""

from imgui_bundle import imgui

from ..building.commands import Remove
from ..building.selection import Selection
from ..editing.things import Things
from ..model.scene import Attachment
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .thing_fields import switches_of, thing_fields, title_of

_INDENT = 72


class _Shown(Attachment):
    things = Things()
    """What the drafts in the fields were typed for."""


def draw_thing_inspector(ui: Widgets) -> None:
    scene = ui.session.scene
    things = Selection.of(scene).things
    dragging = ui.session.tools.drag and ui.session.tools.drag.moved and len(things) > 1
    if not things or dragging:
        return
    if (shown := _Shown.of(scene)).things != things:
        shown.things, ui.drafts, ui.field_errors = things, {}, {}
    with forms.form(ui, "inspector", "left") as width:
        imgui.push_id(str(hash(things)))  # so that typing never passes to another thing
        with ui.font(17, bold=True):
            left = imgui.get_cursor_pos_x()
            imgui.align_text_to_frame_padding()
            ui.text(shortened(title_of(scene, things), 22))
        imgui.same_line(left + width - 26)
        if ui.button("let go", "×", ui.tip("quit", "Let go of it"), width=26):
            Selection.of(scene).clear()
        with ui.locked(scene.refusal(Remove(things))):
            for words, fields in thing_fields(scene, things).items():
                forms.label(words, _INDENT)
                forms.numbers(ui, *fields)
            imgui.spacing()
            draw_switches(ui, things)
            draw_copying(ui, "delete")
        imgui.pop_id()


def draw_switches(ui: Widgets, things: Things, more: int = 0) -> bool:
    """They leave room in their line for so many `more` buttons. Returns whether there are any."""
    scene = ui.session.scene
    switches = switches_of(scene, things)
    width = forms.equal_width(len(switches) + more or 1)
    for place, (label, (tip, on, command)) in enumerate(switches.items()):
        if place:
            imgui.same_line()
        if ui.button(f"switch {label.lower()}", label, tip, on, width):
            scene.submit(command())
    return bool(switches)


def draw_copying(ui: Widgets, *more: str, beside: bool = False) -> None:
    """Buttons for the bindings that copy, and for any more."""
    if beside:
        imgui.same_line()
    width = forms.equal_width(2 + len(more))
    for place, name in enumerate(("copy", "duplicate", *more)):
        if place:
            imgui.same_line()
        ui.bound(name, name.capitalize(), width=width)
