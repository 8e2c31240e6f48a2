"""The level browser: groups on the left, and a card with a picture for each level."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from arcade.gl import Framebuffer
from imgui_bundle import ImVec2, imgui

from ....systems.drawing.theme import Theme, faded
from ....systems.rendering import RenderSystem
from ...modes import MODES
from ..storage.catalog import catalog
from ..storage.save_store import shipped_name
from ..ui.menus import large_modal
from ..ui.style import SMALL, TEXT, packed
from ..ui.widgets import Widgets, shortened
from .menu_view import MenuView
from .sandbox_view import SandboxView
from .thumbnails import ThumbnailLoader, ThumbnailScene

MAX_SAVES = 24
PIXELS = 480, 270
_CHAPTER = ": "  # in a heading, between a group and one of its chapters
_GROUPS, _CARD, _WORDS, _GAP = 176, 230, 104, 12  # widths, the height under a picture, the gap


@dataclass(frozen=True)
class Entry:
    source: str | Path
    title: str
    description: str
    key: int | None = None


class BrowserView(MenuView):
    def __init__(self, sandbox: SandboxView) -> None:
        super().__init__(sandbox)
        self.badges: list[Callable[[Widgets, str | Path, ImVec2], object]] = []
        """Each may draw on a level's picture, given its name or path and the top right corner."""
        self._opens_on = ""
        """The group to show on opening, in place of the one that holds the scene."""
        self._ctx, self._loader = self.window.ctx, ThumbnailLoader()
        self._thumbnail_renderer: RenderSystem | None = None
        self.pictures: dict[str | Path, Framebuffer | None] = {}
        self._descriptions: dict[str | Path, str] = {}
        self._theme: Theme | None = None
        self._groups: dict[str, list[Entry]] = {}
        self._seen: list[Entry] = []
        self._group, self._wanted = "", ""
        self._cut = ""
        """The description of the card under the pointer, if that card has no room for all of it."""

    def on_show_view(self) -> None:
        super().on_show_view()
        self._groups = {}  # they are listed afresh in the next frame, as there may be new saves

    def open_group(self, group: str) -> None:
        """Open the browser on a group of levels."""
        self.open()
        self._opens_on = group

    def draw_interface(self, ui: Widgets) -> None:
        here = shipped_name(ui.session.scene.source), ui.session.scene.source
        if not self._groups:
            self._list_levels(ui, here)
        self._render_next_picture(ui.theme)
        width, height = min(ui.size[0] - 80, 1200), min(ui.size[1] - 120, 620)
        with large_modal(ui, "Levels"):
            imgui.begin_child("groups", ImVec2(_GROUPS, height))
            self._tabs(ui)
            imgui.end_child()
            imgui.same_line(0, 20)
            self._page(ui, width - _GROUPS - 20, height, here)

    def _page(self, ui: Widgets, width: float, height: float, here: tuple[object, ...]) -> None:
        """All the groups, one under another."""
        room = width - 2 * imgui.get_style().scrollbar_size + _GAP
        across = max(int(room // (_CARD + _GAP)), 1)
        card = ImVec2(room // across - _GAP, 0)
        card.y = round(card.x * PIXELS[1] / PIXELS[0]) + _WORDS
        heights = [
            TEXT + _GAP + math.ceil(len(entries) / across) * (card.y + _GAP)
            for entries in self._groups.values()
        ]
        tops = dict(zip(self._groups, accumulate(heights, initial=0.0), strict=False))
        # With room under the last group, each of them can come to the top.
        imgui.set_next_window_content_size(ImVec2(0, sum(heights[:-1]) + max(heights[-1], height)))
        if self._wanted:
            imgui.set_next_window_scroll(ImVec2(0, tops[self._wanted]))
        imgui.begin_child("cards", ImVec2(width, height))
        self._wanted, self._seen = "", []
        imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(_GAP, _GAP))
        for group, entries in self._groups.items():
            if tops[group] <= imgui.get_scroll_y() + card.y / 2:
                self._group = group
            with ui.font(TEXT, bold=True):
                ui.text(group, ui.theme.accent)
            for place, entry in enumerate(entries):
                if place % across:
                    imgui.same_line()
                if imgui.is_rect_visible(card):
                    self._seen.append(entry)
                    self._card(ui, entry, card, entry.source in here)
                else:
                    imgui.dummy(card)
        imgui.pop_style_var()
        imgui.end_child()

    def _list_levels(self, ui: Widgets, here: tuple[object, ...]) -> None:
        self._groups = {}
        for name, level in catalog().items():
            entry = Entry(name, level.name, level.description, level.key)
            heading = _CHAPTER.join(filter(None, (level.group or "More", level.chapter)))
            self._groups.setdefault(heading, []).append(entry)
        for path in ui.session.store.saved()[:MAX_SAVES]:
            self._groups.setdefault("Saved", []).append(Entry(path, path.stem, ""))
        holding = (g for g, each in self._groups.items() if any(e.source in here for e in each))
        headings = [*holding, *self._groups]
        self._wanted = next((x for x in headings if _group_of(x) == self._opens_on), headings[0])
        self._opens_on = ""

    def _tabs(self, ui: Widgets) -> None:
        imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
        for group, headings in groupby(self._groups, _group_of):
            current = group == _group_of(self._group)
            if ui.button(f"group {group}", shortened(group, 22), on=current, width=-1):
                self._wanted = next(headings)
        imgui.pop_style_var()
        imgui.dummy(ImVec2(0, 8))
        words = self._cut or "Drop a level's file on the window to open it."
        with ui.font(SMALL - 1):
            ui.text(shortened(words, 900), ui.theme.muted, imgui.get_content_region_avail().x)
        self._cut = ""

    def _card(self, ui: Widgets, entry: Entry, size: ImVec2, current: bool) -> None:
        at, width, tall = imgui.get_cursor_screen_pos(), size.x, size.y - _WORDS
        words = " ".join((entry.description or self._descriptions.get(entry.source, "")).split())
        if imgui.button(f"###{entry.source}", size):
            ui.session.open(entry.source)
        ui.describe(f"level {entry.source}")
        hovered = imgui.is_item_hovered()
        draw, end = imgui.get_window_draw_list(), ImVec2(at.x + width, at.y + tall)
        if picture := self.pictures.get(entry.source):
            texture = imgui.ImTextureRef(picture.color_attachments[0].glo.value)  # type: ignore
            flipped, top = (ImVec2(0, 1), ImVec2(1, 0)), imgui.ImDrawFlags_.round_top
            draw.add_image_rounded(texture, at, end, *flipped, packed((1, 1, 1, 1)), 8, top)
        edge = ui.theme.accent if current else faded(ui.theme.muted, 0.2)
        draw.add_rect(at, imgui.get_item_rect_max(), packed(edge), 8)
        for badge in self.badges:
            badge(ui, entry.source, ImVec2(end.x, at.y))
        with ui.font(TEXT, bold=True):
            title = f"{entry.key}  {entry.title}" if entry.key else entry.title
            _write(title, ImVec2(at.x + 10, end.y + 8), width - 20, 1, packed(ui.theme.text))
        with ui.font(SMALL - 1):
            corner = ImVec2(at.x + 10, end.y + 31)
            if _write(words, corner, width - 20, 4, packed(ui.theme.muted)) != words and hovered:
                self._cut = words

    def _render_next_picture(self, theme: Theme) -> None:
        """Draw at most one picture in a frame, of a card that is in view."""
        if theme is not self._theme:
            self._theme, self.pictures = theme, {}
        wanted = next((e.source for e in self._seen if e.source not in self.pictures), None)
        if wanted and (made := self._loader.next(wanted)):
            source, thumbnail = made
            self.pictures[source] = thumbnail and self._render(thumbnail, theme)
            self._descriptions[source] = thumbnail.description if thumbnail else ""

    def _render(self, thumbnail: ThumbnailScene, theme: Theme) -> Framebuffer:
        target = self._ctx.framebuffer(color_attachments=[self._ctx.texture(PIXELS)])
        renderer = self._thumbnail_renderer = self._thumbnail_renderer or RenderSystem(
            self._ctx, thumbnail.camera
        )
        renderer.world, renderer.camera = thumbnail.world, thumbnail.camera
        renderer.overlays, renderer.theme, renderer.target = thumbnail.overlays, theme, target
        renderer.hidden = MODES[thumbnail.world.rules.mode].hidden_layers
        renderer.process()
        return target


def _group_of(heading: str) -> str:
    return heading.partition(_CHAPTER)[0]


def _write(words: str, at: ImVec2, width: float, lines: int, color: int) -> str:
    """Write text, cut at a word to so many lines. Returns what it wrote."""
    words, size = words[: 60 * lines], imgui.get_font_size()
    while " " in words and imgui.calc_text_size(words, wrap_width=width).y > (lines + 0.5) * size:
        words = words.rpartition(" ")[0].rstrip(",.;:") + "…"
    box = imgui.ImVec4(at.x, at.y, at.x + width, at.y + lines * size + 2)
    imgui.get_window_draw_list().add_text(imgui.get_font(), size, at, color, words, width, box)
    return words
