"""Turns edits into the smallest changes of a text that make them."""

from __future__ import annotations

import json
from typing import Any

from ..model.source import Quoted, key_in
from .marks import MERGE, Item, Marks, Node
from .values import (
    REMOVE,
    Edits,
    by_first_step,
    item_lines,
    needs_lines,
    on_one_line,
    restated,
    value_at,
    with_edits,
)


class Noted(dict[str, Any]):
    """An entry that is written under a comment, if it replaces another."""

    note = ""


def spliced(marks: Marks, edits: Edits) -> str:
    """The text with the edits made. The comments of what goes stay, on lines of their own."""
    splicer = _Splicer(marks)
    splicer.edit(marks.root, edits)
    return splicer.result()


class _Splicer:
    def __init__(self, marks: Marks) -> None:
        self.marks, self.text = marks, marks.text
        self.splices: list[tuple[int, int, str]] = []
        """Each replaces the text between two places."""
        self.stale: list[tuple[Node, Item]] = []
        """The aliases whose anchors change or go."""
        self.replaced: set[Node] = set()

    def result(self) -> str:
        for container, item in dict.fromkeys(self.stale):
            if item.value not in self.replaced:
                self._write(container, item, item.value.data)
        pieces, done = [], 0
        for start, end, new in sorted(self.splices, key=lambda splice: splice[:2]):
            pieces += [self.text[done:start], new]
            done = max(done, end)
        return "".join([*pieces, self.text[done:]])

    def edit(self, node: Node, edits: Edits) -> None:
        """Edit the contents of a list or a mapping."""
        groups, removed, added = by_first_step(edits), set(), []
        for container, alias in self.marks.aliases.get(node, ()):
            if not (alias.key == MERGE and all(map(container.item, groups))):
                self.stale.append((container, alias))
        for step, inner in groups.items():
            item, is_inherited = node.item(step), key_in(node.inherited, step) is not None
            if inner.get(()) is REMOVE and is_inherited:
                inner = {(): None}  # which stands for the default
            if item is None:
                old = value_at(node.inherited, (step,)) if is_inherited else None
                if (value := with_edits(old, inner)) is not REMOVE:
                    key = step if node.is_mapping else None
                    added.append((key, restated(value, old, str(step))))
            elif inner.get(()) is REMOVE:
                removed.add(item)
            else:
                self._edit_item(node, item, inner)
        for item in removed:
            self._forget(item.value)
        (self._in_brackets if node.flow else self._on_lines)(node, removed, added)

    def _edit_item(self, container: Node, item: Item, edits: Edits) -> None:
        node, old = item.value, item.value.data
        if () in edits and isinstance(old, list) and isinstance(edits[()], list | tuple):
            new = restated(edits[()], old, item.key)
            if len(new) == len(old) and not needs_lines(new):  # such as a position
                edits = {(index,): value for index, value in enumerate(new)}
        if () not in edits and self._can_splice(node, edits):
            self.edit(node, edits)
        elif (value := with_edits(old, edits)) is not REMOVE:
            value = restated(value, old, item.key)
            if value != old or node.scalar is None:
                self._write(container, item, value)

    def _can_splice(self, node: Node, edits: Edits) -> bool:
        """Whether a value can be edited item by item, or must be written anew."""
        if not node.items or node.is_mapping == isinstance(next(iter(edits))[0], int):
            return False
        if node.flow:
            return self.text[node.start] in "[{"  # a list may hold one pair with no braces
        groups = by_first_step(edits).items()
        gone = {node.item(step) for step, inner in groups if inner.get(()) is REMOVE}
        return not gone.issuperset(node.items)  # with no items, nothing would show what it is

    def _write(self, container: Node, item: Item, value: Any) -> None:
        """Replace the value of an item."""
        node, marks = item.value, self.marks
        self._forget(node)
        is_inline = node.flow or node.items is None
        if not container.flow and needs_lines(value):
            first, *rest = item_lines(item.key or None, value)
            start, indent = item.opened, marks.newline + self._indent(item)
            new = indent.join([first[1:] if not item.key else "", *rest])
            self._cut(
                item, start, marks.line_end(item.end), new
            )  # no comment may end a table's row
        elif is_inline and node.start < node.end:
            self._cut(item, node.start, node.end, self._like(node, value))
        else:
            colon = ":" * (container.is_mapping and self.text[item.opened - 1] != ":")
            self._cut(item, item.opened, item.end, f"{colon} {on_one_line(value)}")
        if isinstance(value, Noted):
            self._comment(item.start, [f"# {value.note}"])

    def _like(self, node: Node, value: Any) -> str:
        """A value on one line, in the quotes of the one that it replaces."""
        if isinstance(node.scalar, Quoted) and isinstance(value, str) and value.isprintable():
            if self.text[node.start] == "'":
                return "'" + value.replace("'", "''") + "'"
            if self.text[node.start] == '"':
                return json.dumps(value, ensure_ascii=False)
        return on_one_line(value)

    def _on_lines(self, node: Node, removed: set[Item], added: list[tuple[Any, Any]]) -> None:
        marks, text, items = self.marks, self.text, node.items or []
        for item, following in zip(items, [*items[1:], None], strict=False):
            if item not in removed:
                continue
            start, end = item.start, item.end
            rest = text[end : marks.line_end(end)]
            if text[marks.line_start(start) : start].strip():  # it follows a dash
                if following and following not in removed and text[end : following.start].isspace():
                    end = following.start
            elif rest.strip():
                end += len(rest) - len(rest.lstrip())
            else:
                start, end = marks.line_start(start), marks.next_line(end)
            self._cut(item, start, end, "")
        if added:
            at = marks.next_line(node.end) if items else len(text)
            indent = self._indent(items[0]) if items else ""
            lines = [indent + line for key, value in added for line in item_lines(key, value)]
            new = marks.newline.join(lines)
            is_open = at > 0 and text[at - 1] not in "\r\n"  # the last line has no break
            self.splices.append((at, at, marks.newline + new if is_open else new + marks.newline))

    def _in_brackets(self, node: Node, removed: set[Item], added: list[tuple[Any, Any]]) -> None:
        items = node.items or []
        last = max((index for index, item in enumerate(items) if item not in removed), default=-1)
        for index, item in enumerate(items):
            if item in removed and index < last:
                self._cut(item, item.start, items[index + 1].start, "")
            elif item in removed:
                self._cut(item, items[index - 1].end if index else node.start + 1, item.end, "")
        at = items[-1].end if items else node.start + 1
        if added:
            new = (on_one_line(x if key is None else {key: x}) for key, x in added)
            new = ", ".join(text[1:-1] if node.is_mapping else text for text in new)
            self.splices.append((at, at, ", " * (last >= 0) + new))
        elif items and last < 0:  # a comma may follow the last item
            self._cut(items[-1], at, node.end - 1, "")

    def _forget(self, node: Node) -> None:
        """Note that a value goes, with all its anchors."""
        for inner in node.walk():
            self.replaced.add(inner)
            self.stale += self.marks.aliases.get(inner, ())

    def _cut(self, item: Item, start: int, end: int, new: str) -> None:
        self._comment(max(start, item.start), self.marks.comments(item, start, end))
        self.splices.append((start, end, new))

    def _comment(self, above: int, comments: list[str]) -> None:
        """Put comments above the line that holds a place."""
        if comments:
            start = self.marks.line_start(above)
            line = self.text[start : self.marks.line_end(above)]
            indent = " " * (len(line) - len(line.lstrip(" ")))
            lines = "".join(indent + each + self.marks.newline for each in comments)
            self.splices.append((start, start, lines))

    def _indent(self, item: Item) -> str:
        return " " * (item.start - self.marks.line_start(item.start))
