"""A picture that is painted once, and then copied to the target in each frame."""

from typing import Any

from arcade.gl import Framebuffer
from pyglet import gl

from .canvas import Canvas


class Still:
    """What a shader paints over the whole of the active framebuffer.

    It is stored as that framebuffer stores its own pixels. Software GL can then copy plain memory,
    which is many times as fast as drawing a texture. A window holds blue first, and the top row
    first.
    """

    def __init__(self) -> None:
        self._buffer: Framebuffer | None = None
        self._layout: object = None
        self._painted: object = None

    def draw(self, canvas: Canvas, shader: str, uniforms: dict[str, Any]) -> None:
        """Replace all that has been drawn. The shader runs only if anything has changed."""
        target, (width, height) = canvas.ctx.active_framebuffer, canvas.pixels
        can_blit = not _is_multisampled()
        like_window = can_blit and target.is_default
        if self._buffer is None or self._layout != (canvas.pixels, like_window):
            self._buffer = _new_buffer(canvas, blue_first=like_window)
            self._layout, self._painted = (canvas.pixels, like_window), None
        canvas.blend("replace")
        if self._painted != (wanted := (shader, uniforms, canvas.size)):
            with self._buffer.activate():
                canvas.cover(shader + " upside_down" * like_window, **uniforms)
            self._painted = wanted
        if can_blit:
            source = (0, height, width, 0) if like_window else (0, 0, width, height)
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer.glo)  # type: ignore
            gl.glBlitFramebuffer(
                *source, 0, 0, width, height, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
            )
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, target.glo)  # type: ignore
        else:
            self._buffer.color_attachments[0].use(0)
            canvas.cover("copy")


def _is_multisampled() -> bool:
    """Whether the active framebuffer is. Some drivers refuse a blit into such a one."""
    count = gl.GLint()
    gl.glGetIntegerv(gl.GL_SAMPLE_BUFFERS, count)
    return bool(count.value)


def _new_buffer(canvas: Canvas, blue_first: bool) -> Framebuffer:
    ctx, size = canvas.ctx, canvas.pixels
    texture = ctx.texture(size, filter=(ctx.NEAREST, ctx.NEAREST))
    if blue_first:  # arcade cannot ask for this order
        texture.use(0)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
        )
    return ctx.framebuffer(color_attachments=[texture])
