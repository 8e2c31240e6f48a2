"""Keeps the window's frames short: it compiles shaders ahead, and sets the picture's quality."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....systems.drawing.quality import QualityGovernor

if TYPE_CHECKING:
    from ....systems.rendering import RenderSystem

FIRST_FRAMES = 3  # these are left alone, so that the window opens no later
SAMPLING = 5  # one frame in so many is timed, since timing makes the CPU wait for the GPU


class Tuner:
    """Only the window's real clock drives it, so a frame that a program draws is never tuned."""

    def __init__(self, renderer: RenderSystem) -> None:
        self.governor: QualityGovernor | None = QualityGovernor()
        """With None, `renderer.quality` is left as it is."""
        self._renderer, self._frames = renderer, 0

    def tick(self, settled: bool) -> None:
        """Call this before each frame. Until the compiler has `settled`, times mean nothing."""
        self._frames += 1
        warm = self._frames > FIRST_FRAMES and self._renderer.warm_up()
        if warm and settled and self.governor and self._frames % SAMPLING == 0:
            self._renderer.time_next_frame(self._note)

    def _note(self, seconds: float) -> None:
        if self.governor:
            self._renderer.quality = self.governor.note(seconds)
