"""The buttons in the corner, the help, and the large panel that holds it."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from .forms import shares
from .style import SMALL, TITLE
from .widgets import Widgets

CORNER = "graphs", "world", "view", "levels", "save", "help"
_COLUMN = 298  # about the width of one in the help


def draw_corner(ui: Widgets) -> None:
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(8, 8))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 7))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 4))
    with ui.card("corner", "right"), ui.font(SMALL):
        names = [name for name in CORNER if name in ui.session.bindings]
        width = shares(len(names))
        for name in names:
            ui.bound(name, name.capitalize(), name in (ui.session.panel, ui.session.drawer), width)
            imgui.same_line()
    imgui.pop_style_var(3)


def draw_help(ui: Widgets) -> None:
    groups = ui.session.bindings.rows()
    with sheet(ui, "Controls"):
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 8))
        for group in _in_columns(ui, {name: len(rows) for name, rows in groups.items()}):
            rows = groups[group]
            keys = max(sum(imgui.calc_text_size(cap).x + 16 for cap in x) for x in rows.values())
            for about, caps in rows.items():
                imgui.begin_group()
                for cap in caps:
                    ui.keycap(cap)
                    imgui.same_line()
                imgui.same_line(keys + 4)
                ui.text(about)
                imgui.end_group()
        imgui.pop_style_var()


@contextmanager
def modal(ui: Widgets, title: str) -> Iterator[None]:
    """An opaque panel in the middle of the window, under a title."""
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(24, 18))
    imgui.push_style_color(imgui.Col_.window_bg, ImVec4(*ui.theme.panel[:3], 1))
    with ui.panel(title, (ui.size[0] / 2, ui.size[1] / 2), (0.5, 0.5)):
        imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
        with ui.font(TITLE, bold=True):
            ui.text(title)
        imgui.begin_group()
        yield
        imgui.end_group()
    imgui.pop_style_color()
    imgui.pop_style_var()


@contextmanager
def sheet(ui: Widgets, title: str) -> Iterator[None]:
    """A large modal panel, with a button that closes it."""
    with modal(ui, title), ui.font(SMALL):
        imgui.dummy(ImVec2(0, 10))
        left = imgui.get_cursor_pos_x()
        imgui.begin_group()
        yield
        imgui.end_group()
        top = imgui.get_style().window_padding.y - 4
        imgui.set_cursor_pos(ImVec2(left + imgui.get_item_rect_size().x - 70, top))
        if ui.button("close", "Close", ui.tip("quit", "Close"), width=70):
            ui.session.panel = None


def _in_columns(ui: Widgets, lengths: dict[str, int]) -> Iterator[str]:
    """Give each group its heading. The longest go first, each to the shortest column so far."""
    count = min(len(lengths), max(int((ui.size[0] - 60) // _COLUMN), 1), 4)
    columns: list[list[str]] = [[] for _ in range(count)]
    for group in sorted(lengths, key=lambda name: -lengths[name]):
        min(columns, key=lambda column: sum(lengths[name] + 2 for name in column)).append(group)
    order = list(lengths).index
    for place, column in enumerate(sorted(columns, key=lambda column: min(map(order, column)))):
        if place:
            imgui.same_line(0, 24)
        imgui.begin_group()
        for group in sorted(column, key=order):
            with ui.font(SMALL, bold=True):
                ui.text(group, ui.theme.accent)
            yield group
            imgui.dummy(ImVec2(0, 4))
        imgui.end_group()
