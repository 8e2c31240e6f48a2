"""The player's settings, which outlast the window."""

import json
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from ....levels.files.atomic import replacing

T = TypeVar("T")


class Settings:
    """Named values in a JSON file. Any part of the game may keep its own here.

    A file that cannot be read is set aside, never written over. If none can be written, the
    values last until the window closes. Either way `problem` says so.
    """

    def __init__(self, path: Path | None = None) -> None:
        folder = platformdirs.user_config_path("gravbox", appauthor=False)
        self.path = path or folder / "settings.json"
        self.problem: str | None = None
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        try:
            self._values = self._read()
        except (OSError, ValueError, RecursionError) as error:
            self.problem = f"{self.path} could not be read ({error}); the defaults are in use."

    def get(self, name: str, default: T) -> T:
        """The stored value, if it is of the default's type."""
        value: Any = self._values.get(name)
        if type(default) is float and type(value) is int and abs(value) < 2**53:
            value = float(value)
        return value if type(value) is type(default) else default

    def set(self, name: str, value: object) -> None:
        """Store anything that JSON holds, at once. What another window stored meanwhile stays."""
        self._values[name] = self._unsaved[name] = value
        try:
            try:
                stored = self._read()
            except (ValueError, RecursionError):
                spares = (self.path.with_suffix(f".damaged-{n}.json") for n in count(1))
                self.path.rename(next(spare for spare in spares if not spare.exists()))
                stored = {}
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path, overwrite=True) as file:
                json.dump(self._values | stored | self._unsaved, file, indent=2)
            self._unsaved.clear()
        except OSError as error:
            self.problem = f"Settings last until you quit, as they cannot be saved: {error}"

    def set_if_higher(self, name: str, value: int) -> bool:
        """Store a score, if it beats the best of every window. Returns False if it cannot be."""
        best = max(value, Settings(self.path).get(name, 0))
        if best <= self.get(name, 0):
            return True
        self.set(name, best)
        return not self._unsaved

    def toggle(self, name: str) -> None:
        self.set(name, not self.get(name, False))

    def _read(self) -> dict[str, Any]:
        values = json.loads(self.path.read_bytes()) if self.path.exists() else {}
        if not isinstance(values, dict):
            raise ValueError("it holds no names and values")
        return values
