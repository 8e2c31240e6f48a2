"""Names for saves that every system allows, and moving files without replacing others."""

import contextlib
import re
import unicodedata
from pathlib import Path

MAX_NAME = 60  # characters; at four bytes each, they fit the 255 of a file's name
_FORBIDDEN = '\\/:*?"<>|'
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


class BadName(ValueError):
    """A save cannot have this name. The message is for the player."""


def file_name(name: str) -> str:
    """The file for a name that the player typed. Raises BadName.

    Windows' rules hold everywhere, so that a folder of saves can be copied to any computer.
    """
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    name = re.sub(r"\.yaml$", "", name, flags=re.IGNORECASE).rstrip()
    if not name:
        raise BadName("Type a name.")
    if len(name) > MAX_NAME:
        raise BadName(f"A name may have at most {MAX_NAME} characters.")
    if any(each in _FORBIDDEN or unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise BadName(f"A name cannot hold any of  {' '.join(_FORBIDDEN)}")
    if name.startswith("."):
        raise BadName("A name cannot start with a dot, which would hide the file.")
    if _DEVICE.fullmatch(name):
        raise BadName(f"Windows keeps the name “{name}” for itself; choose another.")
    return f"{name}.yaml"


def folded(name: str) -> str:
    """Two names with the same result are one file on some systems."""
    return unicodedata.normalize("NFC", name).casefold()


def move_file(path: Path, target: Path) -> None:
    """Raises FileExistsError if the target is another file, even one made this very moment."""
    if folded(str(path)) == folded(str(target)) and target.exists() and target.samefile(path):
        path.rename(target)  # only the case changes, on a disk that takes no notice of it
        return
    target.touch(exist_ok=False)
    try:
        path.replace(target)
    except OSError:
        target.unlink()
        raise


def move_contents(folder: Path, target: Path) -> None:
    """Move all that is in or below a folder. A file whose name is taken there stays behind."""
    if folder == target:
        return
    for path in list(folder.iterdir()):
        target.mkdir(exist_ok=True)
        with contextlib.suppress(FileExistsError):
            (move_contents if path.is_dir() else move_file)(path, target / path.name)
    with contextlib.suppress(OSError):
        folder.rmdir()
