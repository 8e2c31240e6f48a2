"""Runs imgui over the window, and tells which keys and clicks belong to it."""

from collections.abc import Callable

import arcade
from imgui_bundle import ImVec2, imgui, implot

from ....systems.rendering import RenderSystem
from ..model.session import Session
from .backend import Backend
from .style import apply_style
from .widgets import Widgets


class Interface:
    def __init__(self, window: arcade.Window, session: Session, renderer: RenderSystem) -> None:
        self.window, self.renderer = window, renderer
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        imgui.get_io().set_ini_filename("")
        self._backend = Backend(window, attach_callbacks=False)
        self._backend._window = window  # for the shape of the pointer
        self._listening = False
        self.elapsed = 0.0
        """The seconds for which the game was updated since the last `draw`."""
        self.widgets = Widgets(session, renderer.theme)
        apply_style(renderer.theme)
        self.panels: list[Callable[[Widgets], object]] = []
        """The sandbox view calls these in order in each frame. Add your own."""

    def listen(self, on: bool) -> None:
        """Start or stop passing the window's keys and mouse to imgui."""
        if on != self._listening:
            self._listening = on
            (self.window.push_handlers if on else self.window.remove_handlers)(self._backend)
            imgui.get_io().clear_events_queue()
            imgui.get_io().clear_input_keys()
            self.forget_mouse()

    def forget_mouse(self) -> None:
        """Make imgui treat all mouse buttons as released."""
        imgui.get_io().clear_input_mouse()

    def close_popup(self) -> bool:
        """Close the open menu or list of choices. Returns whether there was one."""
        if was_open := imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
            imgui.internal.close_popups_except_modals()
        return was_open

    @property
    def typing(self) -> bool:
        """Whether keys belong to a text field."""
        return imgui.get_io().want_text_input

    @property
    def control(self) -> bool:
        """Whether Ctrl, or Cmd, is held."""
        return imgui.get_io().key_ctrl or imgui.get_io().key_super

    def covers(self, x: float, y: float) -> bool:
        """Whether the mouse here belongs to the interface.

        imgui's own answer is a frame old, and a tap on a touchpad can come sooner than that.
        """
        y = self.widgets.size[1] - y
        return imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or any(
            each.active
            and not each.flags & imgui.WindowFlags_.no_mouse_inputs
            and 0 <= x - each.pos.x <= each.size.x
            and 0 <= y - each.pos.y <= each.size.y
            for each in self._context.windows
        )

    def draw(self, contents: Callable[[Widgets], object]) -> None:
        """Run one frame of imgui, in which `contents` makes the panels."""
        elapsed, self.elapsed = self.elapsed, 0.0
        self.lay_out(contents, elapsed)
        imgui.render()
        self._backend.render(imgui.get_draw_data())

    def lay_out(self, contents: Callable[[Widgets], object], elapsed: float = 0.0) -> None:
        """Run one frame of imgui without drawing it."""
        widgets, io, window = self.widgets, imgui.get_io(), self.window
        if widgets.theme is not self.renderer.theme:
            widgets.theme = self.renderer.theme
            apply_style(widgets.theme)
        widgets.begin(widgets.session.scene.camera.size)
        ratio = window.get_framebuffer_size()[0] / widgets.size[0]
        io.display_size, io.display_framebuffer_scale = ImVec2(*widgets.size), ImVec2(ratio, ratio)
        io.delta_time = max(elapsed, 1e-4)  # the backend's own would tick pyglet's clock
        imgui.new_frame()
        contents(widgets)
        imgui.end_frame()

    def close(self) -> None:
        self._backend.shutdown()
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)
