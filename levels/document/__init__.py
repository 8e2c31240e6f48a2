"""Edits a level's text and keeps all else that a person wrote in it.

A `Document` is the text. A `Draft` is a document together with what was done to its scene since,
and writes that into the text when asked.
"""

from .changes import State
from .document import Document
from .draft import Draft
from .values import REMOVE, Edits

__all__ = ["REMOVE", "Document", "Draft", "Edits", "State"]
