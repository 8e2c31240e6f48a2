"""The parts that panels are made of. Each control has a name, by which a test can find it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from ....components.camera import Point
from ....systems.drawing.theme import Rgba, Theme, faded
from ..controls.bindings import Binding
from ..model.session import Session
from .style import GAP, MARGIN, ROW_GAP, SIDES, SMALL, TEXT, load_fonts, packed

Limits = tuple[Point, Point]
_LABEL = np.array([190, 64])  # about the largest, in window units
_FLAGS = imgui.WindowFlags_
_FIXED = _FLAGS.no_title_bar | _FLAGS.no_resize | _FLAGS.no_move | _FLAGS.always_auto_resize
_QUIET = _FLAGS.no_saved_settings | _FLAGS.no_nav | _FLAGS.no_focus_on_appearing
_PANEL = int(_FIXED | _QUIET)
_POINTED_AT = int(imgui.HoveredFlags_.for_tooltip | imgui.HoveredFlags_.allow_when_disabled)
_TOOLTIP = 340.0  # the greatest width of its text
_NARROW = 0.29  # of the window's width, for a card that a level opens by itself
_LEAST_CARD = 110.0  # the height that a card keeps, however much the cards above it need


class Widgets:
    """Helpers for panels. Positions are in window units from the top left, as in imgui."""

    def __init__(self, session: Session, theme: Theme) -> None:
        self.session, self.theme = session, theme
        self.size: Point = (1, 1)
        self.controls: dict[str, Point] = {}
        """The middle of each control of the last frame."""
        self.floor = 0.0
        """The top of the toolbar."""
        self.right_floor = 0.0
        """The same under the cards on the right, which a short tray does not reach."""
        self._last_floor = 0.0
        self.slot = 0.0, 0.0, 0.0
        """The left, right and bottom of the free space between the shelves and the clock."""
        self.widths: dict[str, float] = {}
        """How wide some groups of controls were when they were last drawn."""
        self.tops = {"left": MARGIN, "middle": MARGIN, "right": MARGIN}
        """Where the next card of each side goes."""
        self.drafts: dict[str, str] = {}
        """What is typed in each field and not yet taken."""
        self.field_errors: dict[str, str] = {}
        """What is wrong with a draft."""
        self.stroke: object = None
        """Stands for the slider's drag in progress, so that it is undone as one edit."""
        self.huds: list[Callable[[Widgets], object]] = []
        """Each may draw a card in place of the readings, and then returns true."""
        self._typing_in: object = None
        self._typing_for: object = None
        self._cards: dict[str, tuple[str, float]] = {}
        """The side of each card of this frame, and the height that it needs."""
        self._cards_to_come = self._cards.copy()
        """Those of the last frame that this one has not drawn yet."""
        self.held: Binding | None = None
        """The binding whose button the mouse is holding down."""
        self._regular, self._bold, self.icon_font = load_fonts()

    def begin(self, size: Point) -> None:
        """Start a frame."""
        self._last_floor, self.right_floor = self.floor, size[1]
        self.size, self.controls, self.floor = size, {}, size[1]
        self.tops = dict.fromkeys(self.tops, MARGIN)
        self._cards_to_come, self._cards = self._cards, {}
        session = self.session
        if self.held and not imgui.is_mouse_down(imgui.MouseButton_.left):
            session.release(self.held.key)
            self.held = None
        subject = id(session.scene), session.scene.overlays.selected, session.drawer
        if subject != self._typing_in:
            self._typing_in, self.drafts, self.field_errors = subject, {}, {}

    def type_for(self, subject: object) -> None:
        """Say what the fields are about. What was typed for something else is dropped."""
        if subject != self._typing_for:
            self._typing_for, self.drafts, self.field_errors = subject, {}, {}

    @property
    def between(self) -> Point:
        """The left and the right edge of the free space between the side cards."""
        return SIDES["left"] + 2 * MARGIN, self.size[0] - SIDES["right"] - 2 * MARGIN

    @property
    def has_pointer(self) -> bool:
        """Whether the mouse is over a panel."""
        return imgui.get_io().want_capture_mouse

    def raise_floor(self) -> None:
        """Call this in a panel that stands on `floor`, so that what comes later ends above it."""
        corner = imgui.get_window_pos()
        self.floor = min(self.floor, corner.y - ROW_GAP)
        if corner.x + imgui.get_window_width() > self.between[1]:
            self.right_floor = min(self.right_floor, corner.y - ROW_GAP)

    def centred(self, width: float) -> float:
        """Where the middle of a card goes: as near the window's as the sides allow."""
        left, right = self.between
        return max(min(self.size[0] / 2, right - width / 2), left + width / 2)

    def span(self, side: str) -> tuple[float, float]:
        """The left edge and the width of the cards at the `left`, `right` or `middle`."""
        if side == "middle":
            return self.centred(SIDES["left"]) - SIDES["left"] / 2, SIDES["left"]
        return MARGIN if side == "left" else self.size[0] - MARGIN - SIDES[side], SIDES[side]

    def height_of(self, card: str) -> float:
        """What a card that is yet to be drawn needed in the last frame, or 0."""
        return self._cards_to_come.get(card, ("", 0.0))[1]

    def is_pointing_at(self, panel: str) -> bool:
        context = imgui.get_current_context()
        hovered = context.hovered_window if context else None
        return hovered is not None and hovered.name == panel

    @contextmanager
    def panel(
        self, name: str, at: Point, pivot: Point, flags: int = 0, limits: Limits | None = None
    ) -> Iterator[None]:
        """A card that fits its contents. `pivot` is the point of it, 0 to 1, that lies `at`.

        `limits` are its least and greatest size; what does not fit scrolls.
        """
        least, most = limits or ((0, 0), (self.size[0] - 16, self.size[1] - 16))
        imgui.set_next_window_pos(ImVec2(*at), imgui.Cond_.always, ImVec2(*pivot))
        imgui.set_next_window_size_constraints(ImVec2(*least), ImVec2(*most))
        imgui.begin(name, None, _PANEL | flags)
        try:
            yield
        finally:
            imgui.end()

    @contextmanager
    def card(self, name: str, side: str, narrow: bool = False) -> Iterator[float]:
        """A panel under the others at the `left`, `right` or `middle`. Gives the width inside it.

        It scrolls rather than reach the toolbar, or leave no room for the cards under it.
        A `narrow` one shrinks with the window.
        """
        self._cards_to_come.pop(name, None)
        top, (left, width), right = self.tops[side], self.span(side), side == "right"
        later = (height for where, height in self._cards_to_come.values() if where == side)
        room = (self.right_floor if right else self.floor) - top - (GAP - ROW_GAP)
        width = min(width, round(_NARROW * self.size[0])) if narrow else width
        kept = sum(min(height, _LEAST_CARD) + GAP for height in later)
        most = max(room - kept, min(room / 2, _LEAST_CARD), 24)
        at = self.size[0] - MARGIN if right else left, top
        with self.panel(name, at, (right, 0), 0, ((width, 0), (width, most))):
            yield imgui.get_content_region_avail().x
            height = imgui.get_window_height()
            self._cards[name] = side, height + imgui.get_scroll_max_y()
            self.tops[side] += height + GAP

    @contextmanager
    def beside(self, name: str, point: Point, toward: complex = 1 + 1j) -> Iterator[None]:
        """A label on one side of a point of the scene, where y is up. Clicks pass through it."""
        way = np.array([toward.real, -toward.imag]) / (abs(toward) or 1)
        pivot = np.clip(0.5 - 2.5 * way, 0, 1)  # its nearest corner, with no jump between two
        at = np.array([point[0], self.size[1] - point[1]]) + 18 * way
        x, y = np.clip(at, pivot * _LABEL, self.size - (1 - pivot) * _LABEL).tolist()
        with self.panel(name, (x, y), tuple(pivot.tolist()), _FLAGS.no_inputs), self.font(SMALL):
            yield

    @contextmanager
    def locked(self, reason: str | None) -> Iterator[None]:
        """With a reason, the controls inside are greyed out under it."""
        if reason:
            self.text(reason, self.theme.warning, imgui.get_content_region_avail().x)
        imgui.begin_disabled(bool(reason))
        try:
            yield
        finally:
            imgui.end_disabled()

    @contextmanager
    def font(self, size: float, bold: bool = False) -> Iterator[None]:
        imgui.push_font(self._bold if bold else self._regular, size)
        try:
            yield
        finally:
            imgui.pop_font()

    def text(self, words: str, color: Rgba | None = None, wrap: float | None = None) -> None:
        imgui.push_style_color(imgui.Col_.text, ImVec4(*(color or self.theme.text)))
        imgui.push_text_wrap_pos(-1 if wrap is None else imgui.get_cursor_pos_x() + wrap)
        imgui.text_unformatted(words)
        imgui.pop_text_wrap_pos()
        imgui.pop_style_color()

    def rows(self, readings: dict[str, str], width: float) -> None:
        """Labels on the left, and values against the right edge."""
        left = imgui.get_cursor_pos_x()
        for label, value in readings.items():
            imgui.text_disabled(label)
            value = shortened(value, 24)
            imgui.same_line(left + width - imgui.calc_text_size(value).x)
            imgui.text_unformatted(value)

    def button(
        self, name: str, label: str, tip: str = "", on: bool = False, width: float = 0
    ) -> bool:
        if on:
            imgui.push_style_color(imgui.Col_.button, ImVec4(*faded(self.theme.accent, 0.36)))
        clicked = imgui.button(f"{label.replace('##', '# #')}###{name}", ImVec2(width, 0))
        imgui.pop_style_color(int(on))
        self.describe(name, tip)
        return clicked

    def bound(self, name: str, label: str, on: bool = False, width: float = 0) -> None:
        """A button that does what the binding of this name does."""
        binding = self.session.bindings.get(name)
        if binding and self.button(name, label, self.tip(name), on, width):
            binding.action(self.session)

    def tip(self, name: str, about: str = "") -> str:
        """A tooltip that ends with the key of a binding."""
        binding = self.session.bindings.get(name)
        if binding is None:
            return about
        return (about or binding.about) + (f"  ({binding.shown})" if binding.shown else "")

    def describe(self, name: str, tip: str = "", title: str = "") -> None:
        """Name the control that was just drawn, and give it a tooltip."""
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        self.controls[name] = (low.x + high.x) / 2, (low.y + high.y) / 2
        if tip and imgui.is_item_hovered(_POINTED_AT):
            self._tooltip(tip, title)

    def hold(self, binding: Binding) -> None:
        """While the control that was just drawn is pressed, a binding's key counts as down."""
        if imgui.is_item_activated():
            self.held = binding
            self.session.hold(binding)

    def _tooltip(self, tip: str, title: str) -> None:
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(10, 8))
        imgui.push_style_var(imgui.StyleVar_.alpha, 1.0)  # also for a control that is greyed out
        low = imgui.get_item_rect_min()
        if low.y > self._last_floor:  # over the toolbar, which it would otherwise hide
            x = min(low.x, self.size[0] - _TOOLTIP - 20 - MARGIN)
            imgui.set_next_window_pos(ImVec2(x, self._last_floor), pivot=ImVec2(0, 1))
        if imgui.begin_tooltip():
            if title:
                with self.font(TEXT, bold=True):
                    self.text(title)
            with self.font(SMALL):
                self.text(tip, wrap=_TOOLTIP)
            imgui.end_tooltip()
        imgui.pop_style_var(2)

    def keycap(self, cap: str) -> None:
        at, size = imgui.get_cursor_screen_pos(), imgui.calc_text_size(cap)
        draw, end = imgui.get_window_draw_list(), ImVec2(at.x + size.x + 12, at.y + size.y + 2)
        draw.add_rect_filled(ImVec2(at.x, at.y - 2), end, packed(faded(self.theme.muted, 0.2)), 5)
        draw.add_text(ImVec2(at.x + 6, at.y), packed(self.theme.text), cap)
        imgui.dummy(ImVec2(size.x + 12, size.y))


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"
