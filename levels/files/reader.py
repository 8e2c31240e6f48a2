"""Reads YAML into dicts, lists and text that remember their line numbers.

The tree is built from the events of the C parser, so no YAML constructor can run code. No type is
guessed either: `No`, `010` and `5.972e24` stay text until the key that holds them says what they
are.
"""

from __future__ import annotations

import re
from typing import Any, NoReturn

from ruamel.yaml import events
from ruamel.yaml.cyaml import CParser
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from .. import limits
from ..errors import COMMA_ADVICE, LevelError, Mistake, describe_value
from ..model.keys import normalize_key
from ..model.source import Block, Map, Quoted, Seq
from .syntax_errors import explain_syntax_error

_HARMLESS_TAGS = {
    "!",
    *(f"tag:yaml.org,2002:{t}" for t in ("str", "int", "float", "bool", "map", "seq")),
}
_LEADING_DIGITS = re.compile(r"[-+−–]?[1-9]\d{0,2}")
_THOUSANDS = re.compile(r"0\d\d(?!\d)|(?>\d{3}(\.\d*)?([eE][-+]?\d+)?)\s*+[^\d\s]")
"""Three digits that have a unit after them or a zero in front: the rest of `1,000 km`."""


def read_yaml(data: bytes) -> tuple[Any, list[Mistake]]:
    """The document, and the mistakes that reading could pass over. Others raise LevelError."""
    reader = _Reader(data)
    try:
        return reader.document(), reader.mistakes
    except MarkedYAMLError as error:
        reader.stop(*explain_syntax_error(error, data))
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        remedy = "save the file as UTF-8 plain text"
        reader.stop(f"this is not UTF-8 text ({error.reason}); {remedy}", line)


def read_yaml_value(text: str) -> Any:
    """One value as it would be typed after a key. Raises LevelError."""
    document, mistakes = read_yaml(f"value: {text}".encode(errors="replace"))
    if mistakes:
        raise LevelError(mistakes)
    return document["value"]


def _is_split_number(before: Any, after: Any) -> bool:
    """Whether two neighbours in a list look like one number with a comma for its thousands."""
    return bool(
        _LEADING_DIGITS.fullmatch(before.value)
        and after.start_mark.index == before.end_mark.index + 1
        and type(after) is events.ScalarEvent
        and not after.style
        and _THOUSANDS.match(after.value)
    )


def _may_have_decimal_comma(first: Any, second: Any, third: Any) -> bool:
    """Whether one comma of a list of three stands between digits, and the other does not."""
    if not all(type(each) is events.ScalarEvent for each in (first, second, third)):
        return False
    joined = [
        after.start_mark.index == before.end_mark.index + 1 for before, after in
        ((first, second), (second, third))
    ]  # fmt: skip
    before, after = (first, second) if joined[0] else (second, third)
    is_whole = before.value.lstrip("-+−–").isdecimal()
    return joined[0] != joined[1] and is_whole and after.value[:1].isdecimal()


def _continues_number(value: Any, key: Any) -> bool:
    """Whether a key with no value looks like the rest of the value before it."""
    return type(value) is str and type(key) is str and value[-1:].isdigit() and key[:1].isdigit()


