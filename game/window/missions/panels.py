"""Adds the missions to the window, with their layers, panels and pause menu."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from ..editing.timeline_panel import draw_timeline
from ..inspector.hud import draw_hud
from ..tools.options_panel import draw_tilt
from ..ui.corner import draw_corner
from ..ui.icons import BUTTON, bound_icon
from ..ui.style import SMALL, packed
from ..ui.toolbar import draw_toolbar
from ..ui.widgets import Widgets
from ..views.browser import BrowserView
from ..views.sandbox_view import SandboxView
from . import cards, marks
from .ending import EndingView
from .game import ENDING, GROUP, MENU, MissionGame
from .kit_card import draw_kit
from .kit_layer import KitLayer
from .layers import ZoneLayer
from .pause_menu import PauseView
from .record import MAX_STARS, campaign
from .screens import add_screens
from .ship_layer import ShipLayer


def add_missions(sandbox: SandboxView, browser: BrowserView) -> None:
    session = sandbox.session
    game = MissionGame(session, lambda: browser.open_group(GROUP))
    session.menus[MENU] = PauseView(sandbox, game)
    session.menus[ENDING] = EndingView(sandbox, game)
    zones = ZoneLayer(lambda: session.scene, lambda: game.launcher.aimed(session))
    for layer in (zones, KitLayer(lambda: session.scene), ShipLayer(lambda: session.scene)):
        sandbox.renderer.add_layer(layer, before="flashes")
    add_screens(sandbox, game, MissionPanels(game, sandbox.interface.panels, browser).timeline)


class MissionPanels:
    """In a mission, these panels replace the HUD, the tools and the timeline."""

    def __init__(
        self, game: MissionGame, panels: list[Callable[[Widgets], object]], browser: BrowserView
    ) -> None:
        self.game = game
        ours = {draw_hud: self._card, draw_toolbar: self._toolbar, draw_timeline: self.timeline}
        ours |= {draw_corner: self._corner}
        panels[:] = [ours.get(panel, panel) for panel in panels]  # type: ignore
        browser.badges.append(self._badge)
        browser.tally = self._tally

    def _card(self, ui: Widgets) -> None:
        if mission := self.game.mission:
            cards.draw_card(ui, self.game, mission)
            if mission.machine:
                draw_kit(ui, self.game.builder, mission.machine)
        else:
            draw_hud(ui)

    def _toolbar(self, ui: Widgets) -> None:
        draw_toolbar(ui, self._buttons if self.game.mission else None)

    def _buttons(self, ui: Widgets) -> None:
        hinting = "mission hint" in ui.session.scene.notices
        bound_icon(ui, "mission hint", "lightbulb", "Hint", hinting)
        bound_icon(ui, "solution", "film", "Solution")
        sim = ui.session.scene.sim
        if sim.level.launcher and sim.bodies.axes == 3:
            draw_tilt(ui)

    def timeline(self, ui: Widgets) -> None:
        if not self.game.mission or ui.session.scene.paused:
            draw_timeline(ui)

    def _corner(self, ui: Widgets) -> None:
        draw_corner(ui, self._invitation if "missions" in ui.session.bindings else None)

    def _invitation(self, ui: Widgets, width: float) -> None:
        """The way to the campaign, with the stars won so far."""
        names, at = campaign(), imgui.get_cursor_screen_pos()
        won = sum(map(self.game.record.stars, names))
        begun = won or self.game.mission
        label = f"     Missions  {won}/{MAX_STARS * len(names)}" if begun else "     Play missions"
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, (BUTTON - SMALL) / 2))
        ui.bound("missions", label, not self.game.mission, width)
        imgui.pop_style_var()
        left = at.x + (width - imgui.calc_text_size(label).x) / 2
        marks.paint_stars(ui, ImVec2(left - 2, at.y + 6), 18, 1, 1)

    def _tally(self, sources: list[str | Path]) -> str:
        missions = set(campaign()).intersection(sources)
        won = sum(map(self.game.record.stars, missions))
        return f"★ {won} / {MAX_STARS * len(missions)}" if missions else ""

    def _badge(self, ui: Widgets, source: str | Path, corner: ImVec2) -> None:
        stars = self.game.record.stars(source)
        if stars or source in campaign():
            low, high = ImVec2(corner.x - 74, corner.y + 6), ImVec2(corner.x - 6, corner.y + 32)
            imgui.get_window_draw_list().add_rect_filled(low, high, packed(ui.theme.panel), 8)
            marks.paint_stars(ui, ImVec2(low.x + 4, low.y + 3), 20, stars)
