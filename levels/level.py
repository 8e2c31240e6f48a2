"""The `Level` class, and how a document of keys and values is checked to make one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from ..components import Bodies, Name, Rules
from ..components.environment import ENVIRONMENTS
from ..components.part_checks import MAX_SHAPES
from ..components.rules import Mode, means_si
from . import limits
from .building.checks import body_mistakes, too_many_bodies, too_many_shapes
from .building.placing import place_bodies
from .errors import (
    MAX_LISTED_MISTAKES,
    LevelError,
    Mistake,
    describe_value,
    is_blank,
    prefix_mistakes,
    renumbered,
)
from .generators import count_bodies, names_in, read_entry
from .model.body import Body
from .model.keys import Names, Scope, normalize_key
from .model.parts import PART_LISTS, named_parts
from .model.settings import FORMAT, SAVE_KEYS, Settings
from .model.source import Source, key_in, value_in
from .model.values import is_list, quantity

_NOT_REREAD = "entities", "bodies", "watch", "numbering"
"""Keys that `Level.changed` copies unchecked, since a swarm may have a million names."""
_LONG_LISTS = "obstacles", "ground", *PART_LISTS
"""It copies these too, unless the mode changes, so that a drag among many parts stays quick."""


class Level(Settings):
    """The keys at the top of a file. All are optional."""

    def changed(self, live: Bodies | None = None, /, **settings: Any) -> Level:
        """A checked copy with other settings. None puts a setting back to its default.

        The settings may name the level's own bodies, and those of the table `live`.
        """
        return _changed(self, settings, live)


def make_level(**settings: Any) -> Level:
    """Make a level from the keys that a file would have. Raises LevelError with every mistake."""
    return validate(Source(document=settings, folder=Path()), [])


def validate(source: Source, mistakes: list[Mistake], changed: set[str] | None = None) -> Level:
    """Make a level from `source.document`.

    Each part is read even if another fails. Raises LevelError with all the mistakes, including the
    `mistakes` that the caller has found already. If the document is an earlier level's with
    some new settings, `changed` names those.
    """
    settings = dict(source.document)
    version = str(value_in(settings, "format"))
    if re.fullmatch(r"\d+(\.\d*)?", version) and float(version) > FORMAT:
        # Stop here, since its keys may be right in that format.
        newer = f"found {version}, but this gravbox reads format {FORMAT}; upgrade gravbox"
        raise source.error([Mistake(newer, ("format",))])
    written = settings.pop(key_in(settings, "bodies"), None)
    if key_in(settings, "bodies") is not None:
        again = key_in(settings, "bodies")
        mistakes.append(Mistake("repeats the key 'bodies'; keep one of them", (again,)))
        del settings[again]
    if not is_list(written):
        if not is_blank(written):
            remedy = "give a list, with a dash and a space before each body"
            mistakes.append(Mistake(f"found {describe_value(written)}; {remedy}", ("bodies",)))
        written = []
    scope = Scope(
        _mode(settings),
        _is_si(settings),
        saved=all(value_in(settings, name) is not None for name in SAVE_KEYS),
        parts=_part_names(settings),
        folder=source.folder,
        homes=_homes() if source.text else {},
    )
    scope.names = Names(name for entry in written for name in names_in(entry, scope))
    level = _settings(settings, scope, mistakes)
    new = {normalize_key(name) for name in source.overrides} if changed is None else changed
    mistakes += _overruled_settings(level, new, is_old=level.is_save or changed is not None)
    entries = _entries(written, scope, mistakes)
    if scope.mode:
        mistakes += _placement_mistakes(level, entries)
    if mistakes:
        raise source.error(mistakes)
    level = level.model_copy(update={"bodies": tuple(entries)})
    level._source = replace(source.outline(), tables=tuple(scope.tables))
    return level


@cache
def _homes() -> dict[str, str]:
    """For `Scope.homes`. In a file, a wrong indent is the likely cause of a misplaced key."""
    of_body, of_level = (set(map(normalize_key, model.model_fields)) for model in (Body, Level))
    in_body = "it is a key of a body, so line it up with that body's other keys, under `bodies`"
    at_top = "it is a setting of the whole level, so move it to the left margin"
    return dict.fromkeys(of_body - of_level, in_body) | dict.fromkeys(of_level - of_body, at_top)


def _changed(level: Level, settings: Mapping[str, Any], live: Bodies | None) -> Level:
    """Implements `Level.changed`. The copy shares the entries of `bodies` with the original."""
    replaced = {normalize_key(name) for name in settings}
    kept = {
        name: value for name, value in level.given().items() if normalize_key(name) not in replaced
    }
    mode = _mode({**kept, **settings})
    if "g" in replaced and "units" not in replaced and mode and ENVIRONMENTS[mode].has_orbits:
        kept["units"] = "si" if level.si else "own"
    if "bodies" in replaced:
        copied = validate(Source(document=kept | dict(settings), folder=Path()), [], replaced)
        copied._source = Source(level.path, document=copied.source.document)
        return copied
    unread = _NOT_REREAD + _LONG_LISTS * (mode == level.mode)
    document = {name: value for name, value in kept.items() if name not in unread} | dict(settings)
    scope = Scope(mode, _is_si(document), Names(_names_of(level, live)))
    if key_in(document, "sliders") is not None:  # only they refer to parts
        scope.parts = _part_names({**kept, **settings}, live)
    mistakes: list[Mistake] = []
    copied = _settings(document, scope, mistakes)
    mistakes += _overruled_settings(copied, replaced, is_old=True)
    if copied.mode != level.mode and not mistakes:
        for index, entry in enumerate(level.bodies):
            mistakes += prefix_mistakes(
                ("bodies", index), LevelError(entry.mode_mistakes(copied.mode))
            )
    if mistakes:
        raise Source(document=document).error(mistakes)
    copied = copied.model_copy(update={name: kept[name] for name in unread if name in kept})
    copied._source = level.source
    return copied


def left_over_settings(level: Level) -> list[str]:
    """The settings that do nothing beside another one. A new file may not give them."""
    return [str(each.place[0]) for each in _overruled_settings(level, set(), is_old=False)]


def _overruled_settings(level: Level, new: set[str], is_old: bool) -> Iterator[Mistake]:
    """The settings that another setting makes useless.

    Those that are `new` were given over the others. A setting that is only left over is no mistake:
    one in a level that `is_old`, such as a save, or a file's `accuracy` under `--set step=1`.
    """

    def is_asked_for(name: str, cause: str) -> bool:
        return name in new or not (is_old or cause in new)

    if "accuracy" in level.model_fields_set and level.step and is_asked_for("accuracy", "step"):
        yield Mistake(
            "does nothing with a fixed step; remove it, or set `step: auto`", ("accuracy",)
        )
    if not level.floor and level.borders and is_asked_for("floor", "borders"):
        yield Mistake("`borders` always include a floor; remove one of the two", ("floor",))


def units_of_document(settings: Mapping[str, Any]) -> str | None:
    """The value of `units` that a document implies. Setting it lets G change without the units."""
    if (mode := _mode(settings)) and not ENVIRONMENTS[mode].has_orbits:
        return None  # such a level has no G, and is always in SI
    return "si" if _is_si(settings) else "own"


def _names_of(level: Level, live: Bodies | None) -> Iterator[str]:
    """The names of the level's bodies, and of those in the table `live`."""
    yield from (name for entry in level.bodies for name in names_in(entry))
    if live is not None:
        yield from live.column(Name)[live.has(Name)]


