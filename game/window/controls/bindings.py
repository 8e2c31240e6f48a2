"""The one table of controls. It drives the keys, the menus, the help and the tooltips."""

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
MENUS = {
    "File": ("File", "Game"),
    "Edit": ("Edit", "Make"),
    "View": ("View", "Look", "Measure", "3D"),
    "Time": ("Time",),
    "Levels": ("Levels", "Missions"),
}
"""The groups of bindings in each menu. All other groups are in the menu `MORE`."""
MORE = "More"
_MENU_OF = {group: menu for menu, groups in MENUS.items() for group in groups}


@dataclass(frozen=True)
class Binding:
    keys: str
    """pyglet's key names, separated by spaces: `"ctrl+s"`, `"h f1"`. The first is shown."""
    about: str
    action: Callable[[Session], object] = lambda _: None
    group: str = "More"
    """Its topic in the help, and its heading in the menus."""
    hint: str = ""
    """A word or two. A binding that has one is on the first page of the help."""
    cap: str = ""
    """What to show in place of the first key. With no keys, the row describes the mouse."""
    release: Callable[[Session], object] | None = None
    """Called when the key comes up, or the window loses it. With one, it gets a button to hold."""
    is_on: Callable[[Session], object] | None = None
    """For a switch: whether its entry in the menu has a tick."""
    applies: Callable[[Session], object] = lambda _: True
    """Whether it can do anything now. If not, its entry in the menu is greyed out."""

    @property
    def held(self) -> bool:
        """Whether it acts for as long as its key is down."""
        return self.release is not None

    @property
    def key(self) -> str:
        """The name of its first key, without Ctrl or Shift."""
        return self.keys.partition(" ")[0].rpartition("+")[2].lower()

    @cached_property
    def chord(self) -> str:
        """Its first key, as a player reads it."""
        parts = self.keys.partition(" ")[0].split("+")
        return "+".join(_CAPS.get(part, part.capitalize()) for part in parts)

    @property
    def shown(self) -> str:
        return self.cap or self.chord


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
        for binding in (each for each in self.values() if each.shown):
            caps = groups.setdefault(binding.group, {}).setdefault(binding.about, [])
            if binding.shown not in caps:
                caps.append(binding.shown)
        return groups

    def first_steps(self) -> dict[str, list[str]]:
        """The rows of the help's first page."""
        return {each.about: [each.shown] for each in self.values() if each.hint and each.shown}

    def menu_names(self) -> list[str]:
        """The menus that are not empty."""
        used = {_MENU_OF.get(each.group, MORE) for each in self.values()}
        return [name for name in (*MENUS, MORE) if name in used]

    def menu(self, name: str) -> dict[str, dict[str, Binding]]:
        """The bindings of a menu, by group. Rows that only describe the mouse are left out."""
        groups: dict[str, dict[str, Binding]] = {group: {} for group in MENUS.get(name, ())}
        for key, each in self.items():
            if _MENU_OF.get(each.group, MORE) == name and (each.keys or not each.cap):
                groups.setdefault(each.group, {})[key] = each
        return {group: entries for group, entries in groups.items() if entries}


def _usual(keys: str) -> str:
    """pyglet has the constants RETURN and ENTER, and names that key by either."""
    return keys.lower().replace("return", "enter")
