"""A GLSL program with the one buffer that feeds it."""

from pathlib import Path
from typing import Any

import numpy as np
from arcade.gl import BufferDescription, Context, enums

_SOURCES = Path(__file__).with_name("shaders")


class Shader:
    """Loads `shaders/NAME.glsl`, which holds both stages, after `common.glsl`.
    Further words of the name are defined, in capitals.

    `attributes` gives the number of floats in each input. With `quads`, a row of data is an
    instance, for which the vertex stage makes four corners; without, it is a vertex.
    """

    def __init__(self, ctx: Context, name: str, quads: bool = False, **attributes: int) -> None:
        file, *variants = name.split()
        source = "".join(f"#define {variant.upper()}\n" for variant in variants)
        source += "".join((_SOURCES / f"{n}.glsl").read_text("utf-8") for n in ("common", file))
        self.program = ctx.program(
            vertex_shader=f"#version 330 core\n#define VERTEX\n{source}",
            fragment_shader=f"#version 330 core\n#define FRAGMENT\n{source}",
        )
        self._quads = quads
        self._buffer = ctx.buffer(reserve=4 * sum(attributes.values()), usage="stream")
        formats = " ".join(f"{count}f" for count in attributes.values())
        content = [BufferDescription(self._buffer, formats, list(attributes), instanced=quads)]
        self._geometry = ctx.geometry(content)

    def set(self, **uniforms: Any) -> None:
        """Set uniforms. A compiler drops those that a program does not use."""
        for name, value in uniforms.items():
            self.program.set_uniform_safe(name, value)

    def upload(self, data: np.ndarray) -> None:
        data = np.ascontiguousarray(data, np.float32)
        self._buffer.orphan(data.nbytes)
        self._buffer.write(data.data.cast("B"))

    def render(self, count: int, mode: int = enums.TRIANGLE_STRIP) -> None:
        """Draw the first rows of what was uploaded."""
        vertices, instances = (4, count) if self._quads else (count, 1)
        self._geometry.render(self.program, mode=mode, vertices=vertices, instances=instances)
