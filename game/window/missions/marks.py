"""Stars, ticks and gauges, drawn with imgui."""

import cmath
import math

from imgui_bundle import ImVec2, imgui

from ....systems.drawing.theme import Rgba, faded
from ..ui.style import packed
from ..ui.widgets import Widgets
from .record import MAX_STARS

_STAR = [cmath.rect(0.45 if k % 2 else 1, math.tau * (k / 10 - 0.25)) for k in range(10)]


def paint_stars(
    ui: Widgets, corner: ImVec2, height: float, lit: int, count: int = MAX_STARS
) -> None:
    """A row of stars from a top left corner, each `height` wide."""
    for place in range(count):
        middle = complex(corner.x + (place + 0.5) * height, corner.y + 0.54 * height)
        points = [middle + 0.48 * height * point for point in _STAR]
        color = ui.theme.warning if place < lit else faded(ui.theme.muted, 0.35)
        imgui.get_window_draw_list().add_concave_poly_filled(
            [ImVec2(point.real, point.imag) for point in points], packed(color)
        )


def stars(ui: Widgets, height: float, lit: int, count: int = MAX_STARS) -> None:
    paint_stars(ui, imgui.get_cursor_screen_pos(), height, lit, count)
    imgui.dummy(ImVec2(count * height, height))


def tick(color: Rgba, done: bool) -> None:
    """An empty ring, or a ticked one, as high as a line."""
    at, size, draw = (
        imgui.get_cursor_screen_pos(),
        imgui.get_font_size(),
        imgui.get_window_draw_list(),
    )
    x, y = at.x + size / 2, at.y + size / 2 + 1
    draw.add_circle(ImVec2(x, y), 7, packed(color), thickness=1.5)
    if done:
        corner = ImVec2(x - 1.5, y + 2.5)
        for end in (ImVec2(x - 4, y - 0.5), ImVec2(x + 3.5, y - 3.5)):
            draw.add_line(corner, end, packed(color), 2)
    imgui.dummy(ImVec2(size, size))


def gauge(ui: Widgets, share: float, width: float, color: Rgba) -> None:
    at, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    for part, paint in ((1.0, faded(ui.theme.muted, 0.2)), (min(share, 1.0), color)):
        if part > 0:
            draw.add_rect_filled(at, ImVec2(at.x + part * width, at.y + 5), packed(paint), 2.5)
    imgui.dummy(ImVec2(width, 6))
