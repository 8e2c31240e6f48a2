"""The level browser: a search field and groups on the left, and a card for each level."""

import math
from collections.abc import Callable
from itertools import accumulate, chain
from pathlib import Path

from imgui_bundle import ImVec2, imgui
from pyglet.window import key

from ..controls.bindings import Binding
from ..model.navigator import PLAYGROUNDS
from ..model.session import Session
from ..storage.organizing import TOPIC
from ..storage.save_store import DAYS_DELETED, shipped_name
from ..ui.menus import large_modal
from ..ui.style import SMALL, TEXT, packed
from ..ui.widgets import Widgets, shortened
from .gallery import Gallery, Shown
from .level_cards import Cards, card_size, open_entry, write
from .listing import AUTOSAVES, DELETED, OWN, SAVES, Entry, Section, found, sections
from .menu_view import MenuView
from .sandbox_view import SandboxView

RELISTING = 2.0  # seconds, after which the saves are listed again: other programs change them too
_GROUPS, _CARD, _GAP = 176, 230, 12  # widths
_HEADING, _FOOTER = TEXT + _GAP, 38  # heights
_ADVICE = (
    "Drop a level's file or a shared picture on the window to open it, or paste a level's text."
)


class BrowserView(MenuView):
    def __init__(self, sandbox: SandboxView) -> None:
        super().__init__(sandbox)
        self.badges: list[Callable[[Widgets, str | Path, ImVec2], object]] = []
        """Each may draw on a level's picture, given its name or path and the top right corner."""
        self.tally: Callable[[list[str | Path]], str] = lambda _: ""
        """A few words on the player's progress in some levels, for their heading."""
        self.gallery, self._cards = Gallery(self.window.ctx), Cards()
        self.listed: list[Section] = []
        self._matches: list[Section] = []
        self._listed_at = -math.inf
        self._query, self._focus_search = "", False
        self._wanted: str | Path | None = None
        """The group or the level to scroll to. With "", it is the top."""
        self._group = ""
        """The group at the top of the page."""
        self._seen: list[Entry] = []
        self._hovered: Entry | None = None

    def add_keys(self) -> None:
        if self.session.navigator.browse:
            about = "Name the last save"
            self.session.bindings["name save"] = Binding("f2", about, self._name_last_save, "File")

    def on_show_view(self) -> None:
        super().on_show_view()
        here = shipped_name(self.scene.source) or self.scene.source
        self._wanted = "" if here is None or here in PLAYGROUNDS else here
        self._query, self._cards.naming, self._cards.changed = "", None, True

    def open_group(self, group: str) -> None:
        """Open the browser on a group of levels."""
        self.open()
        self._wanted = group

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        notice, control = self.session.notices.get(TOPIC), modifiers & key.MOD_CTRL
        if self.interface.typing or not control:
            super().on_key_press(symbol, modifiers)
        elif symbol == key.F:
            self._focus_search = True
        elif symbol == key.Z and notice and "Undo" in notice.choices:
            self._choose("Undo")
        else:
            super().on_key_press(symbol, modifiers)

    def draw_interface(self, ui: Widgets) -> None:
        due = imgui.get_time() > self._listed_at + RELISTING and not self._cards.naming
        if due or self._cards.changed:
            self.listed, self._listed_at = sections(ui.session.store), imgui.get_time()
            self._cards.changed = False
            if self._wanted is None and self._group == DELETED != self.listed[-1].group:
                self._wanted = SAVES  # the last one was restored
            self._search()
        width, height = min(ui.size[0] - 80, 1200), min(ui.size[1] - 96, 660)
        with large_modal(ui, "Levels"):
            imgui.begin_child("groups", ImVec2(_GROUPS, height))
            self._search_field(ui)
            self._tabs(ui)
            imgui.end_child()
            imgui.same_line(0, 20)
            imgui.begin_child("levels", ImVec2(width := width - _GROUPS - 20, height))
            self._page(ui, width, height - _FOOTER)
            self._footer(ui, width)
            imgui.end_child()
        others = sorted(self.listed, key=lambda section: section.group in OWN)
        self.gallery.update(chain(self._seen, *(each.entries for each in others)), ui.theme)

    def _name_last_save(self, session: Session) -> None:
        self.open_group(SAVES)
        for path in session.store.saved()[:1]:
            self._cards.start_naming(path)

    def _choose(self, choice: str) -> None:
        self.session.notices.choose(TOPIC, choice)
        self._cards.changed = True

    def _search(self) -> None:
        self._matches = found(self.listed, self._query, self._about)

    def _about(self, entry: Entry) -> str:
        """A save's own title and description, once they are known."""
        shown = self.gallery.shown.get(entry, Shown())
        title = "" if shown.title in ("", entry.title) else f"{shown.title}. "
        return entry.description or title + shown.description

    def _search_field(self, ui: Widgets) -> None:
        if self._focus_search:
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-1)
        changed, self._query = imgui.input_text_with_hint("###search", "Search", self._query)
        ui.describe("search", "" if imgui.is_item_active() else "Find a level  (Ctrl+F)")
        self._focus_search = False
        if changed:
            self._wanted = ""
            self._search()
        is_entered = any(map(imgui.is_key_pressed, (imgui.Key.enter, imgui.Key.keypad_enter)))
        if imgui.is_item_deactivated() and is_entered and self._query.strip() and self._matches:
            open_entry(ui.session, self._matches[0].entries[0])
        imgui.dummy(ImVec2(0, 4))

    def _tabs(self, ui: Widgets) -> None:
        groups: dict[str, list[str | Path]] = {}
        for section in self.listed:
            groups.setdefault(section.group, []).extend(x.source for x in section.entries)
        each = min(imgui.get_content_region_avail().y / len(groups), 34)
        padding = max((each - SMALL - 3) // 2, 2)
        imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(11, padding))
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(0, 3))
        for group, sources in groups.items():
            if ui.button(f"group {group}", shortened(group, 18), on=group == self._group, width=-1):
                self._query, self._wanted = "", group
                self._search()
            corner = ImVec2(
                imgui.get_item_rect_max().x - 8, imgui.get_item_rect_min().y + padding + 1
            )
            self._write_tally(ui, group, sources, corner)
        imgui.pop_style_var(3)

    def _write_tally(self, ui: Widgets, group: str, of: list[str | Path], right: ImVec2) -> None:
        """The stars of some missions, or the number of saves."""
        is_own = group in OWN
        with ui.font(SMALL - 2):
            words = str(len(of) or "") if is_own else self.tally(of)
            at = ImVec2(right.x - imgui.calc_text_size(words).x, right.y)
            color = ui.theme.muted if is_own else ui.theme.warning
            imgui.get_window_draw_list().add_text(at, packed(color), words)

    def _page(self, ui: Widgets, width: float, height: float) -> None:
        """All the sections, one under another. Only the rows in view cost anything."""
        room = width - 2 * imgui.get_style().scrollbar_size + _GAP
        across = max(int(room // (_CARD + _GAP)), 1)
        card = card_size(room // across - _GAP)
        step = ImVec2(card.x + _GAP, card.y + _GAP)
        heights = [
            _HEADING + (math.ceil(len(each.entries) / across) * step.y or 2 * _HEADING)
            for each in self._matches
        ]
        tops = list(accumulate(heights, initial=0.0))
        # With room under the last section, each of them can come to the top.
        total = max(tops[-1], tops[-2] + height) if heights else height
        imgui.set_next_window_content_size(ImVec2(0, total))
        if self._wanted is not None:
            imgui.set_next_window_scroll(ImVec2(0, self._place_wanted(tops, across, step, height)))
        imgui.begin_child("cards", ImVec2(width, height))
        self._wanted, self._seen, self._hovered, self._group = None, [], None, ""
        scroll = imgui.get_scroll_y()
        for section, top, end in zip(self._matches, tops, tops[1:], strict=False):
            if top <= scroll + _HEADING:
                self._group = section.group
            if top < scroll + height and end > scroll:
                imgui.set_cursor_pos(ImVec2(0, top))
                self._heading(ui, section, across * step.x - _GAP)
                top += _HEADING
                first = max(int((scroll - top) // step.y), 0) * across
                last = max(math.ceil((scroll + height - top) / step.y), 0) * across
                for place, entry in enumerate(section.entries[first:last], first):
                    row, column = divmod(place, across)
                    imgui.set_cursor_pos(ImVec2(column * step.x, top + row * step.y))
                    self._card(ui, entry, card)
        if not self._matches:
            ui.text(f"No level matches “{shortened(self._query.strip(), 50)}”.", ui.theme.muted)
        if all(entry.source != self._cards.naming for entry in self._seen):
            self._cards.naming = None
        imgui.end_child()

    def _place_wanted(self, tops: list[float], across: int, step: ImVec2, height: float) -> float:
        """The top of the wanted section, or as far below as it takes to show the wanted level."""
        for section, top in zip(self._matches, tops, strict=False):
            sources = [entry.source for entry in section.entries]
            if self._wanted in sources:
                above = sources.index(self._wanted) // across * step.y
                return top + above * (_HEADING + above + step.y - _GAP > height)
            if self._wanted == section.group:
                return top
        return 0.0

    def _heading(self, ui: Widgets, section: Section, width: float) -> None:
        at = imgui.get_cursor_screen_pos()
        with ui.font(TEXT, bold=True):
            ui.text(": ".join(filter(None, (section.group, section.chapter))), ui.theme.accent)
        sources = [entry.source for entry in section.entries]
        if section.group == DELETED:
            imgui.same_line(0, _GAP)
            ui.text(f"A deleted save can be restored for {DAYS_DELETED} days.", ui.theme.muted)
        elif section.group == AUTOSAVES:
            imgui.same_line(0, _GAP)
            ui.text("Scenes that you changed and left. Save one to keep it.", ui.theme.muted)
        elif section.group != SAVES:
            self._write_tally(ui, section.group, sources, ImVec2(at.x + width, at.y + 2))
        elif not sources:
            imgui.dummy(ImVec2(0, 4))
            ui.text(
                "None yet. " + ui.tip("save", "Save a scene, and it shows here"), ui.theme.muted
            )

    def _card(self, ui: Widgets, entry: Entry, size: ImVec2) -> None:
        at, source = imgui.get_cursor_screen_pos(), ui.session.scene.source
        current = entry.source == source or entry.file == source
        self._seen.append(entry)
        if self._cards.draw(ui, entry, self.gallery.shown.get(entry, Shown()), size, current):
            self._hovered = entry
        for badge in self.badges:
            badge(ui, entry.source, ImVec2(at.x + size.x, at.y))

    def _footer(self, ui: Widgets, width: float) -> None:
        """What has just happened to a file, or else the words about the card under the pointer."""
        at, notice = imgui.get_cursor_screen_pos(), ui.session.notices.get(TOPIC)
        words, color = (self._hovered and self._about(self._hovered)) or _ADVICE, ui.theme.muted
        if notice:
            words = notice.text
            color = ui.theme.danger if notice.tone == "problem" else ui.theme.text
        choice = next((x for x in ("Undo", "Dismiss") if notice and x in notice.choices), None)
        with ui.font(SMALL - 1):
            room = width - 90 * bool(choice)
            used = min(imgui.calc_text_size(words[:500]).x, room)
            write(words, ImVec2(at.x, at.y + (2 if used == room else 9)), room, 2, color)
            imgui.set_cursor_screen_pos(ImVec2(at.x + used + _GAP * bool(choice), at.y + 2))
            if not choice:
                imgui.dummy(ImVec2(0, 0))
            elif ui.button(f"browser {choice.lower()}", choice):
                self._choose(choice)
