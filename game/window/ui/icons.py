"""Buttons with icons, and the slim panels that hold them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from imgui_bundle import ImVec2, icons_fontawesome_6, imgui

from ....components.camera import Point
from .style import SMALL, packed
from .widgets import Widgets

BUTTON, TILE = 30.0, 40.0  # the heights of a button, and of one with its label under its icon
PADDING = 4.0  # around the buttons of a strip
_ICON, _CAPTION = 15.0, 14.0  # the heights of an icon, and of the label under one
_INSET = 9.0  # beside a label


@cache
def glyph(icon: str) -> str:
    """The character of a Font Awesome icon. It is empty if there is no icon of this name."""
    return getattr(icons_fontawesome_6, f"ICON_FA_{icon.upper().replace('-', '_')}", "")


@contextmanager
def strip(ui: Widgets, name: str, at: Point, pivot: Point, width: float = 0) -> Iterator[None]:
    """A slim panel for a row of controls. Without a width, it fits them."""
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(PADDING, PADDING))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(3, 3))
    limits = ((width, 0), (width, ui.size[1])) if width else None
    with ui.panel(name, at, pivot, limits=limits), ui.font(SMALL):
        yield
    imgui.pop_style_var(2)


def divider(height: float = BUTTON) -> None:
    """A thin line between two groups of controls in a row."""
    imgui.same_line(0, 6)
    at, color = imgui.get_cursor_screen_pos(), imgui.get_color_u32(imgui.Col_.separator)
    ends = ImVec2(at.x, at.y + 5), ImVec2(at.x + 1, at.y + height - 5)
    imgui.get_window_draw_list().add_rect_filled(*ends, color)
    imgui.same_line(0, 13)


def button_width(label: str) -> float:
    """The width that `icon_button` takes with this label."""
    return imgui.calc_text_size(label).x + BUTTON + _INSET if label else BUTTON


def icon_button(
    ui: Widgets,
    name: str,
    icon: str,
    label: str = "",
    tip: str = "",
    on: bool = False,
    width: float = 0,
    title: str = "",
) -> bool:
    """An icon, with a label beside it or none. `title` heads the tooltip."""
    natural = button_width(label)
    width, at = width or natural, imgui.get_cursor_screen_pos()
    clicked = imgui.invisible_button(name, ImVec2(width, BUTTON))
    _paint_back(at, width, BUTTON, imgui.Col_.header if on else None)
    ink, left = imgui.get_color_u32(imgui.Col_.text), at.x + (width - natural) / 2
    _paint_icon(ui, icon, left + BUTTON / 2 + bool(label), at.y + BUTTON / 2, ink)
    if label:
        corner = ImVec2(left + BUTTON, at.y + (BUTTON - imgui.get_font_size()) / 2)
        imgui.get_window_draw_list().add_text(corner, ink, label)
    ui.describe(name, tip, title)
    return clicked


def bound_icon(
    ui: Widgets, name: str, icon: str, label: str = "", on: bool = False, width: float = 0
) -> None:
    """A button that does what the binding of this name does. The next control goes beside it."""
    if binding := ui.session.bindings.get(name):
        if icon_button(ui, name, icon, label, ui.tip(name), on, width):
            binding.action(ui.session)
        imgui.same_line()


def tile_width(label: str) -> float:
    return max(imgui.calc_text_size(label).x * _CAPTION / imgui.get_font_size() + 12, 46)


def tile(ui: Widgets, name: str, icon: str, label: str, tip: str, on: bool) -> bool:
    """An icon over its label, filled with colour while it is on. With no icon, its initial."""
    at, width = imgui.get_cursor_screen_pos(), tile_width(label)
    clicked = imgui.invisible_button(name, ImVec2(width, TILE))
    _paint_back(at, width, TILE, imgui.Col_.check_mark if on else None)
    ink = packed((*ui.theme.panel[:3], 1)) if on else imgui.get_color_u32(imgui.Col_.text)
    _paint_icon(ui, icon if glyph(icon) else _initial(label), at.x + width / 2, at.y + 14, ink)
    words = imgui.calc_text_size(label).x * _CAPTION / imgui.get_font_size()
    corner = ImVec2(at.x + (width - words) / 2, at.y + TILE - _CAPTION - 2)
    imgui.get_window_draw_list().add_text(imgui.get_font(), _CAPTION, corner, ink, label)
    ui.describe(name, tip, label)
    return clicked


def _initial(label: str) -> str:
    """The font has an icon for each Latin letter and each digit."""
    return label[:1] if glyph(label[:1]) else "wrench"


def _paint_back(at: ImVec2, width: float, height: float, fill: int | None) -> None:
    if fill is None and imgui.is_item_hovered():
        fill = imgui.Col_.button_active if imgui.is_item_active() else imgui.Col_.button_hovered
    if fill is not None:
        end = ImVec2(at.x + width, at.y + height)
        imgui.get_window_draw_list().add_rect_filled(at, end, imgui.get_color_u32(fill), 8)


def _paint_icon(ui: Widgets, icon: str, x: float, y: float, ink: int) -> None:
    """Draw an icon with its middle at a point."""
    if character := glyph(icon):
        corner = ImVec2(round(x - _advance(ui.icon_font, character) / 2), round(y - _ICON / 2))
        imgui.get_window_draw_list().add_text(ui.icon_font, _ICON, corner, ink, character)


_ADVANCES: dict[str, float] = {}


def _advance(font: imgui.ImFont, character: str) -> float:
    if character not in _ADVANCES:
        imgui.push_font(font, _ICON)
        _ADVANCES[character] = imgui.calc_text_size(character).x
        imgui.pop_font()
    return _ADVANCES[character]
