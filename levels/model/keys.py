"""The base of every mapping in a level: how its keys are matched, and which may stand together."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from ...components.rules import Mode
from .. import limits
from ..errors import LevelError, Mistake, Place, advice, nearest, shown

_SPELLINGS = {"colour": "color", "centre": "center", "disk": "disc", "barycentre": "barycenter"}
_MEANT = {
    "eccentricity": ("e",), "semi_major_axis": ("a",), "semimajor_axis": ("a",),
    "distance": ("a",), "radius": ("a", "distance", "size"), "height": ("altitude",),
    "perihelion": ("periapsis",), "perigee": ("periapsis",),
    "aphelion": ("apoapsis",), "apogee": ("apoapsis",),
    "parent": ("around",), "primary": ("around",), "center": ("around",),
    "diameter": ("radius",), "size": ("radius",), "weight": ("mass",), "speed": ("velocity",),
    "x": ("position",), "y": ("position",), "vx": ("velocity",), "vy": ("velocity",),
    "fixed": ("pinned",), "restitution": ("bounce",), "drag": ("drag_coefficient",),
    "air": ("fluid_density",), "air_density": ("fluid_density",),
    "air_resistance": ("fluid_density",), "dt": ("step",), "title": ("name",),
    "planets": ("bodies",), "objects": ("bodies",), "balls": ("bodies",), "walls": ("borders",),
}  # fmt: skip
"""Textbook words, and the keys that they may stand for. They are suggested, never assumed."""
_NOTE = "\0"
"""Starts a key whose value is a complaint. Pydantic reports it along with the fields' own."""
_ADVISED = 20
"""Looking for a near name reads every name, so only this many mistakes get a suggestion."""


def fold(key: Any) -> str:
    """One form for `Centre of mass` and `center_of_mass`."""
    word = re.sub(r"[\s-]+", "_", str(key).strip().lower())
    for spelling, usual in _SPELLINGS.items():
        word = word.replace(spelling, usual)
    return word


class Names:
    """The names by which a level's keys may refer to its bodies."""

    def __init__(self, names: Iterable[str], outer: Names | None = None) -> None:
        self._names, self._outer = names, outer
        self._loose: dict[str, str] | None = None
        self._missed = 0

    @cached_property
    def known(self) -> dict[str, None]:
        """Gathered on first use, since a swarm may have a million."""
        return dict.fromkeys(islice(self._names, limits.BODIES))

    def resolve(self, name: str) -> str:
        """The name as the body spells it. Raises LevelError if there is no such body."""
        if name in self.known:
            return name
        if self._outer:
            return self._outer.resolve(name)
        self._loose = self._loose or {_loosely(known): known for known in self.known}
        if _loosely(name) in self._loose:
            return self._loose[_loosely(name)]
        parts = [_loosely(part) for part in re.split(",| and ", name)]
        if len(parts) > 1 and all(part in self._loose for part in parts):
            listed = ", ".join(self._loose[part] for part in parts)
            raise LevelError(f"found {shown(name)}; give one name, or a list as [{listed}]")
        self._missed += 1
        remedy = advice(name, islice(self.known, 5000)) if self._missed <= _ADVISED else "name one"
        raise LevelError(f"no body is named {shown(name)}; {remedy}")


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


@dataclass
class Scope:
    """What a value's meaning depends on."""

    mode: Mode | None = None
    """None when the mode is itself a mistake."""
    si: bool = True
    names: Names = field(default_factory=lambda: Names(()))
    saved: bool = False
    """Whether the file is a save. A save may hold keys that have no effect at present."""


def key(default: Any, description: str, only: Mode | None = None, **options: Any) -> Any:
    """Declare a key: its default (`...` if it must be given), its help, and the mode it needs."""
    extra = {"mode": only} if only else None
    return Field(default, description=description, json_schema_extra=extra, **options)  # type: ignore


