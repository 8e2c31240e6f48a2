"""A level's document, with all that has been done to its scene since it was opened."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

from ...components import Bodies
from ..building.populate import populate
from ..errors import LevelError
from ..files.loader import load_text
from ..files.saver import saved_text
from ..garbage import gc_paused
from ..level import Level
from ..model.settings import FORMAT
from ..model.source import Source
from .changes import Change, State
from .document import Document
from .references import with_names
from .rewriting import Origin, Rewriter
from .values import Edits

_MAX_WAITING = 2000  # changed bodies and parts that may wait, beyond as many as there are bodies


@dataclass(frozen=True, eq=False)
class Draft:
    """It never changes, so an undo only has to go back to an earlier one.

    Following an edit costs next to nothing. The text is written when `document` is asked for.
    """

    origin: Origin
    level: Level
    """The settings now."""
    start: Bodies
    """The bodies at the level's start, before `changes`."""
    changes: tuple[Change, ...] = ()
    pending: tuple[State, State] | None = None
    """The scene before and after the latest edits, which have not been compared yet."""
    edited: Document | None = None
    """The origin's document, once a key has been set or a name in it has been mended."""
    names: tuple[dict[str, Any], ...] = ()
    """The renamings that are still to be made in that text, in order."""
    has_edits: bool = False
    """Whether the scene was edited since it was opened. Saving it does not change that."""

    @classmethod
    def of(cls, state: State, start_of: Callable[[Level], Bodies] = populate) -> Draft:
        """For a scene as it opens. One that has no file starts from the text of a save."""
        level, source = state.level, state.level.source
        if state.time != level.time:
            level = level.model_copy(update={"time": state.time})

        def read() -> Document:
            return Document.of(source.text) if source.text else Document(saved_text(*state))

        return cls(Origin(read, source, level.seed, start_of), level, state.bodies)

    @property
    def last_state(self) -> State | None:
        """The scene as the latest edit left it, until the draft is settled."""
        return self.pending and self.pending[1]

    def followed(self, before: State, after: State) -> Draft:
        """The draft after an edit of the scene. Only what that changed will be written."""
        if self.pending and self.pending[1] is before:  # a drag goes on
            return replace(self, pending=(self.pending[0], after))
        return replace(self.settled(), pending=(before, after), has_edits=True)

    def settled(self) -> Draft:
        """The same draft, which no longer holds whole copies of the scene."""
        return self._settled if self.pending else self

    def with_keys(self, edits: Edits) -> Draft:
        """Set keys that no simulation changes, such as `goals`."""
        return replace(self.settled(), edited=self.keys.edited(edits), names=())

    @cached_property
    def keys(self) -> Document:
        """The text with such keys up to date, but not its bodies and parts. It is quick to get."""
        draft = self.settled()
        return reduce(with_names, draft.names, draft.edited or draft.origin.document)

    @cached_property
    def document(self) -> Document:
        """The text of the level as it has been edited. Raises LevelError."""
        return self._written(alone=False)

    @cached_property
    def portable(self) -> Document:
        """`document`, for another folder: it holds the rows of the tables that it would read."""
        return self._written(alone=True) if self.origin.source.tables else self.document

    @gc_paused()
    def _written(self, alone: bool) -> Document:
        draft, origin = self.settled(), self.origin
        document = Rewriter(origin, draft.level, draft.edited_start(), alone).rewritten(self.keys)
        source = Source(folder=origin.source.folder)
        try:
            populate(load_text(document.text.encode(), source))
        except LevelError:  # a save may hold what a fresh level may not, such as an unused key
            document = document.edited({("format",): FORMAT, ("time",): draft.level.time})
            populate(load_text(document.text.encode(), source))
        return document

    def edited_start(self) -> Bodies:
        """The bodies at the level's start, with every edit made in them."""
        draft = self.settled()
        bodies = draft.start.copy()
        for change in draft.changes:
            bodies = change.applied_to(bodies)
        return bodies

    @cached_property
    def _settled(self) -> Draft:
        assert self.pending
        before, after = self.pending
        change, level = Change.between(before, after), self.level
        if after.level is not before.level:
            level = after.level.model_copy(update={"time": level.time} if level.time else {})
        names = (*self.names, change.names) if change.names else self.names
        changes = (*self.changes, change)
        draft = replace(self, level=level, changes=changes, pending=None, names=names)
        if sum(each.size for each in changes) > _MAX_WAITING + len(self.start):
            return replace(draft, start=draft.edited_start(), changes=())
        return draft
