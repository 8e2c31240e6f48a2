"""What the browser lists, in which order, and what a search finds."""

import contextlib
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..storage.catalog import catalog
from ..storage.save_store import SaveStore

SAVES, DELETED = "Your saves", "Deleted"


@dataclass(frozen=True)
class Entry:
    source: str | Path
    """A shipped level's name, or the path of a save."""
    file: Path
    title: str
    description: str = ""
    key: int | None = None
    changed: float = 0.0
    """When a save was last written. An edited save is another entry, and gets a new picture."""


@dataclass(frozen=True)
class Section:
    group: str
    chapter: str
    entries: list[Entry]


def sections(store: SaveStore) -> list[Section]:
    """The campaign by chapters, the player's saves, the other groups, and the deleted saves."""
    shipped: dict[tuple[str, str], list[Entry]] = {}
    for name, level in catalog().items():
        entry = Entry(name, level.path or Path(name), level.name, level.description, level.key)
        shipped.setdefault((level.group or "More", level.chapter), []).append(entry)
    campaign = {level.group for level in catalog().values() if level.chapter}
    listed = [Section(*heading, entries) for heading, entries in shipped.items()]
    deleted = list(_entries(store.deleted()))
    return [
        *(section for section in listed if section.group in campaign),
        Section(SAVES, "", list(_entries(store.saved()))),
        *(section for section in listed if section.group not in campaign),
        *[Section(DELETED, "", deleted)] * bool(deleted),
    ]


def found(listed: list[Section], query: str, more: Callable[[Entry], str]) -> list[Section]:
    """One section of the entries that have every word of the query, or all if there is no word.

    `more` gives further text about an entry. Those that have the words in their title come first.
    """
    if not (words := _plain(query).split()):
        return listed

    def holds(*texts: str) -> bool:
        text = _plain(" ".join(texts))
        return all(word in text for word in words)

    ranks = {
        entry: (section.group == DELETED, not holds(entry.title))
        for section in listed
        for entry in section.entries
        if holds(entry.title, entry.file.stem, more(entry), section.group, section.chapter)
    }
    entries = sorted(ranks, key=ranks.__getitem__)
    return [Section(f"{len(entries)} found", "", entries)] if entries else []


def _entries(paths: list[Path]) -> Iterator[Entry]:
    for path in paths:
        with contextlib.suppress(OSError):  # another window has just moved it
            title = path.stem.encode(errors="replace").decode()
            yield Entry(path, path, title, changed=path.stat().st_mtime)


def _plain(text: str) -> str:
    """Without case, accents and apostrophes."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return text.casefold().replace("'", "").replace("’", "")
