"""The card of a mission's kit: the parts that are left, and the button that runs the machine."""

from imgui_bundle import ImVec2, imgui

from ....levels.missions.kit import KitLink, KitPart, KitSolid
from ...missions.machine import Machine
from ..ui.style import SMALL
from ..ui.widgets import Widgets, shortened
from .kit_tool import Choice, KitTool
from .moves import Build


def draw_kit(ui: Widgets, tool: KitTool, machine: Machine) -> None:
    scene = ui.session.scene
    with ui.card("kit", "left") as width, ui.font(SMALL):
        in_hand = tool.in_hand(scene) if machine.building else None
        imgui.push_style_var(imgui.StyleVar_.button_text_align, ImVec2(0, 0.5))
        for part in machine.kit.stock:
            left, edge = machine.left(part.title), imgui.get_cursor_pos_x() + width - 8
            imgui.begin_disabled(not (left and machine.building))
            label = shortened(part.title, 18)
            if ui.button(f"part {part.title}", label, _advice(part), part is in_hand, width):
                puts_down = part is in_hand and scene.sim.level.launcher  # so that one can launch
                Choice.of(scene).name = "" if puts_down else part.title
            imgui.same_line(edge - imgui.calc_text_size(words := f"{left} left").x)
            ui.text(words)
            imgui.end_disabled()
        imgui.pop_style_var()
        if not machine.building:
            if ui.button("build again", "Back to building", ui.tip("reset"), True, width):
                ui.session.bindings["reset"].action(ui.session)
            return
        if in_hand:
            with ui.font(SMALL - 2):
                ui.text(_advice(in_hand), ui.theme.muted, width)
        half = (width - imgui.get_style().item_spacing.x) / 2
        if ui.button("run", "Run", ui.tip("pause", "Run the machine"), not in_hand, half):
            scene.paused = False
            scene.notices.pop("refused", None)
        imgui.same_line()
        imgui.begin_disabled(not machine.layout)
        if ui.button("take all back", "Take back", "Return every part to the kit", width=half):
            scene.perform(Build(()))
        imgui.end_disabled()


def _advice(part: KitPart) -> str:
    if isinstance(part, KitLink):
        return "Drag from a body to a point."
    if not isinstance(part, KitSolid):
        return "Click on a body."
    return "Drag from one end to the other." if part.arm else "Click to place it."
