"""The screen that ends the campaign, and sums up the stars."""

from imgui_bundle import ImVec2, imgui

from ..storage.catalog import catalog
from ..ui.menus import modal
from ..ui.style import SMALL, TEXT, TITLE
from ..ui.widgets import Widgets
from ..views.menu_view import MenuView
from ..views.sandbox_view import SandboxView
from . import marks
from .game import MissionGame
from .record import MAX_STARS, campaign, chapters

_WIDTH, _TITLES, _COUNTS = 460, 170, 64  # window units: the whole, and its first and last columns


class EndingView(MenuView):
    def __init__(self, sandbox: SandboxView, game: MissionGame) -> None:
        super().__init__(sandbox)
        self.game = game

    def draw_interface(self, ui: Widgets) -> None:
        stars = {name: self.game.record.stars(name) for name in campaign()}
        weakest = min(stars, key=lambda name: stars[name])
        with modal(ui, "Welcome home"), ui.font(SMALL):
            ui.text(_summary(list(stars.values())), ui.theme.muted, _WIDTH)
            imgui.dummy(ImVec2(_WIDTH, 4))
            for title, names in chapters().items():
                _chapter(ui, title, [stars[name] for name in names])
            imgui.separator()
            marks.stars(ui, TITLE + 4, 1, 1)
            imgui.same_line()
            with ui.font(TITLE + 2, bold=True):
                ui.text(f"{sum(stars.values())} of {MAX_STARS * len(stars)}", ui.theme.warning)
            imgui.dummy(ImVec2(0, 4))
            with ui.font(TEXT):
                ui.bound("go on", "All missions", True)
                imgui.same_line()
                about = f"Play {catalog()[weakest].name}"
                if stars[weakest] < MAX_STARS and ui.button("more stars", "Win more stars", about):
                    self.session.open(weakest)
                imgui.same_line()
                if ui.button("sandbox", "To the sandbox"):
                    self.session.open("sandbox")


def _summary(stars: list[int]) -> str:
    if min(stars) == MAX_STARS:
        return "You have won every star of every mission. The sky has nothing left to teach you."
    won = sum(map(bool, stars))
    count = "every mission" if won == len(stars) else f"{won} of the {len(stars)} missions"
    return f"You have been to the Moon and back, and won {count}."


def _chapter(ui: Widgets, title: str, stars: list[int]) -> None:
    left, won, most = imgui.get_cursor_pos_x(), sum(stars), MAX_STARS * len(stars)
    ui.text(title)
    imgui.same_line(_TITLES)
    imgui.begin_group()
    imgui.dummy(ImVec2(0, 0))
    marks.gauge(ui, won / most, _WIDTH - _TITLES - _COUNTS, ui.theme.warning)
    imgui.end_group()
    count = f"{won} / {most}"
    imgui.same_line()
    imgui.set_cursor_pos_x(left + _WIDTH - imgui.calc_text_size(count).x)
    ui.text(count, ui.theme.warning if won == most else ui.theme.muted)
