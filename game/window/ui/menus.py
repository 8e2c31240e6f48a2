"""The frames that full screens, such as the help, are drawn in."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from .style import SMALL, TITLE
from .widgets import Widgets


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
def large_modal(ui: Widgets, title: str) -> Iterator[None]:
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
            ui.session.close_menu()
