"""The pause menu of a mission."""

from imgui_bundle import ImVec2, imgui

from ..editing.actions import reset
from ..ui.menus import modal
from ..ui.style import TEXT
from ..ui.widgets import Widgets, shortened
from ..views.menu_view import MenuView
from ..views.sandbox_view import SandboxView
from .game import MissionGame

_WIDTH = 260  # window units


class PauseView(MenuView):
    """Each choice shows the key that does the same."""

    def __init__(self, sandbox: SandboxView, game: MissionGame) -> None:
        super().__init__(sandbox)
        self.game = game

    def draw_interface(self, ui: Widgets) -> None:
        session, game = self.session, self.game
        choices = {
            "resume": ("Resume", "go on", game.go_on),
            "restart": ("Start again", "reset", lambda: reset(session)),
            "missions": ("All missions", "missions", game.list_missions),
            "controls": ("Controls", "help", lambda: session.toggle_menu("help")),
            "quit": ("Quit the game", "quit", session.quit),
        }
        with modal(ui, "Paused"), ui.font(TEXT):
            ui.text(shortened(session.scene.title, 60), ui.theme.muted, _WIDTH)
            imgui.spacing()
            imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
            for name, (label, binding, action) in choices.items():
                if binding not in session.bindings:
                    continue
                if ui.button(name, label, on=name == "resume", width=_WIDTH):
                    action()
                cap = session.bindings[binding].shown
                imgui.same_line(_WIDTH - imgui.calc_text_size(cap).x - 12)
                ui.text(cap, ui.theme.muted)
            imgui.pop_style_var()
