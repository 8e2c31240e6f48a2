"""Joins the missions to the window: its keys, layers and panels."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import ImVec2, imgui
from pyglet.window import key

from ..ui.aim import clear_side
from ..ui.hud import draw_hud
from ..ui.panels.timeline import draw_timeline
from ..ui.style import MARGIN, SMALL, packed
from ..ui.toolbar import draw_toolbar
from ..ui.widgets import Widgets
from . import cards, marks
from .game import GROUP, MENU, MissionGame
from .layers import ShipLayer, ZoneLayer
from .record import MOST, campaign

if TYPE_CHECKING:
    from ..game_window import GameWindow


class MissionScreen:
    """In a mission, its own panels stand in for the HUD, the tools and the timeline."""

    def __init__(self, window: GameWindow) -> None:
        self.game = game = MissionGame(window.session)
        interface, panels = window.interface, window.interface.panels
        self._browser = interface.browser
        session = window.session
        for layer in (
            ZoneLayer(lambda: session.scene, game.gestures),
            ShipLayer(lambda: session.scene),
        ):
            window.renderer.add_layer(layer, before="flashes")
        ours = {draw_hud: self._card, draw_toolbar: self._toolbar, draw_timeline: self._timeline}
        panels[:] = [ours.get(panel, panel) for panel in panels]  # type: ignore
        panels += [self._invitation, self._aim, self._verdict]
        interface.sheets["levels"] = self._levels
        interface.sheets[MENU] = lambda ui: cards.draw_menu(ui, game)
        interface.browser.badges.append(self._badge)
        window.push_handlers(
            on_key_release=lambda symbol, _: game.release(key.symbol_string(symbol).lower()),
            on_deactivate=game.release,
        )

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

    def _timeline(self, ui: Widgets) -> None:
        mission = self.game.mission
        if mission and self.game.waiting and not mission.attempt.launches:
            cards.draw_prompt(ui)
        elif not mission or ui.session.scene.paused:
            draw_timeline(ui)

    def _verdict(self, ui: Widgets) -> None:
        if (mission := self.game.mission) and mission.attempt.state != "playing":
            cards.draw_verdict(ui, self.game, mission)

    def _aim(self, ui: Widgets) -> None:
        scene, mission, launch = ui.session.scene, self.game.mission, self.game.gestures.launch
        if mission and launch:
            speed, most = abs(launch.velocity), scene.sim.level.launcher.speed
            start, tip = map(tuple, self.game.gestures.arrow(launch.place, launch.velocity))
            with ui.beside("power", tip, clear_side(scene, start, tip)):
                ui.text(f"{speed / most:.0%} power")
                ui.text(mission.referee.now.say(speed, "speed"), ui.theme.muted)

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
            ui.text(f"{won} / {MOST * len(names)} ")
        imgui.pop_style_var()

    def _levels(self, ui: Widgets) -> None:
        self._browser.opens_on, self.game.listing = GROUP * self.game.listing, False
        self._browser(ui)

    def _badge(self, ui: Widgets, source: str | Path, corner: ImVec2) -> None:
        stars = self.game.record.stars(source)
        if stars or source in campaign():
            low, high = ImVec2(corner.x - 74, corner.y + 6), ImVec2(corner.x - 6, corner.y + 32)
            imgui.get_window_draw_list().add_rect_filled(low, high, packed(ui.theme.panel), 8)
            marks.paint_stars(ui, ImVec2(low.x + 4, low.y + 3), 20, stars)
