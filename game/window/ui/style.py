"""The look of the interface."""

from importlib.resources import files

from imgui_bundle import ImVec2, ImVec4, imgui

from ....systems.drawing import typeface
from ....systems.drawing.theme import Rgba, Theme, faded

TEXT, SMALL, TITLE = 17.0, 16.0, 23.0  # heights of a line
MARGIN, GAP = 8.0, 6.0  # around the window, and between cards
ROW_GAP = 3.0  # between slim panels that lie on one another
GROUP_GAP = 12.0  # between groups of controls in the toolbar
SIDES = {"left": 276.0, "right": 356.0}  # widths of the cards
# DejaVu Sans is wide, and its bold is wider still. These factors shrink the letters within a line
# of the same height, so that text fits the cards.
_FONT_SCALES = {typeface.REGULAR: 0.91, typeface.BOLD: 0.85}
_ICONS = files("imgui_bundle") / "assets" / "fonts" / "Font_Awesome_6_Free-Solid-900.otf"


def load_fonts() -> list[imgui.ImFont]:
    """Add the regular font, the bold font and the icons to imgui, and return them in that order."""
    fonts = []
    for path, scale in _FONT_SCALES.items():
        config = imgui.ImFontConfig()
        config.extra_size_scale = scale
        fonts.append(imgui.get_io().fonts.add_font_from_file_ttf(str(path), TEXT, config))
    return [*fonts, imgui.get_io().fonts.add_font_from_file_ttf(str(_ICONS), TEXT)]


def apply_style(theme: Theme) -> None:
    style, col = imgui.get_style(), imgui.Col_
    style.font_size_base = TEXT
    style.window_rounding, style.popup_rounding, style.child_rounding = 12, 10, 8
    style.frame_rounding = style.grab_rounding = style.scrollbar_rounding = 8
    style.window_padding, style.frame_padding = ImVec2(12, 10), ImVec2(11, 7)
    style.item_spacing, style.cell_padding = ImVec2(6, 4), ImVec2(10, 2)
    style.window_border_size = style.popup_border_size = 1
    style.window_min_size, style.grab_min_size, style.scrollbar_size = ImVec2(8, 8), 12, 10
    style.hover_delay_short = 0.25
    hovered, held = faded(theme.accent, 0.22), faded(theme.accent, 0.36)
    colors: dict[Rgba, tuple[imgui.Col_, ...]] = {
        theme.text: (col.text,),
        theme.muted: (col.text_disabled,),
        theme.panel: (col.window_bg,),
        (*theme.panel[:3], 1): (col.popup_bg,),
        faded(theme.muted, 0.16): (col.border, col.separator),
        theme.control: (col.button, col.frame_bg),
        hovered: (col.button_hovered, col.frame_bg_hovered, col.header_hovered),
        held: (col.button_active, col.frame_bg_active, col.header, col.header_active),
        faded(theme.accent, 0.75): (col.slider_grab, col.slider_grab_active),
        faded(theme.accent, 0.4): (col.scrollbar_grab, col.text_selected_bg),
        theme.accent: (col.check_mark, col.input_text_cursor),
        (0, 0, 0, 0): (col.scrollbar_bg,),
    }
    for color, uses in colors.items():
        for use in uses:
            style.set_color_(use, ImVec4(*color))


def packed(color: Rgba) -> int:
    """A colour for a draw list."""
    return imgui.get_color_u32(ImVec4(*color))
