"""Write a file so that it is whole or not there, and so that no other is lost."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import TextIO

_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


@contextmanager
def replacing(path: Path, overwrite: bool, salvage: bool = False) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only if the block ends without an exception.

    With `salvage`, what was written before one is kept under a free name, which is noted on it;
    but not if the disk is full, which cuts a line short.
    """
    taken = FileExistsError(f"{path} already exists; choose another name, or pass overwrite=True")
    target = path.expanduser().resolve()  # write through a link, not over it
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
                target.touch(exist_ok=False)  # claims the name, if nobody did meanwhile
            except FileExistsError:
                raise taken from None
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException as error:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            cause = f"{error.strerror}; nothing was written, so make room and try again"
            raise OSError(error.errno, cause, str(path)) from None
        if salvage and draft.exists() and draft.stat().st_size:
            others = (target.with_stem(f"{target.stem}.partial-{n}") for n in count(1))
            free = next(name for name in chain([target], others) if not name.exists())
            error.add_note(f"What was written so far is in {draft.replace(free)}.")
        raise
    finally:
        draft.unlink(missing_ok=True)
