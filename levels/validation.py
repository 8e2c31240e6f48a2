"""From keys and values to a Level, with every mistake reported at once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, get_args

from ..components import Bodies, Name, Rules
from ..components.rules import Mode
from . import limits
from .building.checks import unfit_bodies
from .building.placing import place_bodies
from .errors import MOST_LISTED, LevelError, Mistake, is_blank
from .generators import names_in, read_entry
from .model.body import Body
from .model.keys import Names, Scope, fold, within
from .model.level import FORMAT, SAVE_KEYS, Level, means_si
from .model.source import Source, key_in, value_in
from .model.values import is_list, quantity

_AS_READ = "entities", "bodies", "watch", "numbering"
"""What a change does not read again, since a swarm may have a million names and numbers."""


def make_level(**settings: Any) -> Level:
    """A level from the keys of a file, given in Python. Raises LevelError with every mistake."""
    return validate(Source(document=settings), [])


def validate(source: Source, mistakes: list[Mistake]) -> Level:
    """Read `source.document`. Each part is read even if others fail, to find all that is wrong."""
    settings = dict(source.document)
    version = str(value_in(settings, "format"))
    if re.fullmatch(r"\d+(\.\d*)?", version) and float(version) > FORMAT:  # the rest may be fine
        newer = f"found {version}, but this gravbox reads format {FORMAT}; upgrade gravbox"
        raise source.error([Mistake(newer, ("format",))])
    written = settings.pop(key_in(settings, "bodies"), None)
    if key_in(settings, "bodies") is not None:
        again = key_in(settings, "bodies")
        mistakes.append(Mistake("repeats the key 'bodies'; keep one of them", (again,)))
        del settings[again]
    if not is_list(written):
        if not is_blank(written):
            mistakes.append(Mistake("give a list, with a dash before each body", ("bodies",)))
        written = []
    scope = Scope(
        _mode(settings),
        _is_si(settings),
        Names(name for entry in written for name in names_in(entry)),
        saved=all(value_in(settings, name) is not None for name in SAVE_KEYS),
    )
    level = _settings(settings, scope, mistakes)
    if source.path:
        mistakes += _overruled(level, {fold(name) for name in source.overrides})
    entries = _entries(written, scope, mistakes)
    if scope.mode:
        mistakes += _misplaced(level, entries)
    if mistakes:
        raise source.error(mistakes)
    level = level.model_copy(update={"bodies": tuple(entries)})
    level._source = source.outline()
    return level


def change(level: Level, settings: Mapping[str, Any], live: Bodies | None) -> Level:
    """What `Level.changed` does. The entries of `bodies` are shared, not read again."""
    replaced = {fold(name) for name in settings}
    kept = {name: value for name, value in level.given().items() if fold(name) not in replaced}
    mode = _mode({**kept, **settings})
    if "g" in replaced and "units" not in replaced and mode == "space":
        kept["units"] = "si" if level.si else "own"
    if "bodies" in replaced:
        twin = make_level(**kept, **settings)
        twin._source = Source(level.path, document=twin.source.document)
        return twin
    document = {name: value for name, value in kept.items() if name not in _AS_READ} | dict(
        settings
    )
    scope = Scope(mode, _is_si(document), Names(_names_of(level, live)))
    mistakes: list[Mistake] = []
    twin = _settings(document, scope, mistakes)
    if twin.mode != level.mode and not mistakes:
        for index, entry in enumerate(level.bodies):
            mistakes += within(("bodies", index), LevelError(entry.misfits(twin.mode)))
    if mistakes:
        raise Source(document=document).error(mistakes)
    twin = twin.model_copy(update={name: kept[name] for name in _AS_READ if name in kept})
    twin._source = level.source
    return twin


def _overruled(level: Level, overrides: set[str]) -> Iterator[Mistake]:
    """The settings of a file that another setting makes useless.

    A setting that is only left over is no mistake: one in a save, or the file's `accuracy` under
    `--set step=1`. A program is not checked, since it can lift the other setting with `configure`.
    """

    def is_asked_for(name: str, cause: str) -> bool:
        return name in overrides or not (level.is_save or cause in overrides)

    if "accuracy" in level.model_fields_set and level.step and is_asked_for("accuracy", "step"):
        yield Mistake(
            "does nothing with a fixed step; remove it, or set `step: auto`", ("accuracy",)
        )
    if not level.floor and level.borders and is_asked_for("floor", "borders"):
        yield Mistake("`borders` always include a floor; remove one of the two", ("floor",))


def pin_units(settings: Mapping[str, Any]) -> str | None:
    """The value of `units` that keeps a level's numbers meaning the same under another G."""
    if _mode(settings) == "earth":
        return None
    return "si" if _is_si(settings) else "own"


def _names_of(level: Level, live: Bodies | None) -> Iterator[str]:
    yield from (name for entry in level.bodies for name in names_in(entry))
    if live is not None:
        yield from live.column(Name)[live.has(Name)]


def _mode(settings: Mapping[str, Any]) -> Mode | None:
    written = value_in(settings, "mode")
    mode = Rules.mode if written is None else fold(written)
    return mode if mode in get_args(Mode) else None  # type: ignore


def _is_si(settings: Mapping[str, Any]) -> bool:
    if (units := fold(value_in(settings, "units"))) in ("si", "own"):
        return units == "si"
    with suppress(LevelError):
        return means_si(quantity("gravitation", 0).read(value_in(settings, "G"), Scope()))
    return True


def _settings(settings: dict[str, Any], scope: Scope, mistakes: list[Mistake]) -> Level:
    """The settings, less those that are wrong, whose mistakes are added to the list."""
    for _ in range(3):  # fields, then the checks between fields, then what is left
        try:
            return Level.read(settings, scope)
        except LevelError as error:
            mistakes += error.mistakes
            failed = {fold(mistake.place[0]) for mistake in error.mistakes if mistake.place}
            settings = {name: x for name, x in settings.items() if fold(name) not in failed}
    return Level.read({}, scope)


def _entries(written: Any, scope: Scope, mistakes: list[Mistake]) -> list[Any]:
    """The entries of `bodies`, with None for those whose mistakes are added to the list."""
    entries, total = [], 0
    for index, keys in enumerate(written):
        try:
            entries.append(entry := read_entry(keys, scope))
            total += 1 if isinstance(entry, Body) else entry.size()
        except LevelError as error:
            entries.append(None)
            mistakes += within(("bodies", index), error)
        if total > limits.BODIES:
            crowd = f"makes {total:,} bodies; the limit is {limits.BODIES:,}"
            mistakes.append(Mistake(crowd, ("bodies", index)))
        if total > limits.BODIES or len(mistakes) > 10 * MOST_LISTED:
            break
    return entries


def _misplaced(level: Level, entries: list[Any]) -> list[Mistake]:
    """What shows only once the single bodies are in place. Generators wait for `populate`."""
    indices = [index for index, entry in enumerate(entries) if isinstance(entry, Body)]
    bodies, found = place_bodies(level, [entries[index] for index in indices], saved=level.is_save)
    found += unfit_bodies(level, bodies, started="time" in level.model_fields_set)
    return [Mistake(m.message, ("bodies", indices[int(m.place[0])], *m.place[1:])) for m in found]
