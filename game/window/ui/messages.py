"""The cards at the top: the level's description, what has happened, and what went wrong."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from ..editing.actions import reset
from ..model.introduction import Introduction
from ..model.notices import Notices
from ..model.playback import COMPILE_MESSAGE_DELAY
from .style import GAP, SIDES, SMALL, TITLE
from .widgets import Widgets, shortened

_CHOICES = {
    "Dismiss": "Close this message",
    "Stop": "Give this up, and stay here",
    "Restore": "Open the scene that you left here",
    "No thanks": "Do not offer that scene again",
    "Back to it": "Carry on with that attempt",
    "Name it": "Give this save a name of your own  (F2)",
    "Undo": "Put it back among your saves",
    "Bring it back": "Undo, and return to your scene  (Ctrl+Z)",
}
TOP_SHARE = 0.23  # of the window's height, down to which a description may reach
MAX_LINES = 8  # of a list of mistakes


def draw_messages(ui: Widgets) -> None:
    session, stack = ui.session, _Stack(ui)
    intro = Introduction.of(session.scene)
    if halted := not session.scene.sim.level.goals and session.scene.sim.halted:
        with stack.card("halted"):
            with ui.font(TITLE + 6, bold=True):
                ui.text("COLLISION", ui.theme.danger)
            ui.text(halted.removeprefix("COLLISION: "), wrap=stack.width)
            if ui.button("again", "Start again", ui.tip("reset")):
                reset(session)
    if intro.waited > COMPILE_MESSAGE_DELAY:
        with stack.card("compiling"):
            ui.text(f"{session.scene.compile_message} {intro.waited:.0f} s", ui.theme.warning)
            when = "At each launch" if session.scene.awaits_user_forces else "Only the first time"
            with ui.font(SMALL):
                ui.text(f"{when}. You can build meanwhile.", ui.theme.muted)
    for notices in (session.notices, session.scene.notices):
        for topic in list(notices):
            _notice(ui, stack, notices, topic)
    description = session.scene.sim.level.description
    if description and intro.description_left > 0 and not halted:
        imgui.push_style_var(imgui.StyleVar_.alpha, min(intro.description_left, 1.0))
        _description(ui, stack, shortened(description.strip(), 900))
        imgui.pop_style_var()


def draw_advice(ui: Widgets) -> None:
    """Say what the tool in hand does, until the player has used it or had time to read it."""
    session, tools, tool = ui.session, ui.session.tools, ui.session.tools.current
    if tool is None or tools.advice_left[tool.name] <= 0:
        return
    level, intro = session.scene.sim.level, Introduction.of(session.scene)
    explained = level.goals or (level.description and intro.description_left > 0)
    if (tool.name == tools.selected or not explained) and (words := tool.tooltip_for(session)):
        tools.advice_left[tool.name] -= min(imgui.get_io().delta_time, 0.1)
        stack = _Stack(ui)
        with stack.card("advice", imgui.WindowFlags_.no_inputs), ui.font(SMALL):
            ui.text(shortened(words, 300), ui.theme.accent, stack.width)


def _description(ui: Widgets, stack: "_Stack", words: str) -> None:
    """It goes to the emptier side if it would reach too far down into the scene."""
    passive, side = imgui.WindowFlags_.no_inputs, min(SIDES, key=lambda side: ui.tops[side])
    with ui.font(SMALL):
        height = imgui.calc_text_size(words, wrap_width=stack.width).y
        if ui.tops["middle"] + height + 20 <= TOP_SHARE * ui.size[1]:
            with stack.card("description", passive):
                ui.text(words, wrap=stack.width)
        else:
            with ui.card("message description", side) as width:
                ui.text(words, wrap=width)


def _notice(ui: Widgets, stack: "_Stack", notices: Notices, topic: str) -> None:
    if (notice := notices.get(topic)) is None:  # a choice on another one has ended it
        return
    if notice.left == math.inf and notice.tone == "info" and not notice.choices:
        # What stays to be read while playing, such as a hint, must not cover the scene.
        with ui.card(f"message {topic}", "left") as width, ui.font(SMALL):
            ui.text(shortened(notice.text.strip(), 900), ui.theme.accent, width)
        return
    lines = [shortened(line, 400) for line in notice.text.splitlines()]
    if len(lines) > MAX_LINES:
        lines[MAX_LINES:] = [f"and {len(lines) - MAX_LINES} more; `gravbox check` lists all"]
    with (
        stack.card(topic, 0 if notice.choices else imgui.WindowFlags_.no_inputs),
        ui.font(SMALL),
    ):
        length = imgui.calc_text_size(" ".join([*lines, *notice.choices])).x
        length += len(notice.choices) * (2 * imgui.get_style().frame_padding.x + 6)
        beside = bool(notice.choices) and notice.tone == "info" and length < stack.width
        if beside:
            imgui.align_text_to_frame_padding()
        ui.text(
            "\n".join(lines), ui.theme.danger if notice.tone == "problem" else None, stack.width
        )
        for place, choice in enumerate(notice.choices):
            if beside or place:
                imgui.same_line(0, 6 if place else 14)
            if ui.button(choice.lower(), choice, _CHOICES.get(choice, choice)):
                notices.choose(topic, choice)


class _Stack:
    """Cards one under another, between the HUD and the corner buttons."""

    def __init__(self, ui: Widgets) -> None:
        left, right = ui.between
        self.ui, self.width = ui, max(min(right - left - 24, 600), 100)
        self.x = ui.centred(self.width + 24)

    @contextmanager
    def card(self, name: str, flags: int = 0) -> Iterator[None]:
        with self.ui.panel(f"message {name}", (self.x, self.ui.tops["middle"]), (0.5, 0), flags):
            yield
            self.ui.tops["middle"] += imgui.get_window_height() + GAP
