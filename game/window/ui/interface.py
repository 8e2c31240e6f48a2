"""Runs imgui over the window, and says which input is its own."""

from collections.abc import Callable

import arcade
from imgui_bundle import ImVec2, imgui, implot

from ....systems.rendering import RenderSystem
from ..layers.arrows import ArrowLayer
from ..layers.measures import GridLayer, RulerLayer
from ..layers.moons import MoonZoneLayer
from ..layers.paths import PathLayer
from ..model.session import Session
from .aim import AimLayer, draw_length, draw_orbit_verdict, draw_speed
from .backend import Backend
from .hud import draw_hud
from .menus import draw_corner, draw_help
from .messages import draw_messages
from .panels.browser import Browser
from .panels.graphs import Graphs
from .panels.inspector import draw_inspector
from .panels.sliders import draw_sliders
from .panels.timeline import draw_timeline
from .panels.view import draw_view
from .panels.world import draw_world
from .style import apply_style
from .toolbar import draw_toolbar
from .widgets import Widgets


class Interface:
    def __init__(self, window: arcade.Window, session: Session, renderer: RenderSystem) -> None:
        self._window, self._renderer = window, renderer
        self._context = imgui.create_context()
        self._plots = implot.create_context()
        imgui.get_io().set_ini_filename("")
        self._backend = Backend(window)
        self.widgets = Widgets(session, renderer.theme)
        apply_style(renderer.theme)
        renderer.add_layer(GridLayer(lambda: session.scene), before="guides")
        renderer.add_layer(MoonZoneLayer(session), before="guides")
        renderer.add_layer(PathLayer(session))
        renderer.add_layer(ArrowLayer(lambda: session.scene, lambda: session.gestures.handle))
        renderer.add_layer(RulerLayer(session))
        renderer.add_layer(AimLayer(session))
        self.panels: list[Callable[[Widgets], object]] = [
            draw_speed,
            draw_orbit_verdict,
            draw_length,
            draw_toolbar,  # before the cards, which end above it
            draw_timeline,
            draw_hud,
            draw_inspector,
            draw_corner,
            draw_sliders,
            Graphs(),
            draw_world,
            draw_view,
            draw_messages,
        ]
        """Called in order each frame. Add your own."""
        self.browser = Browser(window.ctx)
        self.sheets: dict[str | None, Callable[[Widgets], object]] = {
            "levels": self.browser,
            "help": draw_help,
        }
        """While `session.panel` names one of these, it is drawn in place of all the panels."""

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

    def draw(self, elapsed: float) -> None:
        widgets, io, window = self.widgets, imgui.get_io(), self._window
        if widgets.theme is not self._renderer.theme:
            widgets.theme = self._renderer.theme
            apply_style(widgets.theme)
        widgets.begin(widgets.session.scene.camera.size)
        ratio = window.get_framebuffer_size()[0] / widgets.size[0]
        io.display_size, io.display_framebuffer_scale = ImVec2(*widgets.size), ImVec2(ratio, ratio)
        io.delta_time = max(elapsed, 1e-4)  # the backend's own would tick pyglet's clock
        imgui.new_frame()
        sheet = self.sheets.get(widgets.session.panel)
        for panel in [sheet] if sheet else self.panels:
            panel(widgets)
        imgui.render()
        self._backend.render(imgui.get_draw_data())

    def close(self) -> None:
        self._backend.shutdown()
        implot.destroy_context(self._plots)
        imgui.destroy_context(self._context)
