"""The tools of a session, and which of them the player is holding."""

from __future__ import annotations

from collections import UserDict, defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..controls.bindings import Binding
from .tool import SHELVES, Tool

if TYPE_CHECKING:
    from ..controls.gestures import Drag
    from ..model.session import Session

ADVICE_TIME = 20.0  # seconds


class Toolbox(UserDict[str, Tool]):
    """A dictionary of tools by name. A tool's key is in `session.bindings` while it is here."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.selected: str | None = None
        """The name of the tool that the player chose. It may not suit the current scene."""
        self.advice_left: defaultdict[str, float] = defaultdict(lambda: ADVICE_TIME)
        """For each tool, the seconds for which the window still says how to use it."""
        self._last_used: dict[str, str] = {}
        self.filters: list[Callable[[Tool], bool]] = []
        """A tool is offered only if all of these accept it."""
        self.on_picked: list[Callable[[], object]] = []
        """Called when the player picks a tool up, but not when a level hands one over."""

    def __setitem__(self, name: str, tool: Tool) -> None:
        if name in self.data:
            self._unbind(name)
        self.data[name], tool.name = tool, name
        if tool.key:
            about = tool.about or tool.tooltip or tool.title
            self._session.bindings[name] = Binding(
                tool.key,
                about,
                lambda _: self.toggle(name),
                tool.group,
                is_on=lambda _: self.current is tool,
                applies=lambda _: self._offers(tool),
            )

    def __delitem__(self, name: str) -> None:
        self._unbind(name)
        del self.data[name]

    @property
    def available(self) -> list[Tool]:
        """The tools that can be used in the current scene."""
        return [tool for tool in self.data.values() if self._offers(tool)]

    @property
    def shelves(self) -> dict[str, list[Tool]]:
        """The available tools by shelf."""
        shelves: dict[str, list[Tool]] = {name: [] for name in SHELVES}
        for tool in self.available:
            shelves.setdefault(tool.shelf, []).append(tool)
        return {name: tools for name, tools in shelves.items() if tools}

    @property
    def current(self) -> Tool | None:
        """The selected tool if it is available. Otherwise the first one, preferably with no key.

        A tool that only looks at the scene is the last resort.
        """
        tool = self.data.get(self.selected or "")
        if tool and self._offers(tool):
            return tool
        ranked = sorted(self.data.values(), key=lambda x: (x.shelf == "Look", bool(x.key)))
        return next(filter(self._offers, ranked), None)

    @property
    def drag(self) -> Drag | None:
        """The drag in progress, if a tool has it."""
        drag = self._session.gestures.drag
        return drag if drag and drag.tool else None

    def select(self, name: str | None) -> None:
        """Pick a tool up. With None, go back to the default one."""
        self._session.gestures.cancel()
        self.selected = name
        if tool := self.data.get(name or ""):
            self._last_used[tool.shelf] = tool.name
            for hook in self.on_picked:
                hook()

    def select_shelf(self, shelf: str) -> None:
        """Pick up the tool of a shelf that was last used, or else its first."""
        names = [tool.name for tool in self.shelves[shelf]]
        wanted = self.current and self.current.name, self._last_used.get(shelf), names[0]
        self.select(next(name for name in wanted if name in names))

    def toggle(self, name: str) -> None:
        self.select(None if self.selected == name else name)

    def _offers(self, tool: Tool) -> bool:
        return tool.is_available(self._session) and all(accepts(tool) for accepts in self.filters)

    def _unbind(self, name: str) -> None:
        self._session.gestures.cancel()
        if self.data[name].key:
            self._session.bindings.pop(name, None)
