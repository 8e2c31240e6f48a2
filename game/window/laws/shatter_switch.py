"""The switch between merging and shattering, which is on the screen whenever no panel is open."""

from ....systems.physics.contacts.outcomes import OUTCOMES
from ..editing.commands import Configure
from ..ui import forms
from ..ui.widgets import Widgets

_INDENT = 84
_OPTIONS = {name: (OUTCOMES[name].label, OUTCOMES[name].about) for name in ("merge", "shatter")}


def draw_shatter_switch(ui: Widgets) -> None:
    """A level in which bodies do neither, or whose laws are locked, has no switch."""
    scene = ui.session.scene
    rules = scene.sim.world.rules
    applies = rules.environment.has_orbits and rules.collisions in _OPTIONS
    if not applies or ui.session.drawer or scene.refusal(Configure({})):
        return
    with forms.form(ui, "shatter switch", "right"):
        forms.label("Collisions", _INDENT)
        if rule := forms.choices(ui, "switch", _OPTIONS, rules.collisions):
            scene.perform(Configure({"collisions": rule}))
