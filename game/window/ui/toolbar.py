"""The bottom of the screen: the shelves of tools, the tray of the open shelf, and the clock."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from ..tools.tool import SHELVES, Tool
from . import icons
from .clock import CLOCK_WIDTH, RUN_AGAIN_WIDTH, draw_clock, draw_run_again
from .icons import BUTTON, PADDING, TILE, strip
from .style import GAP, MARGIN, ROW_GAP, SMALL
from .widgets import Widgets, shortened

_ARROWS = {"up": "arrow_up", "down": "arrow_down", "left": "arrow_left", "right": "arrow_right"}
_EDGE = 5.0  # under the lowest strips
_HELD_WIDTH = 300.0  # it takes the four arrows, so that the next pair begins a row


def draw_toolbar(ui: Widgets, extras: Callable[[Widgets], object] | None = None) -> None:
    """`extras` draws other controls after the shelves, in place of the way to the other mode."""
    extras = extras or (_other_mode if "switch" in ui.session.bindings else None)
    toolbox, bottom = ui.session.tools, ui.size[1] - _EDGE
    shelves, current = toolbox.shelves, toolbox.current
    left = MARGIN
    if shelves or extras:
        with strip(ui, "toolbar", (MARGIN, bottom), (0, 1)):
            _shelves(ui, shelves, current, extras)
            left += imgui.get_window_width() + GAP
    draw_clock(ui, bottom)
    ui.slot = left, ui.size[0] - MARGIN - CLOCK_WIDTH - GAP, bottom
    over_clock, free = ui.floor, ui.size[0] - 2 * MARGIN - GAP
    if current and _needs_tray(current, shelves[current.shelf], toolbox.selected):
        with strip(ui, "tray", (MARGIN, ui.floor), (0, 1)):
            _tray(ui, shelves[current.shelf], current)
            ui.raise_floor()
            free -= imgui.get_window_width()
    draw_run_again(ui, over_clock if free > RUN_AGAIN_WIDTH else ui.floor)
    _held_keys(ui)


def advise(ui: Widgets, words: str) -> None:
    """A line over the toolbar that says what to do next. Clicks pass through it."""
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 4))
    passive = imgui.WindowFlags_.no_inputs
    with ui.panel("prompt", (MARGIN, ui.floor), (0, 1), passive), ui.font(SMALL):
        ui.text(shortened(words, 300), ui.theme.accent, ui.between[1] - MARGIN - 24)
        ui.raise_floor()
    imgui.pop_style_var()


def _other_mode(ui: Widgets) -> None:
    """Each mode has tools that the other lacks, so the way there stands beside the shelves."""
    if ui.session.scene.sim.world.rules.environment.has_ground:
        icon, label, about = "moon", "Space", "Go to the sandbox in Space, for stars and orbits"
    else:
        icon = "earth_americas"
        label = "Earth"
        about = "Go to Earth, to draw ramps and build machines"
    if icons.icon_button(ui, "switch", icon, label, ui.tip("switch", about)):
        ui.session.bindings["switch"].action(ui.session)


def _shelves(
    ui: Widgets,
    shelves: dict[str, list[Tool]],
    current: Tool | None,
    extras: Callable[[Widgets], object] | None,
) -> None:
    """If the names do not all fit, only the open shelf shows its own."""
    room = ui.size[0] - 2 * MARGIN - CLOCK_WIDTH - GAP - 2 * PADDING
    room -= ui.widths.get("extras", 0) if extras else 0
    named = sum(icons.button_width(name) + 3 for name in shelves) <= room
    for name, tools in shelves.items():
        on, lone = current in tools, len(tools) == 1
        tip = _tip(ui, tools[0]) if lone else ", ".join(tool.title for tool in tools)
        icon, label = SHELVES.get(name) or tools[0].icon or "toolbox", name if named or on else ""
        if icons.icon_button(ui, f"shelf {name.lower()}", icon, label, tip, on, title=name):
            ui.session.tools.select_shelf(name)
        imgui.same_line()
    if extras:
        if shelves:
            icons.divider()
        imgui.begin_group()
        extras(ui)
        imgui.end_group()
        ui.widths["extras"] = imgui.get_item_rect_size().x + 16


class _Row:
    """Places tiles side by side in a strip of some width, and begins a new row when it is full."""

    def __init__(self, width: float) -> None:
        self._room, self.free = width - 2 * PADDING, 0.0

    def make_room(self, label: str) -> None:
        width = icons.tile_width(label) + 3
        if width <= self.free:
            imgui.same_line()
        else:
            self.free = self._room
        self.free -= width


def _tray(ui: Widgets, tools: list[Tool], current: Tool) -> None:
    """The tools of a shelf, then the options of the one in hand. What does not fit wraps."""
    row = _Row(ui.size[0] - 2 * MARGIN)
    for tool in tools:
        row.make_room(tool.title)
        if icons.tile(ui, tool.name, tool.icon, tool.title, _tip(ui, tool), tool is current):
            ui.session.tools.select(tool.name)
    if not _has_options(current):
        return
    key = f"options of {current.name}"
    if 0 < ui.widths.get(key, 1) <= row.free - 13:
        icons.divider(TILE)
    elif not ui.widths[key]:  # it drew nothing
        imgui.same_line(0, 0)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(8, 7))
    imgui.push_id("options")
    imgui.begin_group()
    imgui.dummy(ImVec2(0, (TILE - BUTTON) / 2 - 3))  # to centre the row beside the tools
    current.draw_options(ui)
    imgui.end_group()
    imgui.pop_id()
    imgui.pop_style_var()
    ui.widths[key] = imgui.get_item_rect_size().x


def _needs_tray(tool: Tool, shelf: list[Tool], selected: str | None) -> bool:
    """A player who flies a ship holds the pan tool without having asked for it."""
    unasked = tool.shelf == "Look" and tool.name != selected
    return not unasked and (len(shelf) > 1 or _has_options(tool))


def _has_options(tool: Tool) -> bool:
    return type(tool).draw_options is not Tool.draw_options


def _tip(ui: Widgets, tool: Tool) -> str:
    return ui.tip(tool.name, tool.tooltip_for(ui.session) or tool.about or tool.title)


def _held_keys(ui: Widgets) -> None:
    """A button for each key that acts while it is held, such as a ship's thrust."""
    held = {name: each for name, each in ui.session.bindings.items() if each.held}
    if not held:
        return
    with strip(ui, "held keys", (ui.size[0] - MARGIN, ui.right_floor), (1, 1)):
        row = _Row(_HELD_WIDTH)
        for name, binding in held.items():
            label = shortened(binding.hint or binding.about, 24).capitalize()
            tip = ui.tip(name, f"Hold: {binding.about[:1].lower()}{binding.about[1:]}")
            row.make_room(label)
            down = ui.held is binding
            icons.tile(ui, f"hold {name}", _ARROWS.get(binding.key, binding.key), label, tip, down)
            ui.hold(binding)
        ui.right_floor -= imgui.get_window_height() + ROW_GAP
