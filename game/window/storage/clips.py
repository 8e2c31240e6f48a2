"""Saves the last seconds of play as a GIF.

A ring of small framebuffers holds them, so a frame costs one blit at most, and nothing is read back
until the player asks. Replaying the timeline would cost nothing meanwhile, but it has neither the
camera's moves nor the aiming, and would take as long again as the physics did.
"""

from __future__ import annotations

import subprocess
import sys
from collections import deque
from math import sqrt
from typing import TYPE_CHECKING, BinaryIO

from ..controls.bindings import Binding
from ..model.notices import Notice
from ..model.playback import LONGEST_FRAME
from ..model.session import Session
from .writing import FileJob

if TYPE_CHECKING:
    from arcade.gl import Framebuffer

    from ....systems.rendering import RenderSystem

SECONDS, FPS = 5, 15
MAX_PIXELS = 640 * 360  # of a frame, so the ring takes at most 70 MB
_ENCODER = f"{__name__.partition('.')[0]}.game.export.gif_process"


def add_clips(session: Session, renderer: RenderSystem) -> None:
    recorder = ClipRecorder(session, renderer)
    session.after_draw.append(recorder.record)
    about = f"Save the last {SECONDS} seconds as a GIF"
    session.bindings["gif"] = Binding("shift+p", about, lambda _: recorder.save(), "File")
    session.on_scene_shown.append(lambda _new: recorder.frames.clear())


class ClipRecorder:
    def __init__(self, session: Session, renderer: RenderSystem) -> None:
        self.frames: deque[Framebuffer] = deque(maxlen=SECONDS * FPS)
        """The oldest is first. A frame that was slow to draw is in it more than once."""
        self._session, self._renderer = session, renderer
        self._job = FileJob(session, "GIF", ".gif")
        self._buffers: list[Framebuffer] = []
        self._time, self._owed = session.scene.sim.time, 0.0

    def record(self, elapsed: float) -> None:
        """Time in which nothing happens is left out, so the player may pause before saving."""
        session, screen = self._session, self._renderer.target
        before, self._time = self._time, session.scene.sim.world.time
        if (before == self._time and not session.gestures.drag) or session.menu or 0 in screen.size:
            return
        count, self._owed = divmod(self._owed + min(elapsed, 5 * LONGEST_FRAME) * FPS, 1)
        if count:
            self.frames.extend([self._copy(screen)] * int(count))

    def save(self) -> None:
        if self._job.busy:
            return
        if len(self.frames) < 2:
            self._session.notices["GIF"] = Notice("Nothing has moved yet. Play, and then save it.")
            return
        size, read = self.frames[0].size, {x: x.read(components=4) for x in set(self.frames)}
        pixels = [read[frame] for frame in self.frames]
        self._job.start(self._session.scene, lambda file: _encode(file, pixels, size))

    def _copy(self, screen: Framebuffer) -> Framebuffer:
        from pyglet import gl

        ctx, (width, height) = self._renderer.ctx, screen.size
        shrink = min(sqrt(MAX_PIXELS / (width * height)), 1)
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        if self._buffers and self._buffers[0].size != size:
            self._buffers.clear()
            self.frames.clear()
        if len(self.frames) == self.frames.maxlen:
            self.frames.popleft()
        in_use = set(self.frames)
        target = next((each for each in self._buffers if each not in in_use), None)
        if target is None:
            self._buffers.append(target := ctx.framebuffer(color_attachments=[ctx.texture(size)]))
        with target.activate():  # which also sets the scissor box
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, screen.glo)  # type: ignore
            gl.glBlitFramebuffer(
                0, 0, width, height, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR
            )
        return target


def _encode(file: BinaryIO, pixels: list[bytes], size: tuple[int, int]) -> None:
    """In a process of its own, since Pillow holds the GIL while it chooses a palette."""
    command = [sys.executable, "-P", "-m", _ENCODER, *map(str, (*size, FPS))]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=file, stderr=subprocess.PIPE, start_new_session=True
    ) as encoder:
        complaint = encoder.communicate(b"".join(pixels))[1].decode(errors="replace").strip()
    if encoder.returncode:
        raise OSError(complaint.rpartition("\n")[2] or "its encoder was stopped")
