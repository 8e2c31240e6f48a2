"""The maker's side panel, and the card that leads to it."""

from __future__ import annotations

from imgui_bundle import ImVec2, imgui

from ....components import Ship
from ....levels import Level, LevelError
from ....levels.document import REMOVE
from ....levels.errors import KeyPath
from ....levels.missions import Allowance, Launcher
from ....levels.missions.kit import Kit
from ....levels.model.body import Body
from ....levels.model.keys import Scope
from ....systems.drawing.theme import Rgba
from ....systems.thrust import ship_row
from ..model.scene import Scene
from ..storage.save_store import shipped_name
from ..ui import forms
from ..ui.style import MARGIN, SMALL
from ..ui.widgets import Widgets, shortened
from ..views.sandbox_view import SandboxView
from . import defaults
from .fields import fields_of
from .goals import add_goal, kinds_of_goal, target_key
from .kit import PART_KINDS, add_part
from .layer import PlanLayer
from .maker import ACTION, DRAWER, Maker, is_mission
from .model_form import ModelForm, draw_row, menu
from .plan import KIT, LAUNCHER, Plan
from .proving import Proof
from .recording import Recording
from .ship import MakeShip
from .tools import GoalTool, report

_WORDS, _LIMITS, _SHIP = ("words",), ("limits",), ("ship",)
_REMOVE_WIDTH, _KIT_INDENT = 26, 12


def add_maker(sandbox: SandboxView) -> None:
    session = sandbox.session
    if session.navigator.browse:  # a mission is made in scenes that are loaded from its text
        sandbox.renderer.add_layer(PlanLayer(lambda: session.scene, lambda: True), before="flashes")
        sandbox.interface.panels.append(MakerPanel(Maker(session)).draw)


class MakerPanel:
    def __init__(self, maker: Maker) -> None:
        self.maker, self.form = maker, ModelForm()

    def draw(self, ui: Widgets) -> None:
        scene = ui.session.scene
        if scene.made_in is scene and ui.session.drawer == DRAWER:
            with forms.form(ui, "maker", "right") as width:
                self._editor(ui, Plan.of(scene), width)
        elif scene.made_in and scene.made_in is not scene:
            self._trial(ui)
        elif not ui.session.drawer and (scene.made_in or _is_own_mission(scene)):
            self._invitation(ui)

    def _invitation(self, ui: Widgets) -> None:
        imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(6, 6))
        at = ui.size[0] - MARGIN, ui.tops["right"]
        with ui.panel("edit this mission", at, (1, 0)), ui.font(SMALL):
            ui.bound(ACTION, "Edit this mission")
        imgui.pop_style_var()

    def _trial(self, ui: Widgets) -> None:
        """The way back, and what became of a win."""
        scene, theme = ui.session.scene, ui.theme
        proof, mission = Proof.of(scene.made_in or scene), scene.sim.mission
        words, color = "You are trying your mission. A win becomes its solution.", theme.muted
        is_solved = False
        if not (mission and scene.sim.level.goals):
            words = "It has no goal yet, so the scene only runs."
        elif proof.replaying:
            words = "Playing your win again, to check it…"
        elif mission.attempt.stars and proof.replay_failed:
            words, color = "That win could not be repeated. Win with more to spare.", theme.warning
        elif mission.attempt.stars and Recording.of(ui.session.scene).actions():
            words, color = "Your win is now the solution, and earns three stars.", theme.barycenter
            is_solved = True
        elif mission.attempt.stars:
            words, color = "It was won by doing nothing. Make a goal harder.", theme.warning
        with forms.form(ui, "trial", "right") as width:
            ui.text(words, color, width)
            if ui.button("back to editing", "Back to editing", on=True, width=forms.equal_width(2)):
                self.maker.edit()
            imgui.same_line()
            ui.bound("save level", "Save mission", width=forms.equal_width(1))
            if is_solved:
                ui.bound("share", "Share it as a picture", width=forms.equal_width(1))

    def _editor(self, ui: Widgets, plan: Plan, width: float) -> None:
        session, third = ui.session, forms.equal_width(3)
        wants_play = ui.button("play mission", "Play", "Try it as a real mission", True, third)
        imgui.same_line()
        if ui.button("save mission", "Save", "Save the mission as a level file", width=third):
            self.maker.take_view()
            session.bindings["save level"].action(session)
        imgui.same_line()
        tip = "Stop making it. Your work is kept, and Ctrl+Z brings it back"
        wants_to_leave = ui.button("leave maker", "Close", tip, width=third)
        ui.text(*_advice(ui, plan), wrap=width)
        imgui.separator()
        self._parts(ui, plan)
        self._other_goals(ui, plan.scene, forms.equal_width(1))
        if wants_play:
            self.maker.play()
        elif wants_to_leave:
            self.maker.leave()

    def _other_goals(self, ui: Widgets, scene: Scene, width: float) -> None:
        """The kinds of goal that have no tool."""
        drawn = {tool.kind for tool in ui.session.tools.values() if isinstance(tool, GoalTool)}
        kinds = {name: x for name, x in kinds_of_goal(scene).items() if name not in drawn}
        options = {name: name.replace("_", " ").capitalize() for name in kinds}
        if kind := menu(ui, "other goal", "Add another kind of goal", options, "", width):
            serial = scene.overlays.selected if target_key(kinds[kind]) else None
            report(scene, add_goal(scene, kind, serial))

    def _parts(self, ui: Widgets, plan: Plan) -> None:
        """A button for each part of the mission, and under the chosen one its form."""
        mission, scene, form = plan.mission, plan.scene, self.form
        if self._part(ui, plan, _WORDS, f"Title: {mission.name or 'none yet'}", removable=False):
            form.rows(ui, Level, (), ("name", "description", "hint"))
        if mission.launcher and self._part(ui, plan, LAUNCHER, "Launcher"):
            form.draw(ui, Launcher, LAUNCHER)
        row = ship_row(bodies := scene.sim.bodies)
        if row is not None and self._part(ui, plan, _SHIP, f"Ship: {bodies.label(row)}"):
            _ship_form(ui, row)
            form.rows(ui, Level, (), ["steering"])
        if mission.kit:
            self._kit(ui, plan, mission.kit)
        for index, goal in enumerate(mission.goals):
            if plan.mission is not mission:  # something was added or removed in this very frame
                return
            try:
                words = goal.label or goal.describe(plan.now)
            except LookupError:
                words = goal.heading
            if self._part(ui, plan, ("goals", index), f"Goal: {words}"):
                form.draw(ui, type(goal), plan.goal_keys(index))
        if mission.goals and self._part(ui, plan, _LIMITS, "Limits", removable=False):
            usable = {"time": True, "launches": mission.launcher, "fuel": plan.has_ship}
            form.rows(ui, Allowance, _LIMITS, [name for name, can in usable.items() if can])

    def _kit(self, ui: Widgets, plan: Plan, kit: Kit) -> None:
        """The kit's zone, then a line for each kind of part, and a list to add one from."""
        if self._part(ui, plan, KIT, "Kit"):
            self.form.rows(ui, Kit, KIT, ["zone"])
        imgui.indent(_KIT_INDENT)
        for index, part in enumerate(kit.stock):
            words, path = f"{part.title} × {part.count}", (*KIT, "parts", index)
            if plan.mission.kit is kit and self._part(ui, plan, path, words, len(kit.stock) > 1):
                self.form.draw(ui, type(part), plan.part_keys(index))
        options, width = {kind: kind.capitalize() for kind in PART_KINDS}, forms.equal_width(1)
        if kind := menu(ui, "kit part", "Add a part to the kit", options, "", width):
            report(plan.scene, add_part(plan.scene, kind))
        imgui.unindent(_KIT_INDENT)

    def _part(
        self, ui: Widgets, plan: Plan, path: KeyPath, words: str, removable: bool = True
    ) -> bool:
        """Returns whether its form is open."""
        name, is_open = " ".join(map(str, ("part", *path))), plan.chosen == path
        width = forms.equal_width(1) - (_REMOVE_WIDTH + 4) * removable
        imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
        label = f"{'▾' if is_open else '▸'} {shortened(words, 36)}"
        if ui.button(name, label, "", is_open, width):
            plan.chosen = None if is_open else path
            ui.drafts.clear()
            ui.field_errors.clear()
        imgui.pop_style_var()
        if removable:
            imgui.same_line()
            if ui.button(f"remove {name}", "×", "Remove it", width=_REMOVE_WIDTH):
                scene = plan.scene
                report(scene, scene.attempt(MakeShip(None)) if path == _SHIP else plan.remove(path))
                return False
        return is_open


