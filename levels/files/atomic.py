"""Writes a file atomically: it appears complete or not at all, and no other file is lost."""

from __future__ import annotations

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import TextIO

_DISK_FULL = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_DRAFTS = f".*.{'[0-9a-f]' * 8}.part"
_ABANDONED = 3600  # seconds without a write; until then another process may be at work on a draft


@contextmanager
def replacing(path: Path, overwrite: bool, salvage: bool = False) -> Iterator[TextIO]:
    """Open a temporary text file, which becomes `path` if the block ends without an exception.

    With `salvage`, an exception keeps what was written so far under a free name, and gets a note
    with that name. A full disk keeps nothing, since the last line would be cut short.
    """
    taken = FileExistsError(f"{path} already exists; choose another name, or pass overwrite=True")
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for a name such as ~copy)
    target = path.resolve()  # write through a link, not over it
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "this is a folder; give a file name", str(path))
    if not overwrite and target.exists():
        raise taken
    if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        file = draft.open("x", encoding="utf-8", newline="")
    except OSError as error:
        cause = f"cannot write in this folder: {error.strerror}"
        raise type(error)(error.errno, cause, str(path)) from None
    except KeyboardInterrupt:  # it may come just after the file was made
        draft.unlink(missing_ok=True)
        raise
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            try:
                target.touch(exist_ok=False)  # fails if another process took the name
            except FileExistsError:
                raise taken from None
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException as error:
        if isinstance(error, OSError) and error.errno in _DISK_FULL:
            cause = f"{error.strerror}; nothing was written, so make room and try again"
            raise OSError(error.errno, cause, str(path)) from None
        if salvage and draft.exists() and draft.stat().st_size:
            others = (target.with_stem(f"{target.stem}.partial-{n}") for n in count(1))
            free = next(name for name in chain([target], others) if not name.exists())
            error.add_note(f"What was written so far is in {draft.replace(free)}.")
        raise
    finally:
        draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the temporary files that `replacing` left when its process was killed."""
    with suppress(OSError):  # what cannot be removed does no harm
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED:
                    draft.unlink()
