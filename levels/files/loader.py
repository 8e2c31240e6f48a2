"""Find a level by name or path, apply overrides, and load it."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import LevelError, Mistake, closest_match, describe_value, suggestion
from ..garbage import gc_paused
from ..level import Level, units_of_document, validate
from ..model.keys import Names, normalize_key
from ..model.parts import named_parts
from ..model.source import Map, Seq, Source, key_in, value_in
from .contents import read_contents
from .pictures import kind_of_picture, level_in_picture
from .reader import read_yaml, read_yaml_value

SHIPPED = Path(__file__).parent.parent / "shipped"
_SUFFIXES = (".yaml", ".yml", ".txt")  # Windows Notepad adds .txt, and Explorer hides that


def _shipped_files() -> dict[str, Path]:
    return {path.stem: path for path in SHIPPED.rglob("*.yaml")}


def shipped() -> list[str]:
    """The names of the levels that come with gravbox."""
    return sorted(_shipped_files())


def locate(source: str | Path) -> Path:
    """The file for the name of a shipped level or for a path, which may leave out its `.yaml`."""
    files, name = _shipped_files(), os.fspath(source)
    if isinstance(source, str) and name in files:
        return files[name]
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    for candidate in (path, *(Path(f"{path}{suffix}") for suffix in _SUFFIXES)):
        if os.path.exists(candidate) and not candidate.is_dir():  # noqa: PTH110 (never raises)
            return candidate
    alike = {normalize_key(stem): file for stem, file in files.items()}
    if normalize_key(name) in alike:
        return alike[normalize_key(name)]
    beside = [str(file) for file in _glob(path.parent, "*.y*ml*")]
    match = closest_match(name, files) or closest_match(str(path), beside)
    remedy = f"did you mean {match!r}?" if match else "`gravbox levels` lists the shipped ones"
    found = "this is a folder" if os.path.isdir(path) else "no such file or shipped level"  # noqa: PTH112
    raise LevelError([Mistake(f"{found}; {remedy}", file=name)])


def _glob(folder: Path, pattern: str) -> list[Path]:
    return list(folder.glob(pattern)) if os.path.isdir(folder) else []  # noqa: PTH112


def load(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Level:
    """Load a shipped level, a file or a shared picture. Raises LevelError with every mistake.

    An override's key is a setting (`G`), a path to one (`camera.width`), or starts with the
    name of a body, a part, a system or a force (`Moon.mass`).
    Its value is written as in a file.
    """
    path = locate(source)
    folder = path.resolve().parent if path.is_file() else None  # a pipe has none
    origin = Source(path.absolute(), str(path), overrides=dict(overrides or {}), folder=folder)
    try:
        text = read_contents(path, limits.FILE_BYTES)
    except LevelError as error:
        raise origin.error(error.mistakes) from None
    if kind_of_picture(text):
        try:
            text = level_in_picture(text)
        except LevelError as error:  # which is on no line
            raise LevelError([Mistake(str(error), file=origin.label)]) from None
        origin = replace(origin, folder=None)  # it may lie among any downloads, so it reads none
    return load_text(text, origin)


@gc_paused()
def load_text(text: bytes, origin: Source) -> Level:
    """Load a level from its text. `origin` says where that is from. Raises LevelError."""
    path, overrides = origin.path, origin.overrides
    try:
        document, mistakes = read_yaml(text)
    except LevelError as error:
        raise origin.error(error.mistakes) from None
    if not isinstance(document, Map):
        found = f"found {describe_value(document)}; a level is keys and values, "
        found += "such as `bodies:` and a list"
        raise origin.error([Mistake(found, line=1)])
    document = overridden(document, overrides, mistakes)
    if path and not value_in(document, "name"):
        document[key_in(document, "name") or "name"] = path.stem.encode(errors="replace").decode()
    source = replace(origin, document=document, text=text)
    level = validate(source, mistakes)
    if level.is_save and overrides:
        _check_overrides_of_save(source)
    return level


def _check_overrides_of_save(source: Source) -> None:
    """A save may hold keys that do nothing, but an override must act as in any other level."""
    document = Map(source.document)
    document.lines = source.document.lines
    del document[key_in(document, "format")]  # without which it is no save
    try:
        validate(replace(source, document=document), [])
    except LevelError as error:
        if mistakes := source.in_overrides(error.mistakes):
            raise LevelError(mistakes) from None


def overridden(document: Map, overrides: Mapping[str, Any], mistakes: list[Mistake]) -> Map:
    """The document with the overrides in it. Those that fit nowhere are added to `mistakes`."""
    if any(normalize_key(name) == "g" for name in overrides):
        document = _with_value(document, ["units"], units_of_document(document), "--set G")
    for name, value in overrides.items():
        setting = f"--set {name}={value}"
        try:
            document = _with_value(
                document, _key_path(document, name), _override_value(value), setting
            )
        except LevelError as error:
            mistakes += [Mistake(mistake.message, file=setting) for mistake in error.mistakes]
    return document


def _override_value(text: Any) -> Any:
    """The value of an override. Text with brackets or quotes is read as YAML."""
    if not isinstance(text, str):
        return text
    if text.strip().startswith(("[", "{", '"', "'")) or text.strip() in ("null", "~"):
        return read_yaml_value(text)
    return text.strip()


def _key_path(document: Map, name: str) -> list[Any]:
    """The keys and indices that lead to what an override such as `Moon.mass` names."""
    first, *rest = name.strip().split(".")
    if rest and normalize_key(first) == "bodies":
        first, *rest = rest
    elif not rest or normalize_key(first) in map(normalize_key, Level.model_fields):
        return [first, *rest]
    entries = value_in(document, "bodies")
    entries = entries if isinstance(entries, list) else []
    labels = [value_in(entry, "name") or _only_key(entry) for entry in entries]
    labels = [label if isinstance(label, str) else "" for label in labels]
    if first not in labels and first.isdecimal() and 1 <= int(first) <= len(entries):
        return ["bodies", int(first) - 1, *rest]
    try:
        index = labels.index(Names(filter(None, labels)).resolve(first))
    except LevelError:
        parts = dict(named_parts(document)) | _registered_names(document)
        with suppress(LevelError):
            return [*parts[Names(parts).resolve(first)], *rest]
        choices = [*filter(None, labels), *parts, *Level.model_fields]
        raise LevelError(
            f"no setting or body is named {first!r}; {suggestion(first, choices)}"
        ) from None
    generator = [labels[index]] if _only_key(entries[index]) == labels[index] else []
    return ["bodies", index, *generator, *rest]


def _registered_names(document: Map) -> dict[str, Any]:
    """For each name in the lists `systems` and `added_forces`, the path to its fields."""
    paths = {}
    for heading in ("systems", "added_forces"):
        entries = value_in(document, heading)
        for index, entry in enumerate(entries if isinstance(entries, Seq) else ()):
            for name in entry if isinstance(entry, Map) else [str(entry)]:
                paths.setdefault(name, (heading, index, name))
    return paths


def _only_key(entry: Any) -> str | None:
    """The key of an entry that has just one, which is the kind of a generator."""
    return next(iter(entry)) if isinstance(entry, dict) and len(entry) == 1 else None


def _with_value(node: Any, steps: list[Any], value: Any, setting: str) -> Any:
    """A copy of `node` in which the value at `steps` is replaced.

    Only the mappings on the way are copied, so a YAML alias of the old value keeps it.
    """
    step, *rest = steps
    if isinstance(node, Seq) and isinstance(step, int):
        copied = copy.copy(node)
    elif isinstance(node, list):
        raise LevelError(f"{step!r} is inside a list; set the whole list, as [1, 2]")
    else:
        copied = Map(node if isinstance(node, Mapping) else {})
        step = key_in(copied, step) or step
    copied.lines = dict(getattr(node, "lines", {}))
    inner = copied[step] if isinstance(copied, Seq) else copied.get(step)  # type: ignore
    if rest and isinstance(inner, str):  # `warp: 1000` is short for a mapping
        model = getattr(Level.model_fields.get(normalize_key(step)), "annotation", None)
        inner = {short: inner} if (short := getattr(model, "shorthand", None)) else None
    if not rest or not isinstance(inner, Map | Seq):
        copied.lines[step] = setting
    copied[step] = _with_value(inner, rest, value, setting) if rest else value  # type: ignore
    return copied
