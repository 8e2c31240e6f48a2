"""The buttons in the corner, and the panels that they open."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from imgui_bundle import ImVec2, ImVec4, imgui

from ..model.catalog import catalog
from ..model.shelf import shipped_name
from .forms import shares
from .style import SMALL, TITLE
from .widgets import Widgets, shortened

CORNER = "graphs", "world", "view", "levels", "save", "help"
MOST_SAVES = 8
_COLUMN = 200


def draw_corner(ui: Widgets) -> None:
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(8, 8))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 7))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 4))
    with ui.card("corner", "right"), ui.font(SMALL):
        width = shares(len(CORNER))
        for name in CORNER:
            ui.bound(name, name.capitalize(), name in (ui.session.panel, ui.session.drawer), width)
            imgui.same_line()
    imgui.pop_style_var(3)


def draw_levels(ui: Widgets) -> None:
    session = ui.session
    if session.panel != "levels":
        return
    groups: dict[str, list[tuple[str | Path, str, str]]] = {}
    for name, level in catalog().items():
        title = f"{level.key}  {level.name}" if level.key else level.name
        groups.setdefault(level.group or "More", []).append((name, title, level.description))
    for path in session.shelf.saved()[:MOST_SAVES]:
        groups.setdefault("Saved", []).append((path, path.stem, str(path)))
    here = shipped_name(session.scene.source), session.scene.source
    with _sheet(ui, "Levels"):
        imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
        for group in _in_columns(ui, {name: len(rows) for name, rows in groups.items()}, _COLUMN):
            for source, title, about in groups[group]:
                if ui.button(
                    f"level {source}", shortened(title, 27), about, source in here, _COLUMN
                ):
                    session.open(source)
        imgui.pop_style_var()
        ui.text("Drop a level's file on the window to open it.", ui.theme.muted)


def draw_help(ui: Widgets) -> None:
    if ui.session.panel != "help":
        return
    groups = ui.session.bindings.rows()
    with _sheet(ui, "Controls"):
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 9))
        for group in _in_columns(ui, {name: len(rows) for name, rows in groups.items()}, 330):
            for about, caps in groups[group].items():
                imgui.begin_group()
                for cap in caps:
                    ui.keycap(cap)
                    imgui.same_line()
                imgui.same_line(122)
                ui.text(about)
                imgui.end_group()
        imgui.pop_style_var()


@contextmanager
def _sheet(ui: Widgets, title: str) -> Iterator[None]:
    """A large panel in the middle, over the others."""
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(24, 18))
    imgui.push_style_color(imgui.Col_.window_bg, ImVec4(*ui.theme.panel[:3], 1))
    with ui.panel(title, (ui.size[0] / 2, ui.size[1] / 2), (0.5, 0.5)):
        imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
        with ui.font(TITLE, bold=True):
            ui.text(title)
        imgui.spacing()
        with ui.font(SMALL):
            yield
            if ui.button("close", "Close", ui.tip("quit", "Close")):
                ui.session.panel = None
    imgui.pop_style_color()
    imgui.pop_style_var()


def _in_columns(ui: Widgets, lengths: dict[str, int], width: float) -> Iterator[str]:
    """Give each group its heading, in whichever column is the shortest so far."""
    count = min(len(lengths), max(int((ui.size[0] - 70) // (width + 20)), 1), 5)
    columns: list[list[str]] = [[] for _ in range(count)]
    for group in lengths:
        min(columns, key=lambda column: sum(lengths[name] + 1 for name in column)).append(group)
    for place, column in enumerate(columns):
        if place:
            imgui.same_line(0, 20)
        imgui.begin_group()
        for group in column:
            with ui.font(SMALL, bold=True):
                ui.text(group, ui.theme.accent)
            yield group
            imgui.dummy(ImVec2(width, 4))
        imgui.end_group()
