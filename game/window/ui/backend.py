"""imgui's link to pyglet and GL."""

# The stubs of pyglet's GL take only its own integers, and PyOpenGL's handles are typed loosely.
# pyright: reportArgumentType=false

from imgui_bundle import imgui
from imgui_bundle.python_backends.pyglet_backend import PygletProgrammablePipelineRenderer
from pyglet import gl

_INDEX = gl.GL_UNSIGNED_SHORT if imgui.INDEX_SIZE == 2 else gl.GL_UNSIGNED_INT


class Backend(PygletProgrammablePipelineRenderer):
    """The stock `render` asks the driver for its state in every frame, through PyOpenGL. That
    takes as long as all the panels do, and some of the questions are not in the core profile.
    arcade binds what it needs for each draw, so only the scissor box has to be put back.
    """

    # imgui puts letters on whole units. At 125% those fall between pixels, and thin strokes fade.
    VERTEX_SHADER_SRC = """#version 330 core
    uniform vec3 screen;  // its size in units, and the pixels to a unit
    uniform vec2 plain;   // the texel of all that is not textured
    in vec2 Position, UV;
    in vec4 Color;
    out vec2 Frag_UV;
    out vec4 Frag_Color;
    void main() {
        bool snap = fract(screen.z) > 0.0 && UV != plain;
        vec2 place = snap ? floor(Position * screen.z + 0.501) / screen.z : Position;
        gl_Position = vec4((2.0 * place / screen.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
        Frag_UV = UV;
        Frag_Color = Color;
    }
    """

    def _create_device_objects(self) -> None:
        super()._create_device_objects()
        self._screen = gl.glGetUniformLocation(self._shader_handle, b"screen")
        self._plain = gl.glGetUniformLocation(self._shader_handle, b"plain")

    def render(self, draw_data: imgui.ImDrawData) -> None:
        self._update_textures()
        width, height = draw_data.display_size
        ratio = draw_data.framebuffer_scale.x
        if not (width and height and ratio):  # a minimised window
            return
        gl.glUseProgram(self._shader_handle)
        gl.glUniform3f(self._screen, width, height, ratio)
        plain = imgui.get_font_tex_uv_white_pixel()
        gl.glUniform2f(self._plain, plain.x, plain.y)
        gl.glBindVertexArray(self._vao_handle)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._vbo_handle)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._elements_handle)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE)
        for each in draw_data.cmd_lists:
            for target, data, size in (
                (gl.GL_ARRAY_BUFFER, each.vtx_buffer, imgui.VERTEX_SIZE),
                (gl.GL_ELEMENT_ARRAY_BUFFER, each.idx_buffer, imgui.INDEX_SIZE),
            ):
                gl.glBufferData(target, data.size() * size, data.data_address(), gl.GL_STREAM_DRAW)
            commands = each.cmd_buffer
            for command in (commands[k] for k in range(commands.size())):
                if count := command.elem_count:
                    clip, first = command.clip_rect, command.idx_offset * imgui.INDEX_SIZE
                    box = clip.x, height - clip.w, clip.z - clip.x, clip.w - clip.y
                    gl.glScissor(*(max(round(ratio * side), 0) for side in box))
                    gl.glBindTexture(gl.GL_TEXTURE_2D, command.get_tex_id())
                    gl.glDrawElements(gl.GL_TRIANGLES, count, _INDEX, first)
        gl.glBindVertexArray(0)
        gl.glScissor(0, 0, round(ratio * width), round(ratio * height))
        self._handle_mouse_cursor()
