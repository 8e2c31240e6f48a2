"""The help, which lists every binding."""

from collections.abc import Iterator

from imgui_bundle import ImVec2, imgui

from ..ui.menus import large_modal
from ..ui.style import SMALL
from ..ui.widgets import Widgets
from .menu_view import MenuView

_COLUMN = 298  # the rough width of one column, in window units


class HelpView(MenuView):
    def draw_interface(self, ui: Widgets) -> None:
        groups = ui.session.bindings.rows()
        with large_modal(ui, "Controls"):
            imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 8))
            for group in _in_columns(ui, {name: len(rows) for name, rows in groups.items()}):
                rows = groups[group]
                keys = max(
                    sum(imgui.calc_text_size(cap).x + 16 for cap in x) for x in rows.values()
                )
                for about, caps in rows.items():
                    imgui.begin_group()
                    for cap in caps:
                        ui.keycap(cap)
                        imgui.same_line()
                    imgui.same_line(keys + 4)
                    ui.text(about)
                    imgui.end_group()
            imgui.pop_style_var()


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
