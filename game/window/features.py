"""Puts the game together. Each feature attaches itself through the seams that a user has too."""

from __future__ import annotations

from ...systems.drawing.theme import DARK
from .controls.controller_keys import ControllerKeys
from .editing.timeline_panel import draw_timeline
from .endless.panels import add_endless
from .flight.layer import FlightLayer
from .flight.panel import draw_burn_panel
from .graphs.panel import Graphs
from .inspector.hud import draw_hud
from .inspector.panel import draw_inspector
from .laws.panel import draw_laws_panel
from .laws.slider_panel import draw_sliders
from .maker.panel import add_maker
from .missions.panels import add_missions
from .model.display import theme_of
from .model.free_view import OpeningView
from .overlays.arrow_layer import ArrowLayer
from .overlays.arrows import Arrows
from .overlays.grid import GridLayer
from .overlays.panel import draw_view_panel
from .overlays.view_3d import View3dSwitch
from .preview.layer import PathLayer
from .rules_of_play import add_rules_of_play
from .sound.feature import add_sounds
from .sound.speaker import shared_speaker
from .storage.clipboard import SystemClipboard
from .storage.clips import add_clips
from .storage.screenshots import add_screenshots
from .storage.sharing import add_sharing
from .tools.black_holes import explain_holes
from .tools.layers import AimLayer, ToolBackgroundLayer, draw_tool_labels
from .ui.corner import draw_corner
from .ui.menu_bar import MenuBar
from .ui.messages import draw_advice, draw_messages
from .ui.toolbar import draw_toolbar
from .ui.uncovering import uncover_scene
from .views.browser import BrowserView
from .views.help import HelpView
from .views.sandbox_view import SandboxView


def add_features(sandbox: SandboxView) -> None:
    session, browser = sandbox.session, BrowserView(sandbox)
    add_rules_of_play(session)
    browser.add_keys()
    session.menus |= {"help": HelpView(sandbox), "levels": browser}
    _add_layers(sandbox)
    _add_panels(sandbox)
    _follow_display_settings(sandbox)
    add_screenshots(session, sandbox.renderer)
    session.clipboard = SystemClipboard(sandbox.window)
    add_sharing(session, sandbox.window.ctx)
    add_clips(sandbox.session, sandbox.renderer)
    session.on_scene(explain_holes)
    session.on_scene(OpeningView.of)
    add_missions(sandbox, browser)
    add_endless(sandbox, browser)
    add_maker(sandbox)
    add_sounds(session, shared_speaker())
    ControllerKeys(session, sandbox.controllers)


def _add_layers(sandbox: SandboxView) -> None:
    session, renderer = sandbox.session, sandbox.renderer
    # The toolbar would cover the renderer's own legend of the 3D view, so a card shows that text.
    renderer.layers = [layer for layer in renderer.layers if layer.name != "legend"]
    renderer.add_layer(GridLayer(lambda: session.scene), before="guides")
    renderer.add_layer(ToolBackgroundLayer(session), before="guides")
    renderer.add_layer(PathLayer(session))
    renderer.add_layer(FlightLayer(sandbox.interface.widgets))
    renderer.add_layer(ArrowLayer(lambda: session.scene, lambda: Arrows.of(session.scene).handle()))
    renderer.add_layer(AimLayer(session))


def _add_panels(sandbox: SandboxView) -> None:
    sandbox.interface.panels += [
        draw_tool_labels,
        draw_toolbar,  # before the cards, which end above it
        draw_timeline,
        draw_advice,
        MenuBar(),
        draw_hud,
        View3dSwitch(sandbox.session).draw,
        draw_corner,
        draw_burn_panel,
        draw_sliders,
        Graphs(sandbox.session),
        draw_laws_panel,
        draw_view_panel,
        uncover_scene,
        draw_inspector,  # after the other cards, as it may go to either side
        draw_messages,
    ]


def _follow_display_settings(sandbox: SandboxView) -> None:
    """Act only when a setting changes, so that a program's own choice stays."""
    applied, was_calm = DARK, False

    def update(_elapsed: float) -> None:
        nonlocal applied, was_calm
        if (theme := theme_of(sandbox.session.settings)) is not applied:
            applied = sandbox.renderer.theme = theme
        if (calm := sandbox.session.settings.get("calm", False)) != was_calm:
            was_calm = sandbox.renderer.calm = calm

    sandbox.session.each_frame.append(update)
