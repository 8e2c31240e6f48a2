"""Adds the endless game to the window, with its score and the card that ends it."""

from pathlib import Path

from imgui_bundle import ImVec2, imgui

from ....systems.drawing.theme import Rgba
from ....systems.endless import EndlessGame, forager_row, hunger
from ..missions.marks import gauge
from ..storage.save_store import shipped_name
from ..ui.style import SMALL, TITLE, packed
from ..ui.widgets import Widgets
from ..views.browser import BrowserView
from ..views.sandbox_view import SandboxView
from .layer import EndlessLayer
from .play import EndlessPlay, Run

_CARD = 300  # window units across
_UNRATED = "A rewound, edited or saved game sets no best."


def add_endless(sandbox: SandboxView, browser: BrowserView) -> None:
    session = sandbox.session
    play = EndlessPlay(session)
    sandbox.renderer.add_layer(EndlessLayer(lambda: session.scene), before="flashes")
    sandbox.interface.widgets.huds.append(lambda ui: play.game and _draw_score(ui, play, play.game))
    sandbox.interface.panels.append(lambda ui: play.game and _draw_ending(ui, play, play.game))
    browser.badges.append(lambda ui, source, corner: _draw_badge(ui, play, source, corner))


def _draw_score(ui: Widgets, play: EndlessPlay, game: EndlessGame) -> bool:
    scene = ui.session.scene
    bodies, theme = scene.sim.bodies, ui.theme
    if (row := forager_row(bodies)) is None:
        return True
    with ui.card("score", "left") as width:
        best = play.best(shipped_name(scene.source))
        _big(ui, f"{game.score}", theme.barycenter if game.score > best > 0 else theme.text)
        with ui.font(SMALL):
            words = f"Best {best}"
            imgui.same_line(width + 16 - imgui.calc_text_size(words).x)
            ui.text(words, theme.muted)
            fed = 1 - hunger(bodies, row)
            gauge(ui, fed, width, theme.barycenter if fed > 0.5 else theme.danger)
            if fed <= 0.5:
                ui.text("You are starving. Eat!", theme.danger)
            if not Run.of(scene).is_rated:
                ui.text(_UNRATED, theme.warning, width)
    return True


def _draw_ending(ui: Widgets, play: EndlessPlay, game: EndlessGame) -> None:
    if not game.ending:
        return
    scene, theme = ui.session.scene, ui.theme
    run, limits = Run.of(scene), ((_CARD, 0), (_CARD, ui.size[1]))
    with ui.panel("game over", (ui.size[0] / 2, ui.tops["middle"]), (0.5, 0), 0, limits):
        width = imgui.get_content_region_avail().x
        _big(ui, game.ending, theme.danger)
        minutes, seconds = divmod(int(game.lasted), 60)
        figures = {"Score": game.score, "Best": play.best(shipped_name(scene.source))}
        figures |= {"Lasted": f"{minutes}:{seconds:02}", "Seed": game.seed}
        ui.rows({name: str(value) for name, value in figures.items()}, width)
        with ui.font(SMALL):
            if not run.is_rated:
                ui.text(_UNRATED, theme.warning, width)
            elif game.score > run.best_before:
                ui.text("A new best!", theme.barycenter)
        imgui.spacing()
        half = (width - imgui.get_style().item_spacing.x) / 2
        if ui.button("same seed", "Again", ui.tip("same seed", "The same world"), True, half):
            play.restart(same_seed=True)
        imgui.same_line()
        if ui.button("new seed", "New seed", "Another world", width=half):
            play.restart(same_seed=False)


def _big(ui: Widgets, words: str, color: Rgba) -> None:
    with ui.font(TITLE + 2, bold=True):
        ui.text(words, color)


def _draw_badge(ui: Widgets, play: EndlessPlay, source: str | Path, corner: ImVec2) -> None:
    if best := play.best(source):
        words, draw = f"Best {best}", imgui.get_window_draw_list()
        low = ImVec2(corner.x - imgui.calc_text_size(words).x - 22, corner.y + 6)
        draw.add_rect_filled(low, ImVec2(corner.x - 6, corner.y + 32), packed(ui.theme.panel), 8)
        draw.add_text(ImVec2(low.x + 8, low.y + 5), packed(ui.theme.warning), words)
