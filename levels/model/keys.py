"""`KeyModel`, the base class of every mapping in a level, and how keys and names are matched."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from ...components.environment import ENVIRONMENTS, Environment
from ...components.rules import Mode
from .. import limits
from ..errors import (
    LevelError,
    Mistake,
    describe_value,
    is_blank,
    key_error,
    prefix_mistakes,
    suggestion,
    under_key,
)
from .unknown_keys import explain_unknown_key, synonym_among

M = TypeVar("M", bound="KeyModel")
_SPELLINGS = {"colour": "color", "centre": "center", "disk": "disc"}
_MESSAGE_PREFIX = "\0"
"""Marks a made-up key whose value is an error message.

A pydantic validator that raises would hide the mistakes in the fields. An unknown key does not, so
messages about keys travel as unknown keys, and `mistakes_in` turns them back.
"""
_MAX_SUGGESTIONS = 20
"""Only this many misspelt names get a suggestion, since each search reads every name."""


def normalize_key(key: Any) -> str:
    """The form in which keys are compared, so that `Centre of mass` matches `center_of_mass`."""
    word = re.sub(r"[\s-]+", "_", str(key).strip().lower())
    for spelling, usual in _SPELLINGS.items():
        word = word.replace(spelling, usual)
    return word


class Names:
    """The names by which a level's keys may refer to its bodies."""

    def __init__(
        self, names: Iterable[str], outer: Names | None = None, noun: str = "body"
    ) -> None:
        self._names, self._outer, self._noun = names, outer, noun
        self._loose: dict[str, str] | None = None
        self._missed = 0

    @cached_property
    def known(self) -> dict[str, None]:
        """All the names. They are listed on first use, since a swarm may have a million."""
        return dict.fromkeys(islice(self._names, limits.BODIES))

    def resolve(self, name: str) -> str:
        """The name as the body spells it. Raises LevelError if there is no such body."""
        if name in self.known:
            return name
        if self._outer:
            return self._outer.resolve(name)
        self._loose = self._loose or {normalize_name(known): known for known in self.known}
        if normalize_name(name) in self._loose:
            return self._loose[normalize_name(name)]
        parts = [normalize_name(part) for part in re.split(",| and ", name)]
        if len(parts) > 1 and all(part in self._loose for part in parts):
            listed = ", ".join(self._loose[part] for part in parts)
            raise LevelError(
                f"found {describe_value(name)}; give one name, or a list as [{listed}]"
            )
        self._missed += 1
        remedy = (
            suggestion(name, islice(self.known, 5000))
            if self._missed <= _MAX_SUGGESTIONS
            else "name one"
        )
        raise LevelError(f"no {self._noun} is named {describe_value(name)}; {remedy}")


def normalize_name(name: str) -> str:
    """The form in which the names of bodies are compared."""
    return unicodedata.normalize("NFC", name).casefold().strip()


@dataclass
class Scope:
    """What must be known about the whole level in order to read one value."""

    mode: Mode | None = None
    """None if the level's `mode` is itself a mistake."""
    si: bool = True
    names: Names = field(default_factory=lambda: Names(()))
    saved: bool = False
    """Whether the file is a save. A save may hold keys that have no effect at present."""
    parts: tuple[str, ...] = ()
    """The names of the joints, emitters and drains."""
    folder: Path | None = None
    """The folder in or below which tables and pictures may be read. With None, none may."""
    tables: dict[Path, Any] = field(default_factory=dict)
    """What each of those files held, or its LevelError, so that it is read only once."""
    homes: Mapping[str, str] = field(default_factory=dict)
    """Where each key of a level or a body belongs, as advice for one that stands elsewhere."""
    pictures: dict[Path, int] = field(default_factory=dict)
    """The number of pixels in each sprite's file."""

    @property
    def environment(self) -> Environment | None:
        """What kind of world the mode is; None if the level's `mode` is itself a mistake."""
        return ENVIRONMENTS[self.mode] if self.mode else None


