"""Fits a new window into the part of the screen that the taskbar, the dock or panels leave free."""

import sys
from dataclasses import dataclass
from typing import Any

TITLE_BAR = 40  # window units; it is 28 on macOS, 31 on Windows and 37 under GNOME
# Linux desktops have no common way to tell each monitor's free area. This is room for a panel
# at the top and another at the bottom, in window units.
LINUX_PANELS = 72


@dataclass(frozen=True)
class WorkArea:
    """The free part of a screen, in the units in which pyglet places windows, with y down."""

    left: int
    top: int
    width: int
    height: int
    scale: float
    """How many of those units make one window unit: 1.5 on a display that is set to 150%."""

    @classmethod
    def of(cls, screen: Any, platform: str | None = None) -> "WorkArea":
        """The free part of one of pyglet's screens. `platform` is a value of `sys.platform`."""
        platform = platform or sys.platform
        if platform == "darwin":  # a Mac measures everything in window units
            free = screen.get_nsscreen().visibleFrame().size
            return cls(screen.x, screen.y, int(free.width), int(free.height), 1.0)
        scale = screen.get_scale()
        if platform == "win32":
            free = screen._get_monitor_info().rcWork
            return cls(free.left, free.top, free.right - free.left, free.bottom - free.top, scale)
        height = screen.height - round(LINUX_PANELS * scale)
        return cls(screen.x, screen.y, screen.width, height, scale)

    def fit(self, size: tuple[int, int]) -> tuple[int, int]:
        """A size in window units, made smaller if the window and its title bar need more room."""
        width, height = int(self.width / self.scale), int(self.height / self.scale) - TITLE_BAR
        return max(1, min(size[0], width)), max(1, min(size[1], height))

    def centered(self, size: tuple[int, int]) -> tuple[int, int]:
        """Where the top left corner of a window's contents goes, to put it in the middle."""
        spare_width = self.width - size[0] * self.scale
        spare_height = self.height - (size[1] + TITLE_BAR) * self.scale
        top = self.top + spare_height / 2 + TITLE_BAR * self.scale
        return int(self.left + spare_width / 2), int(top)

    def place(self, window: Any, smallest: tuple[int, int], platform: str | None = None) -> None:
        """Keep a new window inside the area, and above a smallest size in window units."""
        window.set_minimum_size(*(round(side * self.scale) for side in self.fit(smallest)))
        # Windows opens each window a little lower than the last one, even if it then reaches
        # under the taskbar. The other platforms find a place where it fits.
        if (platform or sys.platform) == "win32":
            window.set_location(*self.centered(window.get_size()))
