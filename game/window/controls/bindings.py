"""The one table of controls. It drives the keys, the hints, the help and the tooltips."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..model.session import Session

_CAPS = {
    "plus": "+", "minus": "−", "escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down",
    "left": "←", "right": "→", "up": "↑", "down": "↓", "bracketleft": "[", "bracketright": "]",
    "comma": ",", "period": ".",
}  # fmt: skip


@dataclass(frozen=True)
class Binding:
    keys: str
    """pyglet's key names, separated by spaces: `"ctrl+s"`, `"h f1"`. The first is shown."""
    about: str
    action: Callable[[Session], object] = lambda _: None
    group: str = "More"
    """Its heading in the help."""
    hint: str = ""
    """A word or two for the line of hints. If it is empty, only the help lists this binding."""
    cap: str = ""
    """What to show in place of the first key. A row with no keys describes the mouse."""

    @cached_property
    def shown(self) -> str:
        parts = self.keys.partition(" ")[0].split("+")
        return self.cap or "+".join(_CAPS.get(part, part.capitalize()) for part in parts)


class Bindings(dict[str, Binding]):
    """The bindings by name. Of two bindings for one key, the later wins."""

    def find(self, key: str, ctrl: bool = False, shift: bool = False) -> Binding | None:
        """Shift counts only where a binding asks for it, as some layouts need it for + or 1."""
        for chord in ("ctrl+" * ctrl + "shift+" * shift + key, "ctrl+" * ctrl + key):
            for binding in reversed(self.values()):
                if _usual(chord) in _usual(binding.keys).split():
                    return binding
        return None

    def rows(self) -> dict[str, dict[str, list[str]]]:
        """For the help: by group, each description with the keys that share it."""
        groups: dict[str, dict[str, list[str]]] = {}
        for binding in self.values():
            caps = groups.setdefault(binding.group, {}).setdefault(binding.about, [])
            if binding.shown not in caps:
                caps.append(binding.shown)
        return groups


def _usual(keys: str) -> str:
    """pyglet has the constants RETURN and ENTER, and names that key by either."""
    return keys.lower().replace("return", "enter")