def key(default: Any, description: str, only: Mode | None = None, **options: Any) -> Any:
    """Declare a key with its default (`...` if required), its help, and the mode that it needs."""
    extra = {"mode": only} if only else None
    return Field(default, description=description, json_schema_extra=extra, **options)  # type: ignore


class KeyModel(BaseModel):
    """A mapping whose keys may come in any letter case. A key set to None takes its default."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    exclusive: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Sets of keys that cannot all be given together."""
    alternatives: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Sets of keys, of which at least one set must be given in full."""
    missing_message: ClassVar[str] = "is missing"
    """How the message begins if none of the `alternatives` is given."""
    shorthand: ClassVar[str | None] = None
    """The key that is meant if a single value is given in place of the mapping."""

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        """Yield a key and a message for each key that conflicts with another, or is missing.

        The values in `given` are not read yet.
        """
        for keys in cls.exclusive:
            if keys[-1] in given and all(name in given for name in keys):
                yield keys[-1], f"found with {' and '.join(keys[:-1])}; leave one of them out"
        if cls.alternatives and not _has_any(given, cls.alternatives):
            choices = [" and ".join(keys) for keys in cls.alternatives]
            yield cls.alternatives[0][0], f"{cls.missing_message}; give {', or '.join(choices)}"

    @classmethod
    def other_keys(cls) -> Iterable[str]:
        """More words to suggest for a misspelt key, besides the fields."""
        return ()

    @classmethod
    def _unknown_key_message(cls, written: str, beside: Iterable[Any], scope: Scope) -> str:
        word, present = normalize_key(written), set(map(normalize_key, beside))
        holders, home = _inner_keys(cls).get(word, []), scope.homes.get(word)
        likely = [name for name in holders if name in present]
        if likely or (holders and not home):
            home = "indent it under " + " or ".join(f"`{name}`" for name in likely or holders)
        choices = [*dict.fromkeys(_key_tables(cls)[0].values()), *cls.other_keys()]
        return explain_unknown_key(written, word, choices, home)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any, info: ValidationInfo) -> Any:
        """Rename the keys to their fields, and add a message for each that cannot be used."""
        if isinstance(data, cls):
            return data
        spellings, modes = _key_tables(cls)
        if not isinstance(data, dict | Mapping):
            if cls.shorthand is None:
                example = ", ".join(f"{name}: ..." for name in list(spellings.values())[:2])
                raise ValueError(
                    f"found {describe_value(data)}; give keys and values, as {{{example}}}"
                )
            data = {cls.shorthand: data}
        scope: Scope = info.context or Scope()
        given, notes, has_unknown_key = {}, {}, False
        for written, value in data.items():
            name = spellings.get(written) or spellings.get(normalize_key(written))
            if name is None:
                notes[str(written)] = cls._unknown_key_message(
                    str(written), islice(data, 100), scope
                )
                has_unknown_key = True
            elif name in given:
                notes[written] = f"repeats the key {name!r}; keep one of them"
            elif value is None:
                continue
            elif scope.mode and modes.get(name, scope.mode) != scope.mode:
                usable = [each for each, mode in modes.items() if mode == scope.mode]
                meant = synonym_among(normalize_key(name), usable)
                notes[written] = wrong_mode_message(scope.mode, modes[name], meant)
            else:
                given[name] = value
        for name, complaint in cls.check_keys(given, scope):
            if name in given or not has_unknown_key:  # a misspelt key is not also a missing one
                notes.setdefault(name, complaint)
        return (
            given | {_MESSAGE_PREFIX + name: note for name, note in notes.items()}
            if notes
            else given
        )

    @classmethod
    def read(cls, data: Any, scope: Scope) -> Self:
        """Make the model from `data`. Raises LevelError with every mistake in it."""
        try:
            return cls.model_validate(data, context=scope)
        except ValidationError as error:
            raise LevelError(mistakes_in(error)) from None

    def given(self) -> dict[str, Any]:
        """The keys that were set, with their values."""
        return {
            name: value for name, value in self.__dict__.items() if name in self.model_fields_set
        }

    def mode_mistakes(self, mode: Mode) -> list[Mistake]:
        """A mistake for each given key that would do nothing in `mode`."""
        modes = _key_tables(type(self))[1]
        return [
            Mistake(wrong_mode_message(mode, modes[name]), (name,))
            for name in self.given()
            if modes.get(name, mode) != mode
        ]


class OneOf(KeyModel):
    """An entry of a list that has one key, which names its kind. Each field is such a kind."""

    noun: ClassVar[str]
    """What a message calls such an entry."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        cls.alternatives = tuple((kind,) for kind in cls.model_fields)

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        for name in list(given)[1:]:
            yield name, f"found with {next(iter(given))}; put a dash before each {cls.noun}"

    @property
    def kind(self) -> str:
        return next(iter(self.model_fields_set))