class _Reader:
    """Builds the document from the parser's events, and keeps it within the limits of size."""

    def __init__(self, data: bytes) -> None:
        self.next = CParser(data).get_event
        self.mistakes: list[Mistake] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        """Each anchor's value, how many values that holds, and how deep it goes."""
        self.values = 0
        self.deepest = 0

    def note(self, message: str, event: Any) -> None:
        """Record a mistake, and read on."""
        self.mistakes.append(Mistake(message, line=event.start_mark.line + 1))

    def stop(self, message: str, line: int) -> NoReturn:
        """Raise LevelError with this mistake and those recorded so far."""
        raise LevelError([*self.mistakes, Mistake(message, line=line)])

    def document(self) -> Any:
        found = []
        while not isinstance(event := self.next(), events.StreamEndEvent):
            value = self.node(event, 0) if isinstance(event, events.NodeEvent) else None
            if value not in (None, ""):
                if found:
                    self.stop(
                        "found a second document; keep one level in a file",
                        event.start_mark.line + 1,
                    )
                found.append(value)
        return found[0] if found else None

    def node(self, event: Any, depth: int) -> Any:
        """Read the value that starts with `event`, inside `depth` lists and mappings."""
        kind, before, outer = type(event), self.values, self.deepest
        self.values += 1
        self.deepest = depth
        if kind is events.AliasEvent:
            if event.anchor not in self.anchors:
                self.stop(
                    f"*{event.anchor} has no anchor; finish &{event.anchor} before it",
                    event.start_mark.line + 1,
                )
            value, size, height = self.anchors[event.anchor]
            self.values += size
            self.deepest += height
        if self.deepest > limits.NESTING:
            self.stop(
                f"nested too deeply; the limit is {limits.NESTING} levels",
                event.start_mark.line + 1,
            )
        if self.values > limits.VALUES:
            self.stop(
                f"over the limit of {limits.VALUES:,} values, with aliases written out; "
                "use a generator or a table for so many bodies",
                event.start_mark.line + 1,
            )
        if kind is not events.AliasEvent:
            if event.ctag is not None and str(event.ctag) not in _HARMLESS_TAGS:
                self.note(
                    f"found the tag {describe_value(str(event.ctag))}; "
                    "a level has no tags: remove it",
                    event,
                )
            if kind is events.ScalarEvent:
                value = event.value
                self.values += len(value) // 256
                if event.style:
                    value = Block(value) if event.style == "|" else Quoted(value)
                elif value in ("null", "~"):
                    value = None
            else:
                value = (
                    self.mapping(depth) if kind is events.MappingStartEvent else self.list(depth)
                )
            if event.anchor:
                self.anchors[event.anchor] = value, self.values - before, self.deepest - depth
        self.deepest = max(self.deepest, outer)
        return value  # type: ignore

    def list(self, depth: int) -> Seq:
        items = Seq()
        items.lines = {}
        previous, first_events = None, []
        while type(event := self.next()) is not events.SequenceEndEvent:
            if len(items) < 3:
                first_events.append(event)
            items.lines[len(items)] = event.start_mark.line + 1
            items.append(self.node(event, depth + 1))
            if previous and _is_split_number(previous, event):
                self.note(
                    f"found {describe_value(f'{previous.value},{event.value}')}; {COMMA_ADVICE}; "
                    "between two values, put a space after the comma",
                    event,
                )
            previous = (
                event if type(items[-1]) is str and type(event) is events.ScalarEvent else None
            )
        if len(items) == 3 and _may_have_decimal_comma(*first_events):
            items.may_have_decimal_comma = True
        return items

    def mapping(self, depth: int) -> Map:
        items, merged, previous = Map(), [], None
        items.lines = {}
        while type(event := self.next()) is not events.MappingEndEvent:
            name, value = self.node(event, depth + 1), self.node(self.next(), depth + 1)
            if value == "" and _continues_number(items.get(previous), name):  # type: ignore
                # YAML reads {mass: 1,5} as two keys. Joined again, the number gets its own message.
                items[previous] += f",{name}"  # type: ignore
                continue
            previous = name if isinstance(name, str) else None
            if not isinstance(name, str):
                self.note(f"found {describe_value(name)} as a key; give a word", event)
            elif name == "<<":
                parts = value if isinstance(value, Seq) else [value]
                merged += [part for part in parts if isinstance(part, Map)]
                if not all(isinstance(part, Map) for part in parts):
                    self.note(
                        f"<<: found {describe_value(value)}; give the *alias of a mapping", event
                    )
            elif name in items:
                first = items.lines[name]
                remedy = "keep one of them" + ", or start a new entry with a dash" * (depth > 1)
                self.note(
                    f"the key {describe_value(name)} is already on line {first}; {remedy}", event
                )
            else:
                items[str(name)], items.lines[str(name)] = value, event.start_mark.line + 1
        taken = {normalize_key(name) for name in items} if merged else set()
        for part in merged:  # its own keys win, then those of earlier parts
            for name, value in part.items():
                if normalize_key(name) not in taken:
                    items[name], items.lines[name] = value, part.lines[name]
            taken.update(map(normalize_key, part))
        return items
