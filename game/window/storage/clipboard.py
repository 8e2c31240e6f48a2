"""Copying a level to the clipboard, and opening one that is pasted."""

import sys
from typing import Any

from ....levels import LevelError, limits
from ....levels.files.loader import load_text
from ....levels.files.pasted import level_in_text
from ....levels.model.source import Source
from ..controls.bindings import Binding
from ..model.notices import Notice
from ..model.session import Clipboard, Session
from .files import reporting_omissions
from .save_store import SAVE_ERRORS
from .shared_text import shared_text

_LIMIT = f"the limit of {limits.CLIPBOARD_BYTES >> 20} MiB for the clipboard"


class SystemClipboard(Clipboard):
    def __init__(self, window: Any) -> None:
        self._window = window

    @property
    def text(self) -> str:
        try:
            return self._window.get_clipboard_text() or ""
        except UnicodeDecodeError:
            return ""

    @text.setter
    def text(self, text: str) -> None:  # type: ignore
        if sys.platform == "linux":
            # On X11, pyglet hands other programs as many bytes as the text has characters. So it
            # drops these line ends, and not the end of a text that has letters outside ASCII.
            text += "\n" * (len(text.encode()) - len(text))
        self._window.set_clipboard_text(text)


def add_copy_and_paste(session: Session) -> None:
    table = session.bindings
    table["copy level"] = Binding("ctrl+shift+c", "Copy the level as text", copy_level, "File")
    if session.navigator.browse:
        table["paste level"] = Binding("", "Open a pasted level", paste_level, "File")


def copy_level(session: Session) -> None:
    try:
        with reporting_omissions(session):
            text = shared_text(session)
        if len(text.encode()) > limits.CLIPBOARD_BYTES:
            raise LevelError(f"it is over {_LIMIT}; share it as a picture")
    except SAVE_ERRORS as error:
        session.notices.problem("file", f"The level could not be copied: {error}")
    else:
        session.clipboard.text = text
        session.notices["file"] = Notice("Copied the level. Whoever pastes it here can play it.")


def holds_level(session: Session) -> bool:
    return level_in_text(session.clipboard.text[: limits.CLIPBOARD_BYTES]) is not None


def paste_level(session: Session) -> None:
    """Store the clipboard's level among the saves, and open it. Or else say why, and stay."""
    try:
        pasted = session.clipboard.text
        if len(pasted.encode(errors="replace")) > limits.CLIPBOARD_BYTES:
            raise LevelError(f"This text is over {_LIMIT}; ask for a picture or a file.")
        if (text := level_in_text(pasted.encode(errors="replace").decode())) is None:
            words = "The clipboard holds no level. Copy all of a level's text, with its “bodies:”, "
            words += "or drop its file or picture on the window."
            session.notices["file"] = Notice(words, "problem", 10)
            return
        level = load_text(text.encode(), Source(label="pasted text"))  # with no folder to read in
    except LevelError as error:
        session.notices.problem("file", str(error))
        return
    try:
        path = session.store.receive(text, level.name or "pasted")
    except SAVE_ERRORS as error:
        session.notices.problem("file", f"The pasted level could not be stored: {error}")
    else:
        session.notices["pasted"] = Notice(f"The pasted level is among your saves, as {path}")
        session.open(path)