def _has_any(given: dict[str, Any], alternatives: tuple[tuple[str, ...], ...]) -> bool:
    for keys in alternatives:  # noqa: SIM110 (a generator would slow down every body)
        if all(map(given.__contains__, keys)):
            return True
    return False


def read_single_key(entry: Mapping[Any, Any], name: Any, model: type[M], scope: Scope) -> M:
    """Read an entry of the form `name: {keys}`, such as a generator or a goal."""
    if len(entry) > 1:
        stray = next(other for other in entry if other != name)
        raise key_error(stray, f"stands beside {name!r}; indent it under that key")
    if scope.mode and (needed := getattr(model, "only", None)) and needed != scope.mode:
        raise key_error(name, wrong_mode_message(scope.mode, needed))
    with under_key(name):
        return model.read({} if is_blank(entry[name]) else entry[name], scope)


def wrong_mode_message(mode: Mode, needed: Mode, meant: str | None = None) -> str:
    """`meant` is a key of this mode that the author may have had in mind."""
    remedy = f"did you mean {meant!r}?" if meant else f"remove it, or set `mode: {needed}`"
    return f"does nothing in {mode} mode; {remedy}"


@cache
def _key_tables(model: type[KeyModel]) -> tuple[dict[str, str], dict[str, Mode]]:
    """Two tables: the key for each normalized spelling, and the mode of each key that has one."""
    spellings, modes = {}, {}
    for name, info in model.model_fields.items():
        name = info.alias or name
        spellings[normalize_key(name)] = name
        if isinstance(info.json_schema_extra, dict) and "mode" in info.json_schema_extra:
            modes[name] = info.json_schema_extra["mode"]
    return spellings, modes


@cache
def _inner_keys(model: type[KeyModel]) -> dict[str, list[str]]:
    """For each key of a mapping inside this model: the model's own keys that may hold it."""
    holders: dict[str, list[str]] = {}
    for name, info in model.model_fields.items():
        for inner in (info.annotation, *get_args(info.annotation)):
            if isinstance(inner, type) and issubclass(inner, KeyModel):
                for spelling in _key_tables(inner)[0]:
                    holders.setdefault(spelling, []).append(info.alias or name)
    return holders


def mistakes_in(error: ValidationError) -> list[Mistake]:
    """Convert pydantic's errors into mistakes."""
    mistakes = []
    for found in error.errors(include_url=False):
        place, cause = found["loc"], found.get("ctx", {}).get("error")
        if place and str(place[-1]).startswith(_MESSAGE_PREFIX):
            mistakes.append(Mistake(found["input"], (*place[:-1], str(place[-1])[1:])))
        elif isinstance(cause, LevelError):
            mistakes += prefix_mistakes(place, cause)
        elif cause is not None:
            mistakes.append(Mistake(str(cause), place))
        elif found["type"] == "missing":
            mistakes.append(Mistake("is missing; add it", place))
        else:
            remedy = found["msg"].replace("Input should be", "give")
            mistakes.append(Mistake(f"found {describe_value(found['input'])}; {remedy}", place))
    return mistakes
