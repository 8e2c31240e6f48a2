"""A GLSL program together with its vertex buffer."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from arcade.gl import BufferDescription, Context, enums

_SOURCES = Path(__file__).with_name("shaders")


def source(name: str, stage: str) -> str:
    """The source of the "vertex" or "fragment" stage of a shader.

    The first word of `name` is a file in `shaders`, which holds both stages and is appended to
    `common.glsl`. Each further word is defined as a macro, in capitals. The word `deep` selects the
    3D variant, and also includes `perspective.glsl`. A line `#include "file"` stands for that file.
    """
    file, *variants = name.split()
    files = ["common", *["perspective"] * ("deep" in variants), file]
    defined = "".join(f"#define {word.upper()}\n" for word in (stage, *variants))
    texts = "".join((_SOURCES / f"{each}.glsl").read_text("utf-8") for each in files)
    texts = re.sub('#include "(.+)"', lambda name: (_SOURCES / name[1]).read_text("utf-8"), texts)
    return f"#version 330 core\n{defined}{texts}"


class Shader:
    """A compiled shader. See `source` for the form of `name`.

    `attributes` gives the number of floats in each vertex input. Normally a row of data is one
    vertex. With `quads`, it is an instance, for which the vertex stage makes four corners.
    """

    def __init__(self, ctx: Context, name: str, quads: bool = False, **attributes: int) -> None:
        self.program = ctx.program(
            vertex_shader=source(name, "vertex"), fragment_shader=source(name, "fragment")
        )
        self._quads = quads
        self._buffer = ctx.buffer(reserve=4 * sum(attributes.values()), usage="stream")
        formats = " ".join(f"{count}f" for count in attributes.values())
        self._inputs = [BufferDescription(self._buffer, formats, list(attributes), instanced=quads)]
        self._geometry = ctx.geometry(self._inputs)

    def set(self, **uniforms: Any) -> None:
        """Set uniforms. Unknown names are ignored, because the compiler removes unused ones."""
        for name, value in uniforms.items():
            self.program.set_uniform_safe(name, value)

    def upload(self, data: np.ndarray, order: np.ndarray | None = None) -> None:
        """Replace the rows of data. `order` is an index buffer, which stays in use afterwards."""
        if order is not None:
            ctx = self.program.ctx
            indices = ctx.buffer(data=order.astype(np.uint32).tobytes())
            self._geometry = ctx.geometry(self._inputs, index_buffer=indices)
        data = np.ascontiguousarray(data, np.float32)
        self._buffer.orphan(data.nbytes)
        self._buffer.write(data.data.cast("B"))

    def render(self, count: int, mode: int = enums.TRIANGLE_STRIP) -> None:
        """Draw the first `count` rows that were uploaded."""
        vertices, instances = (4, count) if self._quads else (count, 1)
        self._geometry.render(self.program, mode=mode, vertices=vertices, instances=instances)