def _is_own_mission(scene: Scene) -> bool:
    level = scene.sim.level
    return is_mission(level) and not shipped_name(level.path)


def _ship_form(ui: Widgets, row: int) -> None:
    scene = ui.session.scene
    bodies, level = scene.sim.bodies, scene.sim.level
    field = next(field for field in fields_of(Body) if field.key == "thrust")

    def enter(value: object) -> str | None:
        try:
            keys = {"mass": 1, "thrust": None if value is REMOVE else value}
            thrust = Body.read(keys, Scope(level.mode, level.si)).thrust
        except LevelError as error:
            return error.mistakes[0].message
        return scene.attempt(MakeShip(bodies.serial.item(row) if thrust else None, thrust or 0.0))

    shown = defaults.written(scene, bodies.column(Ship).item(row), "acceleration", 4)
    draw_row(ui, "ship.thrust", field, shown, enter)


def _advice(ui: Widgets, plan: Plan) -> tuple[str, Rgba]:
    """What to do next, or what is wrong."""
    proof, theme = Proof.of(plan.scene), ui.theme
    if not (plan.has_player or plan.mission.goals):
        has_kits = plan.scene.sim.level.environment.solid_bodies
        players = "a launcher, a ship or a kit" if has_kits else "a launcher or a ship"
        return f"Step 1 of 3. Place {players}, with the Mission tools below.", theme.text
    if not plan.mission.goals:
        return "Step 2 of 3. Add a goal, with the Mission tools below.", theme.text
    if proof.state == "flawed":
        return shortened(proof.flaw, 300), theme.warning
    if not plan.mission.solution:
        return "Step 3 of 3. Press Play and win it. Your win becomes the solution.", theme.text
    if proof.state == "proven":
        return "Proven: the solution wins, and doing nothing does not. Save it!", theme.barycenter
    return "Checking that the solution still wins, and that doing nothing does not…", theme.muted
