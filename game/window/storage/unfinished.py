"""Writing a level whose mission is unfinished, so that the file always loads."""

from ....levels import LevelError
from ....levels.document import REMOVE, Document, Draft
from ....levels.document.values import on_one_line
from ....levels.model.settings import MISSION_KEYS

_MISSION_KEYS = "steering", *MISSION_KEYS


def loadable(draft: Draft, portable: bool = True) -> tuple[Document, list[str]]:
    """A draft's text, and the keys of its mission that had to become comments for it to load.

    A mission in the making may contradict its scene, and that must not cost the player either.
    Raises LevelError if the scene itself cannot be written.
    """
    comments, keys = [], []
    while True:
        try:
            document = draft.portable if portable else draft.document
            break
        except LevelError as error:
            given = [key for key in _MISSION_KEYS if draft.keys.get(key) is not None]
            if not given:
                raise
            mistake = error.mistakes[0]
            keys.append(key := next((x for x in given if (x,) == mistake.place[:1]), given[-1]))
            comments += [f"This key was set aside: {mistake.message}"]
            comments += [f"{key}: {on_one_line(draft.keys.get(key))}"]
            draft = draft.with_keys({(key,): REMOVE})
    if not keys:
        return document, keys
    lines = (f"# {line}" for comment in comments for line in comment.splitlines())
    newline = "\r\n" if "\r\n" in document.text else "\n"
    return Document(newline.join([document.text.rstrip("\r\n"), *lines, ""])), keys