def _part_names(settings: Mapping[str, Any], live: Bodies | None = None) -> tuple[str, ...]:
    """The names of the parts in unchecked settings, and of those in the table `live`."""
    names = [name for name, _ in named_parts(settings)]
    names += [] if live is None else [part.name for part in live.parts.values()]
    return tuple(filter(None, names))


def _mode(settings: Mapping[str, Any]) -> Mode | None:
    """The mode that unchecked settings ask for, or None if that value is a mistake."""
    written = value_in(settings, "mode")
    mode = Rules.mode if written is None else normalize_key(written)
    return mode if mode in get_args(Mode) else None  # type: ignore


def _is_si(settings: Mapping[str, Any]) -> bool:
    """Whether unchecked settings are in SI. This must be known before any quantity is read."""
    if (units := normalize_key(value_in(settings, "units"))) in ("si", "own"):
        return units == "si"
    if (mode := _mode(settings)) and not ENVIRONMENTS[mode].has_orbits:
        return True  # a G is a mistake there, which must not cause more
    with suppress(LevelError):
        return means_si(quantity("gravitation", 0).read(value_in(settings, "G"), Scope()))
    return True


def _settings(settings: dict[str, Any], scope: Scope, mistakes: list[Mistake]) -> Level:
    """Read the settings. Those with mistakes are left out, and added to `mistakes`."""
    for _ in range(3):  # the fields may fail, then the checks between them; the rest then passes
        try:
            return Level.read(settings, scope)
        except LevelError as error:
            mistakes += error.mistakes
            failed = {
                normalize_key(mistake.place[0]) for mistake in error.mistakes if mistake.place
            }
            settings = {
                name: x for name, x in settings.items() if normalize_key(name) not in failed
            }
    return Level.read({}, scope)


def _entries(written: Any, scope: Scope, mistakes: list[Mistake]) -> list[Any]:
    """Read the entries of `bodies`. One with mistakes gives None, and is added to `mistakes`."""
    entries, total, shaped = [], 0, 0
    for index, keys in enumerate(written):
        try:
            entries.append(entry := read_entry(keys, scope))
            total += count_bodies(entry)
            shaped += count_bodies(entry) if getattr(entry, "shape", None) else 0
        except LevelError as error:
            entries.append(None)
            mistakes += prefix_mistakes(("bodies", index), error)
        if total > limits.BODIES:
            mistakes.append(Mistake(too_many_bodies(total), ("bodies", index)))
        elif shaped > MAX_SHAPES:
            mistakes.append(Mistake(too_many_shapes(shaped), ("bodies", index)))
        if total > limits.BODIES or shaped > MAX_SHAPES or len(mistakes) > 10 * MAX_LISTED_MISTAKES:
            break
    return entries


def _placement_mistakes(level: Level, entries: list[Any]) -> list[Mistake]:
    """Place the single bodies on trial, to find mistakes such as an impossible orbit.

    Generators may be slow, so they do not run until `populate`.
    """
    indices = [index for index, entry in enumerate(entries) if isinstance(entry, Body)]
    bodies, found = place_bodies(level, [entries[index] for index in indices], saved=level.is_save)
    found += body_mistakes(level, bodies, started="time" in level.model_fields_set)
    return prefix_mistakes(("bodies",), LevelError(renumbered(found, indices)))
