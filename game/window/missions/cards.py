"""The mission's card, the prompt for the first move, and the verdict."""

from imgui_bundle import ImVec2, imgui

from ....components.mission import Objective
from ....levels import format_quantity
from ....levels.missions import Goal, Situation
from ...missions import Mission
from ...missions.walkthrough import is_timed
from ..editing.actions import reset
from ..model.notices import as_sentence
from ..model.scene import Scene
from ..storage.save_store import shipped_name
from ..ui.style import SMALL, TEXT, TITLE
from ..ui.toolbar import advise
from ..ui.widgets import Widgets, shortened
from . import marks
from .game import MissionGame
from .record import MAX_STARS, campaign, chapters

MAX_GOALS = 12  # that the card lists
_VERDICT = 380  # window units across
_UNRATED = {
    "rewound": "A rewound attempt earns no stars.",
    "edited": "An edited mission earns no stars.",
    "watched": "Watching the solution earns no stars.",
}


def draw_card(ui: Widgets, game: MissionGame, mission: Mission) -> None:
    """The goals and the limits of a mission. It replaces the HUD."""
    scene, names = ui.session.scene, campaign()
    name = shipped_name(scene.source)
    with ui.card("mission", "left") as width:
        if name in names:
            with ui.font(SMALL - 1):
                left = imgui.get_cursor_pos_x()
                place = f"{names.index(name) + 1}/{len(names)}"
                ui.text(f"{place}  {scene.sim.level.chapter}", ui.theme.muted)
                imgui.same_line(left + width - MAX_STARS * 15)
                marks.stars(ui, 15, game.record.stars(name))
        with ui.font(TITLE - 2, bold=True):
            ui.text(shortened(scene.title, 60), wrap=width)
        imgui.spacing()
        with ui.font(SMALL):
            for objective in mission.objectives[:MAX_GOALS]:
                _objective(ui, mission, objective, width)
            imgui.spacing()
            imgui.separator()
            _allowances(ui, mission, width)


def _objective(ui: Widgets, mission: Mission, objective: Objective, width: float) -> None:
    referee, goal, theme = mission.referee, objective.goal, ui.theme
    now, done = referee.now, bool(objective.reached) or mission.attempt.state == "won"
    marks.tick(theme.barycenter if done else theme.danger if goal.forbids else theme.muted, done)
    imgui.same_line()
    imgui.begin_group()
    width -= SMALL + 6
    ui.text(shortened(goal.label or goal.describe(now), 120), wrap=width)
    if not done and (terms := _requirements(ui.session.scene, goal, now)):
        with ui.font(SMALL - 2):
            ui.text(terms, theme.barycenter, width)
    if referee.judging and objective in referee.pending():
        cast = referee.cast(objective)
        if cast and (reading := goal.reading(now, cast[-1][1])):
            with ui.font(SMALL - 2):
                ui.text(reading, theme.muted, width)
        if goal.lasting:
            held = now.time - min(objective.since.values(), default=now.time)
            marks.gauge(ui, held / goal.lasting, width, theme.barycenter)
    imgui.end_group()


def _duration(scene: Scene, time: float) -> str:
    """A level's own unit of time has no name, so it is given as seconds of play at normal speed."""
    return format_quantity(
        time if scene.sim.level.si else time / scene.pace.start, "time", digits=3
    )


def _requirements(scene: Scene, goal: Goal, now: Situation) -> str:
    """The figures that a goal asks for, which its label need not repeat."""
    hold = f"Hold it for {_duration(scene, goal.lasting)}" if goal.lasting else ""
    return "\n".join(filter(None, (goal.requirement(now), hold)))