class Keys(BaseModel):
    """A mapping whose keys may come in any letter case. A key set to None takes its default."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    exclusive: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Sets of keys that cannot all be given together."""
    alternatives: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Sets of keys, of which at least one set must be given in full."""
    lacking: ClassVar[str] = "is missing"
    """How the message begins if none of the `alternatives` is given."""
    shorthand: ClassVar[str | None] = None
    """The key that a bare value stands for."""

    @classmethod
    def objections(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        """Keys that are wrong or missing in view of the others, and why. Values are unread."""
        for keys in cls.exclusive:
            if keys[-1] in given and all(name in given for name in keys):
                yield keys[-1], f"found with {' and '.join(keys[:-1])}; leave one of them out"
        if cls.alternatives and not any(given.keys() >= set(keys) for keys in cls.alternatives):
            choices = [" and ".join(keys) for keys in cls.alternatives]
            yield cls.alternatives[0][0], f"{cls.lacking}; give {', or '.join(choices)}"

    @classmethod
    def other_keys(cls) -> Iterable[str]:
        """Words that a misspelt key may have meant, besides the fields."""
        return ()

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, cls):
            return data
        spellings, modes = _key_tables(cls)
        if not isinstance(data, dict | Mapping):
            if cls.shorthand is None:
                example = ", ".join(f"{name}: ..." for name in list(spellings.values())[:2])
                raise ValueError(f"found {shown(data)}; give keys and values, as {{{example}}}")
            data = {cls.shorthand: data}
        scope: Scope = info.context or Scope()
        given, notes, meant = {}, {}, set()
        for written, value in data.items():
            name = spellings.get(written) or spellings.get(fold(written))
            if name is None:
                choices = [*dict.fromkeys(spellings.values()), *cls.other_keys()]
                likely = (word for word in _MEANT.get(fold(written), ()) if word in choices)
                word = next(likely, str(written))
                notes[str(written)] = _unknown(word, choices)
                meant.add(nearest(word, choices))
            elif name in given:
                notes[written] = f"repeats the key {name!r}; keep one of them"
            elif value is None:
                continue
            elif scope.mode and modes.get(name, scope.mode) != scope.mode:
                notes[written] = wrong_mode(scope.mode, modes[name])
            else:
                given[name] = value
        for name, complaint in cls.objections(given, scope):
            if name in given or not meant:  # a misspelt key is not also a missing one
                notes.setdefault(name, complaint)
        return given | {_NOTE + name: note for name, note in notes.items()} if notes else given

    @classmethod
    def read(cls, data: Any, scope: Scope) -> Self:
        """Validate. Raises LevelError with every mistake, placed relative to `data`."""
        try:
            return cls.model_validate(data, context=scope)
        except ValidationError as error:
            raise LevelError(mistakes_in(error)) from None

    def given(self) -> dict[str, Any]:
        """The keys that were set, with their values."""
        return {
            name: value for name, value in self.__dict__.items() if name in self.model_fields_set
        }

    def misfits(self, mode: Mode) -> list[Mistake]:
        """The keys that would do nothing in another mode."""
        modes = _key_tables(type(self))[1]
        return [
            Mistake(wrong_mode(mode, modes[name]), (name,))
            for name in self.given()
            if modes.get(name, mode) != mode
        ]


def wrong_mode(mode: Mode, needed: Mode) -> str:
    return f"does nothing in {mode} mode; remove it, or set `mode: {needed}`"


@cache
def _key_tables(model: type[Keys]) -> tuple[dict[str, str], dict[str, Mode]]:
    """The key that each folded spelling stands for, and the mode of keys that need one."""
    spellings, modes = {}, {}
    for name, info in model.model_fields.items():
        name = info.alias or name
        spellings[fold(name)] = name
        if isinstance(info.json_schema_extra, dict) and "mode" in info.json_schema_extra:
            modes[name] = info.json_schema_extra["mode"]
    return spellings, modes


def _unknown(written: str, choices: list[str]) -> str:
    if "\u00a0" in written:
        return "unknown key, with a no-break space in it; type an ordinary space"
    if ":" in written:
        return "unknown key; put a space after the colon"
    return f"unknown key; {advice(written, choices)}"


def mistakes_in(error: ValidationError) -> list[Mistake]:
    """Pydantic's findings, in our words."""
    mistakes = []
    for found in error.errors(include_url=False):
        place, cause = found["loc"], found.get("ctx", {}).get("error")
        if place and str(place[-1]).startswith(_NOTE):
            mistakes.append(Mistake(found["input"], (*place[:-1], str(place[-1])[1:])))
        elif isinstance(cause, LevelError):
            mistakes += within(place, cause)
        elif cause is not None:
            mistakes.append(Mistake(str(cause), place))
        elif found["type"] == "missing":
            mistakes.append(Mistake("is missing; add it", place))
        else:
            remedy = found["msg"].replace("Input should be", "give")
            mistakes.append(Mistake(f"found {shown(found['input'])}; {remedy}", place))
    return mistakes


def within(place: Place, error: LevelError) -> list[Mistake]:
    """An error's mistakes, as seen from further out."""
    return [Mistake(mistake.message, (*place, *mistake.place)) for mistake in error.mistakes]


def wrong(name: str, message: str) -> LevelError:
    """The error for one key."""
    return LevelError([Mistake(message, (name,))])
