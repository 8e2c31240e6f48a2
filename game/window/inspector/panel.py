"""The selected body: its numbers to read and type, its orbit, and views from it."""

from imgui_bundle import imgui

from ....components import Name
from ..editing.commands import Delete, Edit
from ..editing.things import Things
from ..ui import forms
from ..ui.widgets import Widgets, shortened
from .fields import body_fields, circularised, orbited
from .readings import Readings
from .thing_fields import solid_fields
from .thing_panel import draw_copying, draw_switches, draw_thing_inspector
from .viewpoints import Viewpoint, look_from, viewpoint

_INDENT = 60


def draw_inspector(ui: Widgets) -> None:
    scene = ui.session.scene
    bodies, serial = scene.sim.bodies, scene.overlays.selected or 0
    if (row := bodies.find(serial)) is None:
        draw_thing_inspector(ui)
        return
    with forms.form(ui, "inspector", "left") as width:
        imgui.push_id(serial)  # so that typing never passes to a body that absorbs this one
        refusal = scene.refusal(Edit(serial))
        imgui.begin_disabled(bool(refusal))
        with ui.font(17, bold=True):
            name = bodies.column(Name)[row] if bodies.has(Name)[row] else bodies.label(row)
            rename = lambda text: scene.attempt(Edit(serial, name=text))  # noqa: E731
            forms.entry(ui, "name", name, refusal or "Its name", width - 30, rename)
        imgui.end_disabled()
        imgui.same_line()
        if ui.button("let go", "×", ui.tip("quit", "Let go of it"), width=forms.equal_width(1)):
            scene.overlays.selected = None
        forms.field_errors(ui, "name")
        imgui.begin_disabled(bool(refusal))
        lines = body_fields(scene, row) | solid_fields(scene, row)
        for words, fields in lines.items():
            forms.label(words, _INDENT)
            forms.numbers(ui, *fields)
        imgui.end_disabled()
        imgui.spacing()
        _actions(ui, row, bool(refusal))  # above the readings, which a low window may cut off
        imgui.spacing()
        details = Readings.of(ui.session.scene).details
        ui.rows({words: x for words, x in details.items() if words not in lines}, width)
        for title, numbers in Readings.of(scene).joints:
            imgui.spacing()
            ui.text(shortened(title, 60), ui.theme.accent, width)
            ui.rows(numbers, width)
        imgui.pop_id()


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
    if view := forms.choices(ui, "view", views, now):
        look_from(scene, None if view == now else view)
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
    switches = draw_switches(ui, Things(frozenset([scene.sim.bodies.serial.item(row)])), 2)
    draw_copying(ui, beside=switches)
    imgui.end_disabled()