def _allowances(ui: Widgets, mission: Mission, width: float) -> None:
    scene, limits, attempt = ui.session.scene, mission.referee.limits, mission.attempt
    now, rows = mission.referee.now, {}
    if scene.pace.achieved is not None and scene.pace.lagging and not scene.sim.halted:
        rows["Achieved"] = scene.pace.text(scene.pace.achieved)
    if "mission hint" in scene.notices and is_timed(level := scene.sim.level):
        rows["Stopwatch"] = f"{(min(now.time, attempt.ended) - level.time) / scene.pace.start:.1f}"
    if limits.time:
        rows["Time left"] = _duration(scene, max(limits.time - min(now.time, attempt.ended), 0))
    if scene.sim.level.launcher:
        rows["Launches left"] = str(max(limits.launches - attempt.launches, 0))
    if limits.fuel:
        rows["Fuel"] = now.say(limits.fuel - mission.engine.spent, "speed")
    ui.rows(rows, width)
    if limits.fuel:
        marks.gauge(ui, 1 - mission.engine.spent / limits.fuel, width, ui.theme.warning)
    with ui.font(SMALL - 2):
        if attempt.aided:
            ui.text(_UNRATED[attempt.aided], ui.theme.warning, width)
        elif terms := _terms(scene, mission, MAX_STARS):
            marks.stars(ui, SMALL - 2, MAX_STARS)
            imgui.same_line()
            ui.text(f"for {terms}", ui.theme.muted, width - MAX_STARS * SMALL)


def _terms(scene: Scene, mission: Mission, stars: int) -> str:
    """The conditions for two or three stars, in words."""
    rating, now, terms = mission.referee.level.stars, mission.referee.now, []
    if rating and rating.launches:
        count = rating.launches[stars - 2]
        terms.append("a single launch" if count == 1 else f"{count} launches or fewer")
    if rating and rating.parts:
        count = rating.parts[stars - 2]
        terms.append("a single part" if count == 1 else f"{count} parts or fewer")
    if rating and rating.fuel:
        terms.append(f"using at most {now.say(rating.fuel[stars - 2], 'speed')}")
    if rating and rating.time:
        terms.append(f"a win within {_duration(scene, rating.time[stars - 2])}")
    return " and ".join(terms)


def draw_prompt(ui: Widgets) -> None:
    """How to begin, while the clock waits."""
    level = ui.session.scene.sim.level
    if ui.session.gestures.drag:
        return
    if level.kit:
        words = "Build in the blue zone. Right-click takes a part back."
    elif level.launcher:
        words = "Drag the way that you want to launch, and let go."
    elif ui.session.scene.sim.bodies.axes == 3:
        words = "Hold W (normal) or S (antinormal) to turn the orbit."
    elif level.orbital:
        words = "Hold ↑ to speed up or ↓ to slow down, or click the path to plan a burn."
    else:
        words = "Hold the arrow keys to thrust."
    advise(ui, f"{words} Space starts the clock.")


def draw_verdict(ui: Widgets, game: MissionGame, mission: Mission) -> None:
    attempt, theme = mission.attempt, ui.theme
    won, (left, right) = attempt.state == "won", ui.between
    width = min(_VERDICT, right - left)
    at = ui.centred(width), ui.tops["middle"]
    with ui.panel("verdict", at, (0.5, 0), 0, ((width, 0), (width, ui.size[1]))):
        room = imgui.get_content_region_avail().x
        with ui.font(TITLE + 2, bold=True):
            title = "Mission complete" if won else "Not this time"
            ui.text(title, theme.barycenter if won else theme.danger)
        if attempt.stars:
            imgui.same_line(room - MAX_STARS * 26 + 16)
            marks.stars(ui, 26, attempt.stars)
        with ui.font(SMALL):
            if not won:
                ui.text(shortened(as_sentence(attempt.reason), 200), wrap=room)
            elif attempt.aided:
                ui.text(_UNRATED[attempt.aided], wrap=room)
            elif attempt.stars < MAX_STARS:
                terms = _terms(ui.session.scene, mission, attempt.stars + 1)
                ui.text(f"One more star for {terms}.", wrap=room)
        imgui.dummy(ImVec2(0, 2))
        with ui.font(TEXT):
            again = "Your turn" if attempt.aided == "watched" else "Try again"
            if ui.session.navigator.browse or not attempt.stars:
                ui.bound("go on", _onward(game) if attempt.stars else again, True)
                imgui.same_line()
            if attempt.stars and ui.button("again", "Play again", ui.tip("reset")):
                reset(ui.session)
            elif not attempt.stars and ui.button("verdict hint", "Hint", ui.tip("mission hint")):
                game.toggle_hint()


def _onward(game: MissionGame) -> str:
    """Where a win leads."""
    if game.session.scene.made_in:
        return "Back to editing"
    if game.following is None:
        return "The end" if game.is_last else "All missions"
    starts = {names[0]: title for title, names in chapters().items()}
    title = starts.get(game.following)
    return f"Next chapter: {title}" if title else "Next mission"
