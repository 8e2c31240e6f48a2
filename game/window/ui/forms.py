"""Rows of fields and choices, for the cards at the sides."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from imgui_bundle import ImVec2, ImVec4, imgui

from ....systems.drawing.theme import faded
from .number_field import Field, Lines
from .style import SMALL, TEXT, packed
from .widgets import Widgets, shortened

T = TypeVar("T")
_FINISH = imgui.InputTextFlags_.auto_select_all
_TRACK_INSET = 8.0  # how near to the ends of its frame imgui lets the middle of a handle go


@contextmanager
def form(ui: Widgets, name: str, side: str, narrow: bool = False) -> Iterator[float]:
    """A card with small controls. Gives the width of its contents."""
    with ui.card(name, side, narrow) as width, ui.font(SMALL):
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(7, 4))
        imgui.push_style_var(imgui.StyleVar_.frame_rounding, 6)
        imgui.push_style_var(imgui.StyleVar_.grab_rounding, 6)
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 4))
        try:
            yield width
        finally:
            imgui.pop_style_var(4)


def heading(ui: Widgets, words: str, first: bool = False) -> None:
    imgui.dummy(ImVec2(0, 0 if first else 4))
    with ui.font(TEXT, bold=True):
        ui.text(words, ui.theme.accent)


def label(words: str, indent: float) -> None:
    """The next control goes beside it."""
    left = imgui.get_cursor_pos_x()
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(words)
    imgui.same_line(left + indent)


def equal_width(count: int) -> float:
    """The width of each of so many controls that fill the rest of a line."""
    gaps = (count - 1) * imgui.get_style().item_spacing.x
    return (imgui.get_content_region_avail().x - gaps) / count


def choices(
    ui: Widgets, name: str, options: Mapping[T, tuple[str, str]], now: object, more: int = 0
) -> T | None:
    """Buttons that fill the line, but for room for so many `more`. Gives the one clicked.

    Each has a label and a tooltip.
    """
    width, clicked = equal_width(len(options) + more), None
    texts = [imgui.calc_text_size(words).x for words, _ in options.values()]
    widths = [width] * len(texts)
    if max(texts) + 2 * imgui.get_style().frame_padding.x > width:  # the long borrow from the short
        widths = [width + text - sum(texts) / len(texts) for text in texts]
    for place, (option, (words, tip)) in enumerate(options.items()):
        if place:
            imgui.same_line()
        if ui.button(f"{name} {words.lower()}", words, tip, option == now, widths[place]):
            clicked = option
    return clicked


def entry(
    ui: Widgets, name: str, shown: str, tip: str, width: float, enter: Callable[[str], str | None]
) -> None:
    """A text field. Enter or leaving it calls `enter`, which may say what is wrong; Esc drops it.

    What was typed wrongly stays in the field, to be mended. Call `field_errors` after the line.
    """
    wrong = name in ui.field_errors
    if wrong:
        imgui.push_style_color(imgui.Col_.frame_bg, ImVec4(*faded(ui.theme.danger, 0.25)))
    imgui.set_next_item_width(width)
    changed, text = imgui.input_text(f"###{name}", ui.drafts.get(name, shown), _FINISH)
    imgui.pop_style_color(int(wrong))
    if changed:
        ui.drafts[name] = text
    if imgui.is_item_deactivated() and name in ui.drafts:
        dropped = imgui.is_key_pressed(imgui.Key.escape)
        if problem := None if dropped else enter(ui.drafts[name].strip()):
            ui.field_errors[name] = problem
        else:
            ui.field_errors.pop(name, None)
            del ui.drafts[name]
    ui.describe(name, "" if imgui.is_item_active() else tip)


def field_errors(ui: Widgets, *names: str) -> None:
    for name in names:
        if problem := ui.field_errors.get(name):
            width = imgui.get_content_region_avail().x
            ui.text(shortened(problem[:1].upper() + problem[1:], 300), ui.theme.danger, width)


def numbers(ui: Widgets, *fields: Field, prefix: str = "") -> None:
    """Fields that fill the rest of the line."""
    scene, width = ui.session.scene, equal_width(len(fields))
    for place, field in enumerate(fields):
        if place:
            imgui.same_line()
        imgui.begin_disabled(bool(field.locked))
        tip = f"{field.tip}: {field.locked}" if field.locked else field.tip
        enter = lambda text, field=field: field.enter(scene, text)  # noqa: E731
        entry(ui, prefix + field.name, field.shown(scene), tip, width, enter)
        imgui.end_disabled()
    field_errors(ui, *(prefix + field.name for field in fields))


def lines(ui: Widgets, fields: Lines, indent: float) -> None:
    """A label and its fields on each line."""
    for words, line in fields.items():
        label(words, indent)
        numbers(ui, *line)


def slider(ui: Widgets, name: str, share: float, tip: str, width: float) -> float | None:
    """A track from 0 to 1. Gives where it was moved to; `ui.stroke` names that drag."""
    imgui.set_next_item_width(width)
    flags = imgui.SliderFlags_.no_input | imgui.SliderFlags_.no_round_to_format
    changed, moved = imgui.slider_float(f"###{name}", share, 0, 1, "", flags)
    if imgui.is_item_activated():
        ui.stroke = object()
    ui.describe(name, "" if imgui.is_item_active() else tip)
    return moved if changed and abs(moved - share) > 1e-6 else None  # imgui has only float32


def labelled_slider(
    ui: Widgets, name: str, share: float, tip: str, width: float, words: str, value: str
) -> float | None:
    """As `slider`, with words and a value in its frame, and a thin track under them."""
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 7))
    for part in (imgui.Col_.slider_grab, imgui.Col_.slider_grab_active):
        imgui.push_style_color(part, ImVec4(0, 0, 0, 0))
    moved = slider(ui, name, share, tip, width)
    imgui.pop_style_color(2)
    imgui.pop_style_var()
    low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    left, right, y = low.x + _TRACK_INSET, high.x - _TRACK_INSET, high.y - 6
    draw, ink = imgui.get_window_draw_list(), packed(ui.theme.text)
    draw.add_text(ImVec2(left, low.y + 2), ink, words)
    draw.add_text(ImVec2(right - imgui.calc_text_size(value).x, low.y + 2), ink, value)
    draw.add_line(ImVec2(left, y), ImVec2(right, y), packed(faded(ui.theme.accent, 0.35)), 2)
    handle = ImVec2(left + (right - left) * min(max(share, 0), 1), y)
    draw.add_circle_filled(handle, 4.5, packed(ui.theme.accent))
    return moved
