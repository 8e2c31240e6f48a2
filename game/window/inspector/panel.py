"""The inspector: the selection's numbers to read and type, its buttons, and views from a body."""

from imgui_bundle import ImVec2, imgui

from ....components import Name
from ..building.selection import Selection
from ..editing.commands import Delete, Edit
from ..editing.things import Things
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .fields import body_fields, circularised, orbited
from .layer_fields import layer_lines
from .placement import Placement
from .readings import Readings
from .thing_fields import solid_fields, switches_of, thing_fields, title_of
from .viewpoints import Viewpoint, look_from, viewpoint

_BODY_INDENT, _THING_INDENT = 60, 72  # from a label to its fields
_CLOSE_WIDTH = 26


def draw_inspector(ui: Widgets) -> None:
    scene, drag = ui.session.scene, ui.session.tools.drag
    things = Selection.of(scene).things
    if not things or (drag and drag.moved and len(things) > 1):
        return
    ui.type_for(things)
    with forms.form(ui, "inspector", Placement.of(scene).side_for(ui, things)) as width:
        imgui.push_id(str(hash(things)))  # so that typing never passes to another thing
        if (row := scene.sim.bodies.find(scene.overlays.selected or 0)) is None:
            _things(ui, things, width)
        else:
            _body(ui, row, width)
        imgui.pop_id()


def _things(ui: Widgets, things: Things, width: float) -> None:
    """Any selection but a single body."""
    scene, left = ui.session.scene, imgui.get_cursor_pos_x()
    with ui.font(17, bold=True):
        imgui.align_text_to_frame_padding()
        ui.text(shortened(title_of(scene, things), 22))
    _close_button(ui, left + width)
    with ui.locked(scene.refusal(Delete(things))):
        forms.lines(ui, thing_fields(scene, things), _THING_INDENT)
        imgui.spacing()
        _switches(ui, things)
        _copying(ui, "delete")


def _body(ui: Widgets, row: int, width: float) -> None:
    scene, left = ui.session.scene, imgui.get_cursor_pos_x()
    bodies, readings = scene.sim.bodies, Readings.of(scene)
    serial = bodies.serial.item(row)
    refusal = scene.refusal(Edit(serial))
    imgui.begin_disabled(bool(refusal))
    with ui.font(17, bold=True):
        name = bodies.column(Name)[row] if bodies.has(Name)[row] else bodies.label(row)
        rename = lambda text: scene.attempt(Edit(serial, name=text))  # noqa: E731
        forms.entry(ui, "name", name, refusal or "Its name", width - _CLOSE_WIDTH - 4, rename)
    imgui.end_disabled()
    _close_button(ui, left + width)
    forms.field_errors(ui, "name")
    lines = body_fields(scene, row) | solid_fields(scene, row) | layer_lines(scene, row)
    imgui.begin_disabled(bool(refusal))
    forms.lines(ui, lines, _BODY_INDENT)
    imgui.end_disabled()
    imgui.spacing()
    _actions(ui, row, bool(refusal))  # above the readings, which a low window may cut off
    imgui.spacing()
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 1))
    ui.rows({words: x for words, x in readings.details.items() if words not in lines}, width)
    imgui.pop_style_var()
    for title, numbers in readings.joints:
        imgui.spacing()
        ui.text(shortened(title, 60), ui.theme.accent, width)
        ui.rows(numbers, width)


def _close_button(ui: Widgets, right: float) -> None:
    imgui.same_line(right - _CLOSE_WIDTH)
    if ui.button("let go", "×", ui.tip("quit", "Let go of it"), width=_CLOSE_WIDTH):
        Selection.of(ui.session.scene).clear()


def _actions(ui: Widgets, row: int, locked: bool) -> None:
    scene = ui.session.scene
    orbits, primary = scene.sim.world.rules.environment.has_orbits, orbited(scene, row)
    views: dict[Viewpoint, tuple[str, str]] = {"follow": ("Follow", "Keep it in the middle")}
    if orbits:
        views["frame"] = "Its frame", "See all motion, trails included, as it does"
    if primary is not None:
        other = scene.sim.bodies.label(primary)
        views["rotating"] = "Rotating", f"Turn with it and {other}, so that both stand still"
    now = viewpoint(scene)
    alone = len(views) == 1  # then it shares the line of Path and Delete
    if view := forms.choices(ui, "view", views, now, 2 * alone):
        look_from(scene, None if view == now else view)
    if alone:
        imgui.same_line()
    width = forms.equal_width(2 + (primary is not None))
    ui.bound("path", "Path", "path" in scene.overlays.show, width)
    imgui.begin_disabled(locked)
    if primary is not None:
        imgui.same_line()
        if ui.button("circle", "Circle", "Give it the velocity of a circular orbit", width=width):
            scene.submit(circularised(scene, row))
    imgui.same_line()
    if ui.button("delete", "Delete", ui.tip("delete"), width=width):
        scene.submit(Delete(scene.sim.bodies.serial.item(row)))  # the card still needs its row
    shared = _switches(ui, Things(frozenset([scene.sim.bodies.serial.item(row)])), 2)
    _copying(ui, beside=shared)
    imgui.end_disabled()


def _switches(ui: Widgets, things: Things, more: int = 0) -> bool:
    """A lone switch leaves room in its line for so many `more` buttons. Returns whether it has."""
    scene = ui.session.scene
    switches = switches_of(scene, things)
    width = forms.equal_width(1 + more if len(switches) < 2 else len(switches))
    for place, (label, (tip, on, command)) in enumerate(switches.items()):
        if place:
            imgui.same_line()
        if ui.button(f"switch {label.lower()}", label, tip, on, width):
            scene.submit(command())
    return len(switches) == 1


def _copying(ui: Widgets, *more: str, beside: bool = False) -> None:
    """Buttons for the bindings that copy, and for any more."""
    if beside:
        imgui.same_line()
    width = forms.equal_width(2 + len(more))
    for place, name in enumerate(("copy", "duplicate", *more)):
        if place:
            imgui.same_line()
        ui.bound(name, name.capitalize(), width=width)
