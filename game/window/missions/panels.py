"""Adds the missions to the window, with their layers, panels and pause menu."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from ..editing.timeline_panel import draw_timeline
from ..inspector.hud import draw_hud
from ..tools.options_panel import draw_tilt
from ..ui.style import MARGIN, SMALL, packed
from ..ui.toolbar import draw_toolbar
from ..ui.widgets import Widgets
from ..views.browser import BrowserView
from ..views.sandbox_view import SandboxView
from . import cards, marks
from .game import GROUP, MENU, MissionGame
from .layers import ZoneLayer
from .pause_menu import PauseView
from .record import MAX_STARS, campaign
from .ship_layer import ShipLayer


def add_missions(sandbox: SandboxView, browser: BrowserView) -> None:
    session = sandbox.session
    game = MissionGame(session, lambda: browser.open_group(GROUP))
    session.menus[MENU] = PauseView(sandbox, game)
    zones = ZoneLayer(lambda: session.scene, lambda: game.launcher.aimed(session))
    for layer in (zones, ShipLayer(lambda: session.scene)):
        sandbox.renderer.add_layer(layer, before="flashes")
    MissionPanels(game, sandbox.interface.panels, browser)


class MissionPanels:
    """In a mission, these panels replace the HUD, the tools and the timeline."""

    def __init__(
        self, game: MissionGame, panels: list[Callable[[Widgets], object]], browser: BrowserView
    ) -> None:
        self.game = game
        ours = {draw_hud: self._card, draw_toolbar: self._toolbar, draw_timeline: self._timeline}
        panels[:] = [ours.get(panel, panel) for panel in panels]  # type: ignore
        panels += [self._invitation, self._verdict]
        browser.badges.append(self._badge)

    def _card(self, ui: Widgets) -> None:
        if mission := self.game.mission:
            cards.draw_card(ui, self.game, mission)
        else:
            draw_hud(ui)

    def _toolbar(self, ui: Widgets) -> None:
        draw_toolbar(ui, self._buttons if self.game.mission else None)

    def _buttons(self, ui: Widgets) -> None:
        ui.bound("mission hint", "Hint", "mission hint" in ui.session.scene.notices)
        for name in ("solution", "missions"):
            imgui.same_line()
            ui.bound(name, name.capitalize())
        sim = ui.session.scene.sim
        if sim.level.launcher and sim.bodies.axes == 3:
            imgui.same_line()
            draw_tilt(ui)

    def _timeline(self, ui: Widgets) -> None:
        mission = self.game.mission
        if mission and self.game.waiting and not mission.attempt.launches:
            cards.draw_prompt(ui)
        elif not mission or ui.session.scene.paused:
            draw_timeline(ui)

    def _verdict(self, ui: Widgets) -> None:
        if (mission := self.game.mission) and mission.attempt.state != "playing":
            cards.draw_verdict(ui, self.game, mission)

    def _invitation(self, ui: Widgets) -> None:
        """The way to the campaign from every other level."""
        if "missions" not in ui.session.bindings or self.game.mission or ui.session.drawer:
            return
        names, at = campaign(), (ui.size[0] - MARGIN, ui.tops["right"])
        won = sum(map(self.game.record.stars, names))
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(8, 8))
        with ui.panel("invitation", at, (1, 0)), ui.font(SMALL):
            ui.bound("missions", "Play the missions", True)
            imgui.same_line(0, 10)
            corner = imgui.get_cursor_screen_pos()
            marks.paint_stars(ui, ImVec2(corner.x, corner.y + 5), 18, 1, 1)
            imgui.dummy(ImVec2(16, 0))
            imgui.same_line()
            ui.text(f"{won} / {MAX_STARS * len(names)} ")
        imgui.pop_style_var()

    def _badge(self, ui: Widgets, source: str | Path, corner: ImVec2) -> None:
        stars = self.game.record.stars(source)
        if stars or source in campaign():
            low, high = ImVec2(corner.x - 74, corner.y + 6), ImVec2(corner.x - 6, corner.y + 32)
            imgui.get_window_draw_list().add_rect_filled(low, high, packed(ui.theme.panel), 8)
            marks.paint_stars(ui, ImVec2(low.x + 4, low.y + 3), 20, stars)
