"""One card of the browser: a picture, a title, and a description or the buttons of a save."""

import math
from datetime import datetime
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from ....systems.drawing.theme import Rgba, faded
from ..model.notices import Notice
from ..model.session import Session
from ..storage.organizing import TOPIC, delete_save, rename_save, restore_save
from ..ui.style import SMALL, TEXT, packed
from ..ui.widgets import Widgets
from .gallery import PIXELS, Shown
from .listing import Entry

_WORDS, _BUTTONS, _MARGIN = 68, 34, 10  # the heights under a picture and of a row of buttons


def card_size(width: float) -> ImVec2:
    return ImVec2(width, round(width * PIXELS[1] / PIXELS[0]) + _WORDS)


def open_entry(session: Session, entry: Entry) -> None:
    if session.store.is_deleted(entry.file):
        session.notices[TOPIC] = Notice(f"“{entry.title}” is deleted. Restore it to open it.")
    elif entry.built_in:
        session.navigator.resume(entry.built_in, entry.file)
    else:
        session.open(entry.source)


class Cards:
    def __init__(self) -> None:
        self.naming: Path | None = None
        """The save whose name is being typed."""
        self.changed = False
        """Whether a card has moved a file since this was last cleared."""
        self._draft, self._focus = "", False

    def start_naming(self, path: Path) -> None:
        self.naming, self._draft, self._focus = path, path.stem, True

    def draw(self, ui: Widgets, entry: Entry, shown: Shown, size: ImVec2, current: bool) -> bool:
        """Draw it at the cursor. Returns whether the pointer is on it."""
        at, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        end, under = ImVec2(at.x + size.x, at.y + size.y), at.y + size.y - _WORDS
        is_save = isinstance(entry.source, Path) and not entry.built_in
        naming = entry.source == self.naming
        imgui.push_id(ascii(entry.source).replace("#", "_"))
        height = size.y - (_WORDS if naming else _BUTTONS if is_save else 0)
        clicked = imgui.invisible_button("open", ImVec2(size.x, height))
        is_deleted = is_save and ui.session.store.is_deleted(entry.file)
        ui.describe(f"level {entry.source}")
        hovered = imgui.is_item_hovered()
        fill = faded(ui.theme.accent, 0.22) if hovered else ui.theme.control
        draw.add_rect_filled(at, end, packed(fill), 8)
        if shown.texture:
            texture = imgui.ImTextureRef(shown.texture.glo.value)  # type: ignore
            whole, top = (ImVec2(0, 0), ImVec2(1, 1)), imgui.ImDrawFlags_.round_top
            tint = packed((1, 1, 1, 0.5 if is_deleted else 1))
            draw.add_image_rounded(texture, at, ImVec2(end.x, under), *whole, tint, 8, top)
        elif shown.description:  # which says why there is none
            with ui.font(SMALL - 1):
                write(
                    shown.description, ImVec2(at.x + 20, at.y + 50), size.x - 40, 3, ui.theme.muted
                )
        edge = ui.theme.accent if current or hovered else faded(ui.theme.muted, 0.2)
        draw.add_rect(at, end, packed(edge), 8)
        left, room = at.x + _MARGIN, size.x - 2 * _MARGIN
        if not naming:
            with ui.font(TEXT, bold=True):
                title = f"{entry.key}  {entry.title}" if entry.key else entry.title
                title = (entry.built_in and shown.title) or title  # a mission has its own
                write(title, ImVec2(left, under + 8), room, 1, ui.theme.text)
        with ui.font(SMALL - 1):
            if is_save:
                imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(7, 4))
                self._controls(ui, entry, ImVec2(left, under), room, is_deleted)
                imgui.pop_style_var()
            elif entry.built_in:
                words = f"{_when(entry.changed)}, in {entry.title}"
                write(words, ImVec2(left, under + 30), room, 2, ui.theme.muted)
            else:
                write(entry.description, ImVec2(left, under + 30), room, 2, ui.theme.muted)
        imgui.pop_id()
        if clicked and not naming:
            open_entry(ui.session, entry)
        return hovered

    def _controls(self, ui: Widgets, entry: Entry, at: ImVec2, room: float, deleted: bool) -> None:
        session, path, row = ui.session, entry.file, at.y + _WORDS - _BUTTONS + 2
        if path == self.naming:
            self._name_field(ui, path, ImVec2(at.x, at.y + 6), room)
            words, labels = "Enter keeps it; Esc cancels", []
        elif deleted:
            days = math.ceil(session.store.days_left(path))
            words, labels = f"Kept for {days} day{'s' * (days != 1)}", ["Restore"]
        else:
            words, labels = _when(entry.changed), ["Delete", "Rename"]
        for label in labels:
            room -= imgui.calc_text_size(label).x + 14
            imgui.set_cursor_screen_pos(ImVec2(at.x + room, row))
            room -= 4
            if not ui.button(f"{label.lower()} {entry.title}", label):
                continue
            if label == "Rename":
                self.start_naming(path)
            elif imgui.get_io().mouse_clicked_last_count[0] < 2:  # another card is there by then
                (restore_save if deleted else delete_save)(session, path)
                self.changed = True
        write(words, ImVec2(at.x, row + 4), room, 1, ui.theme.muted)

    def _name_field(self, ui: Widgets, path: Path, at: ImVec2, width: float) -> None:
        """Enter, or a click elsewhere, takes the name. One that is refused stays to be mended."""
        imgui.set_cursor_screen_pos(at)
        imgui.set_next_item_width(width)
        if self._focus and not imgui.is_window_appearing():  # imgui would scroll a new window
            imgui.set_keyboard_focus_here()
            self._focus = False
        draft = self._draft.encode(errors="replace").decode()
        _, self._draft = imgui.input_text("###name", draft, imgui.InputTextFlags_.auto_select_all)
        ui.describe("save name")
        if not imgui.is_item_deactivated():
            return
        if imgui.is_key_pressed(imgui.Key.escape) or self._draft.strip() == path.stem:
            ui.session.notices.pop(TOPIC, None)
            self.naming = None
        elif rename_save(ui.session, path, self._draft):
            self.naming, self.changed = None, True
        elif imgui.is_mouse_down(0):
            self.naming = None
        else:
            self._focus = True


def _when(changed: float) -> str:
    try:
        then, now = datetime.fromtimestamp(changed), datetime.now()
    except (OSError, ValueError, OverflowError):
        return ""
    if then.date() == now.date():
        return f"{then:%H:%M}"
    return f"{then.day} {then:%b}" if then.year == now.year else str(then.year)


def write(words: str, at: ImVec2, width: float, lines: int, color: Rgba) -> None:
    """Write text, cut to so many lines: at a word, unless there is only one line."""
    size = imgui.get_font_size()
    words = " ".join(words[: 1000 * lines].split())[: int(lines * width / 5)]
    while len(words) > 2 and imgui.calc_text_size(words, wrap_width=width).y > (lines + 0.5) * size:
        words = (lines > 1 and words.rpartition(" ")[0]) or words[:-2]
        words = words.rstrip(" ,.;:") + "…"
    box = imgui.ImVec4(at.x, at.y, at.x + width, at.y + lines * size + 2)
    imgui.get_window_draw_list().add_text(
        imgui.get_font(), size, at, packed(color), words, width, box
    )
