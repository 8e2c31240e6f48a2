"""The views before and after an attempt. The scene plays behind them, and the tools work."""

from collections.abc import Callable

from ..ui.widgets import Widgets
from ..views.sandbox_view import SandboxView
from . import cards
from .game import MissionGame


class BriefingView(SandboxView):
    """While the clock waits, it says how to begin. That takes the place of the timeline."""

    def __init__(self, sandbox: SandboxView, timeline: Callable[[Widgets], object]) -> None:
        super().__init__(sandbox.session, sandbox.interface)
        self._timeline = timeline

    def draw_interface(self, ui: Widgets) -> None:
        tool = self.session.tools.get(self.session.tools.selected or "")
        for panel in self.interface.panels:
            if panel != self._timeline:
                panel(ui)
            elif not (tool and tool.shelf == "Look"):  # a drag would do something else
                cards.draw_prompt(ui)


class ResultView(SandboxView):
    """The verdict, with the stars and the way on."""

    def __init__(self, sandbox: SandboxView, game: MissionGame) -> None:
        super().__init__(sandbox.session, sandbox.interface)
        self.game = game

    def draw_interface(self, ui: Widgets) -> None:
        super().draw_interface(ui)
        if (mission := self.game.mission) and mission.attempt.state != "playing":
            cards.draw_verdict(ui, self.game, mission)


def add_screens(
    sandbox: SandboxView, game: MissionGame, timeline: Callable[[Widgets], object]
) -> None:
    """Show the view that fits the attempt, unless a menu or a program's own view is showing."""
    briefing, result = BriefingView(sandbox, timeline), ResultView(sandbox, game)

    def choose(_elapsed: float) -> None:
        mission, shown, wanted = game.mission, sandbox.window.current_view, sandbox
        if mission and mission.attempt.state != "playing":
            wanted = result
        elif mission and game.waiting and not mission.attempt.launches:
            wanted = briefing
        if shown is not wanted and shown in (sandbox, briefing, result):
            sandbox.window.show_view(wanted)

    sandbox.session.after_frame.append(choose)
