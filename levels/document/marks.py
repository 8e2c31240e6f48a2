"""Where each key and value of a YAML text begins and ends."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.cyaml import CParser

from ..files.writer import Unquoted
from ..model.keys import normalize_key
from ..model.source import Block, Quoted

MERGE = "<<"
_BEFORE_CONTENT = re.compile(r"(?:\s|#[^\r\n]*|[&!]\S*)*+")
"""White space, comments, anchors and tags."""
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


@dataclass(eq=False)
class Node:
    """A value. Its text is `text[start:end]`, without its anchor or a comment at its end."""

    start: int
    end: int
    scalar: str | None = None
    items: list[Item] | None = None
    """The contents of a list or a mapping."""
    is_mapping: bool = False
    flow: bool = False
    """Whether it is written in brackets."""
    target: Node | None = None
    """What it stands for, if it is an alias."""

    @cached_property
    def data(self) -> Any:
        """The value as dicts, lists and text, with its aliases and merges written out."""
        if self.target:
            return self.target.data
        if self.items is None:
            return self.scalar
        if not self.is_mapping:
            return [item.value.data for item in self.items]
        own = {item.key: item.value.data for item in self.items if item.key != MERGE}
        taken = set(map(normalize_key, own)) if self.inherited else ()
        return own | {k: x for k, x in self.inherited.items() if normalize_key(k) not in taken}

    @cached_property
    def inherited(self) -> dict[str, Any]:
        """The keys that a mapping takes from others, with `<<`."""
        merged = next((item.value.data for item in self.items or () if item.key == MERGE), [])
        parts = merged if isinstance(merged, list) else [merged]
        return {name: value for part in reversed(parts) for name, value in part.items()}

    def item(self, step: str | int) -> Item | None:
        """The item at an index, or under a key in any spelling."""
        items = self.items or []
        if isinstance(step, int):
            return items[step] if step < len(items) else None
        return next((x for x in items if normalize_key(x.key) == normalize_key(step)), None)

    def walk(self) -> Iterator[Node]:
        yield self
        for item in self.items or ():
            yield from item.value.walk()


@dataclass(eq=False)
class Item:
    """A key with its value, or an entry of a list."""

    start: int
    """Where its key or its dash is."""
    opened: int
    """The end of its colon or its dash."""
    value: Node
    key: str = ""

    @property
    def end(self) -> int:
        return max(self.value.end, self.opened)


@dataclass
class Marks:
    """The tree of a text that `read_yaml` accepts."""

    text: str
    aliases: dict[Node, list[tuple[Node, Item]]] = field(default_factory=lambda: defaultdict(list))
    """For each anchored value: the items that are aliases of it, each with its container."""

    def __post_init__(self) -> None:
        self._next, self._anchors = CParser(self.text.encode()).get_event, {}
        self.root = Node(0, 0, items=[], is_mapping=True)
        while not isinstance(event := self._next(), events.StreamEndEvent):
            if isinstance(event, events.MappingStartEvent):
                self.root = self._node(event)

    def comments(self, item: Item, start: int, end: int) -> list[str]:
        """The comments in the part of an item that lies between two places."""
        found = []
        for node in item.value.walk():
            if node.scalar is not None and start <= node.start < end:
                is_block = self.text[node.start : node.start + 1] in ("|", ">")
                heading = self.line_end(node.start) if is_block else node.start
                found += _COMMENT.findall(self.text, start, min(heading, end))
                start = node.end
        return found + _COMMENT.findall(self.text, start, end)

    def line_start(self, at: int) -> int:
        return self.text.rfind(self.newline[-1], 0, at) + 1

    def line_end(self, at: int) -> int:
        """Where the line break after a place begins, or the end of the text."""
        end = self.text.find(self.newline[-1], at)
        return len(self.text) if end < 0 else max(end - (self.text[end - 1 : end] == "\r"), at)

    def next_line(self, at: int) -> int:
        return self.text.find(self.newline[-1], at) + 1 or len(self.text)

    @cached_property
    def newline(self) -> str:
        first = re.search(r"\r\n?|\n", self.text)
        return first[0] if first else "\n"

    def _content(self, at: int) -> int:
        return _BEFORE_CONTENT.match(self.text, at).end()  # type: ignore

    def _node(self, event: Any) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            return Node(start, end, target=self._anchors[event.anchor])
        if isinstance(event, events.ScalarEvent):
            kind = Block if event.style == "|" else Quoted if event.style else Unquoted
            start = min(self._content(start), end)
            end = start + len(self.text[start:end].rstrip())
            is_null = kind is Unquoted and event.value in ("null", "~")
            node = Node(start, end, None if is_null else kind(event.value))
        else:
            node = self._collection(event, self._content(start))
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _collection(self, event: Any, start: int) -> Node:
        items: list[Item] = []
        is_mapping = isinstance(event, events.MappingStartEvent)
        node = Node(start, start, None, items, is_mapping, bool(event.flow_style))
        while not isinstance(event := self._next(), events.CollectionEndEvent):
            if is_mapping:
                key = self._node(event)
                colon = self._content(key.end)
                opened = colon + 1 if self.text[colon : colon + 1] == ":" else key.end
                item = Item(event.start_mark.index, opened, self._node(self._next()), str(key.data))
            elif node.flow:
                item = Item(event.start_mark.index, event.start_mark.index, self._node(event))
            else:
                dash = self._content(node.end)
                item = Item(dash, dash + 1, self._node(event))
            if item.value.target:
                self.aliases[item.value.target].append((node, item))
            items.append(item)
            node.end = item.end
        if node.flow and self.text[start] in "[{":
            node.end = event.end_mark.index
        return node
