"""The menus. They are made from the table of bindings, so whatever a key does a click can do."""

from imgui_bundle import ImVec2, imgui

from ..controls.bindings import Binding
from .icons import BUTTON, glyph, strip
from .style import GAP, MARGIN, SIDES, SMALL, packed
from .widgets import Widgets, shortened

_ROW = 23.0  # the height of an entry
_CHECK = 22.0  # the room for its tick
_UNDER_POPUP = imgui.HoveredFlags_.allow_when_blocked_by_popup
Section = tuple[str, dict[str, Binding]]


class MenuBar:
    def __init__(self) -> None:
        self._open, self._left = "", 0.0

    def __call__(self, ui: Widgets) -> None:
        if not (names := ui.session.bindings.menu_names()):
            return
        with strip(ui, "menus", (MARGIN, ui.tops["left"]), (0, 0), SIDES["left"]):
            self._titles(ui, names)
            ui.tops["left"] += imgui.get_window_height() + GAP
            if imgui.is_popup_open("menu"):
                self._popup(ui, ui.tops["left"] - GAP + 2)

    def _titles(self, ui: Widgets, names: list[str]) -> None:
        showing, widths = imgui.is_popup_open("menu"), [imgui.calc_text_size(x).x for x in names]
        spare = (imgui.get_content_region_avail().x - sum(widths)) / len(names)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 0))
        for name, width in zip(names, widths, strict=True):
            on = showing and name == self._open
            imgui.push_style_color(imgui.Col_.button, on * imgui.get_color_u32(imgui.Col_.header))
            clicked = imgui.button(name, ImVec2(width + spare, BUTTON))
            imgui.pop_style_color()
            ui.describe(f"menu {name.lower()}")
            # Once a menu is open, pointing at another title opens that one.
            pointed = showing and not on and imgui.is_item_hovered(_UNDER_POPUP)
            if clicked or pointed:
                self._open, self._left = name, imgui.get_item_rect_min().x
                imgui.open_popup("menu")
            imgui.same_line(0, 0)
        imgui.pop_style_var()

    def _popup(self, ui: Widgets, top: float) -> None:
        sections = list(ui.session.bindings.menu(self._open).items())
        columns = _columns(sections, int((ui.size[1] - top - 24) // _ROW))
        widths = [max(_width(x) for _, part in each for x in part.values()) for each in columns]
        across = sum(widths) + 12 * len(widths) + 4
        imgui.set_next_window_pos(ImVec2(max(min(self._left, ui.size[0] - across), 0), top))
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(8, 8))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(12, 0))
        if imgui.begin_popup("menu", imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_nav):
            for column, width in zip(columns, widths, strict=True):
                imgui.begin_group()
                for heading, entries in column:
                    if len(sections) > 1:
                        _heading(ui, heading)
                    for name, binding in entries.items():
                        _entry(ui, name, binding, width)
                imgui.end_group()
                imgui.same_line()
            imgui.end_popup()
        imgui.pop_style_var(2)


def _columns(sections: list[Section], rows: int) -> list[list[Section]]:
    """Deal the sections into columns of so many rows. Only one that is too long is split."""
    columns: list[list[Section]] = []
    free, most = 0, max(rows - 1, 1)
    for heading, entries in sections:
        items = list(entries.items())
        for first in range(0, len(items), most):
            part = dict(items[first : first + most])
            if len(part) >= free:
                columns.append([])
                free = rows
            columns[-1].append((heading, part))
            free -= len(part) + 1
    return columns


def _words(binding: Binding) -> str:
    return shortened(binding.about, 48)


def _width(binding: Binding) -> float:
    return imgui.calc_text_size(_words(binding) + binding.chord).x + _CHECK + 32


def _heading(ui: Widgets, words: str) -> None:
    at = imgui.get_cursor_screen_pos()
    with ui.font(SMALL - 1, bold=True):
        corner = ImVec2(at.x + _CHECK, at.y + 6)
        imgui.get_window_draw_list().add_text(corner, packed(ui.theme.accent), words)
    imgui.dummy(ImVec2(0, _ROW))


def _entry(ui: Widgets, name: str, binding: Binding, width: float) -> None:
    at, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    imgui.begin_disabled(not binding.applies(ui.session))
    clicked = imgui.invisible_button(name, ImVec2(width, _ROW))
    if imgui.is_item_hovered():
        color = imgui.get_color_u32(imgui.Col_.button_hovered)
        draw.add_rect_filled(at, ImVec2(at.x + width, at.y + _ROW), color, 6)
    if binding.is_on and binding.is_on(ui.session):
        corner = ImVec2(at.x + 5, at.y + 6)
        draw.add_text(ui.icon_font, 12, corner, packed(ui.theme.accent), glyph("check"))
    y, key = at.y + (_ROW - SMALL) // 2, imgui.calc_text_size(binding.chord).x
    draw.add_text(ImVec2(at.x + _CHECK, y), packed(ui.theme.text), _words(binding))
    draw.add_text(ImVec2(at.x + width - key - 6, y), packed(ui.theme.muted), binding.chord)
    imgui.end_disabled()
    ui.describe(f"entry {name}", "" if _words(binding) == binding.about else binding.about)
    if binding.held:
        ui.hold(binding)
    elif clicked:
        imgui.close_current_popup()
        binding.action(ui.session)
