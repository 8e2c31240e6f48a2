"""The switch between absorbing and shattering."""

from imgui_bundle import imgui

from ....systems.physics.contacts.outcomes import OUTCOMES
from ..editing.commands import Configure
from ..ui.icons import divider, icon_button
from ..ui.widgets import Widgets

_CHOICES = {"merge": ("Absorb", "circle_dot"), "shatter": ("Shatter", "burst")}


def draw_shatter_switch(ui: Widgets) -> None:
    """There is none where bodies do neither, where the laws are locked, or in the endless game."""
    scene = ui.session.scene
    rules = scene.sim.world.rules
    applies = rules.environment.has_orbits and rules.collisions in _CHOICES
    if not applies or scene.sim.endless or scene.refusal(Configure({})):
        return
    for rule, (label, icon) in _CHOICES.items():
        on = rules.collisions == rule
        if icon_button(ui, f"switch {rule}", icon, label, OUTCOMES[rule].about, on) and not on:
            scene.perform(Configure({"collisions": rule}))
        imgui.same_line()
    divider()
