"""What the browser lists, in which order, and what a search finds."""

import contextlib
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..storage.catalog import catalog
from ..storage.save_store import SaveStore

SAVES, AUTOSAVES, DELETED = OWN = "Your saves", "Autosaves", "Deleted"
MAX_AUTOSAVES = 12  # that are listed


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
    built_in: Path | None = None
    """For an autosave, the level that the scene was built in."""


@dataclass(frozen=True)
class Section:
    group: str
    chapter: str
    entries: list[Entry]


def sections(store: SaveStore) -> list[Section]:
    """The campaign by chapters, the saves and autosaves, the other groups, and deleted saves."""
    shipped: dict[tuple[str, str], list[Entry]] = {}
    for name, level in catalog().items():
        entry = Entry(name, level.path or Path(name), level.name, level.description, level.key)
        shipped.setdefault((level.group or "More", level.chapter), []).append(entry)
    campaign = {level.group for level in catalog().values() if level.chapter}
    listed = [Section(*heading, entries) for heading, entries in shipped.items()]
    deleted, autosaves = list(_entries(store.deleted())), _autosaves(store)
    return [
        *(section for section in listed if section.group in campaign),
        Section(SAVES, "", list(_entries(store.saved()))),
        *[Section(AUTOSAVES, "", autosaves)] * bool(autosaves),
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
        entry: (section.group in (AUTOSAVES, DELETED), not holds(entry.title))
        for section in listed
        for entry in section.entries
        if holds(entry.title, entry.file.stem, more(entry), section.group, section.chapter)
    }
    entries = sorted(ranks, key=ranks.__getitem__)
    return [Section(f"{len(entries)} found", "", entries)] if entries else []


def _entries(paths: list[Path]) -> Iterator[Entry]:
    for path in paths:
        with contextlib.suppress(OSError):  # another window has just moved it
            yield Entry(path, path, _title(path), changed=path.stat().st_mtime)


def _autosaves(store: SaveStore) -> list[Entry]:
    """The newest first. A level's older scenes never take the place of another's latest one."""
    titles = {level.path: level.name for level in catalog().values()}
    by_level = [
        [replace(each, title=titles.get(level) or _title(level), built_in=level) for each in kept]
        for level, paths in store.kept_scenes().items()
        if (kept := list(_entries(paths)))
    ]
    ranks = {each: (age, -each.changed) for kept in by_level for age, each in enumerate(kept)}
    return sorted(sorted(ranks, key=ranks.__getitem__)[:MAX_AUTOSAVES], key=lambda x: -x.changed)


def _title(path: Path) -> str:
    return path.stem.encode(errors="replace").decode()


def _plain(text: str) -> str:
    """Without case, accents and apostrophes."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return text.casefold().replace("'", "").replace("’", "")
