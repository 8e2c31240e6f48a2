"""The card of the planned burn: its fields, its cost, and the buttons that fly it."""

from math import inf

from imgui_bundle import ImVec2, imgui

from ....levels import LevelError, parse_quantity
from ....levels.units import Dimension
from ...burns import AXES, PlannedBurn
from ..ui import forms
from ..ui.style import GAP, MARGIN, SMALL
from ..ui.widgets import Widgets
from .layer import axis_colors, say
from .node_tool import speed_scale
from .planner import Planner

WIDTH, INDENT = 244.0, 78.0
NUDGE = 1e-3  # of the circular speed, or of the path's time, for a click on − or +
LARGEST = 1e3  # times those, that a field takes


def draw_burn_panel(ui: Widgets) -> None:
    scene, planner = ui.session.scene, Planner.of(ui.session.scene)
    if (burn := planner.burn) is None:
        return
    at, limits = (ui.size[0] - MARGIN, ui.tops["right"]), ((WIDTH, 0), (WIDTH, ui.size[1]))
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 8))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(6, 4))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 4))
    with ui.panel("burn", at, (1, 0), 0, limits), ui.font(SMALL - 1):
        width = imgui.get_content_region_avail().x
        forms.heading(ui, _title(planner, burn), first=True)
        imgui.begin_disabled(planner.armed)
        _fields(ui, planner, burn)
        imgui.end_disabled()
        fuel = say(scene, burn.fuel, "speed")
        if planner.fuel_left < inf and not planner.armed:
            fuel += f" of {say(scene, planner.fuel_left, 'speed')}"
        if burn.duration:
            ui.rows({"Fuel": fuel, "Lasts": say(scene, burn.duration, "time")}, width)
        else:
            ui.text("Pull a handle on the path, or type a speed.", ui.theme.muted, width)
        _buttons(ui, planner, burn)
        ui.tops["right"] += imgui.get_window_height() + GAP
    imgui.pop_style_var(3)


def _title(planner: Planner, burn: PlannedBurn) -> str:
    if not planner.armed:
        return "Planned burn"
    wait = burn.ignition - planner.scene.sim.time
    return f"Ignition in {say(planner.scene, wait, 'time', 2)}" if wait > 0 else "Burning"


def _fields(ui: Widgets, planner: Planner, burn: PlannedBurn) -> None:
    scene, coast = planner.scene, planner.coast
    for axis in range(scene.sim.bodies.axes):
        name, opposite = AXES[axis]
        _label(ui, name.capitalize(), axis_colors(ui.theme)[axis])
        tip = f"Delta-v {name}; below 0 it is {opposite}"
        value = _number(ui, name, burn.delta_v[axis], "speed", speed_scale(scene), tip)
        if value is not None:
            planner.plan(delta_v=(*burn.delta_v[:axis], value, *burn.delta_v[axis + 1 :]))
    _label(ui, "In", ui.theme.muted)
    span = coast.end - coast.start if coast else scene.pace.start
    tip, now = "The time until the middle of the burn", scene.sim.time
    if (wait := _number(ui, "wait", max(burn.time - now, 0), "time", span, tip)) is not None:
        planner.plan(time=now + wait)


def _label(ui: Widgets, words: str, color: tuple[float, float, float, float]) -> None:
    imgui.align_text_to_frame_padding()
    ui.text(words, color)
    imgui.same_line(INDENT + 6)


def _number(
    ui: Widgets, name: str, value: float, dimension: Dimension, scale: float, tip: str
) -> float | None:
    """A field between − and +, which repeat while they are held. Gives a new value, if any."""
    scene, entered = ui.session.scene, []

    def enter(text: str) -> str | None:
        try:
            typed = parse_quantity(text, dimension, scene.sim.level.si)
        except LevelError as error:
            return str(error)
        if not abs(typed) <= LARGEST * scale:
            return f"give at most {say(scene, LARGEST * scale, dimension)}"
        entered.append(typed)
        return None

    width = imgui.get_content_region_avail().x - 2 * (22 + 4)
    forms.entry(ui, f"burn {name}", say(scene, value, dimension, 4), tip, width, enter)
    imgui.push_item_flag(imgui.ItemFlags_.button_repeat, True)
    for label, word, sign in (("−", "less", -1), ("+", "more", 1)):
        imgui.same_line()
        if ui.button(f"burn {name} {word}", label, width=22):
            entered.append(value + sign * NUDGE * scale)
    imgui.pop_item_flag()
    forms.field_errors(ui, f"burn {name}")
    return entered[-1] if entered else None


def _buttons(ui: Widgets, planner: Planner, burn: PlannedBurn) -> None:
    imgui.begin_disabled(not burn.duration or planner.scene.sim.time >= burn.ignition)
    if ui.button(
        "burn warp", "Warp to it", "Run fast until just before the burn", planner.hurrying
    ):
        planner.hurry()
    imgui.end_disabled()
    imgui.same_line()
    width = forms.equal_width(2)
    imgui.begin_disabled(not burn.duration or planner.armed)
    if ui.button("burn arm", "Burn", "Fire the engine when the time comes", True, width):
        planner.arm()
    imgui.end_disabled()
    imgui.same_line()
    label, tip = ("Stop", "Call the burn off") if planner.armed else ("Delete", "Forget the plan")
    if ui.button("burn discard", label, tip, width=width):
        planner.discard()
