"""The laws of the world, to change while it runs."""

from collections.abc import Mapping

from imgui_bundle import imgui

from ....levels.model.sliders import SETTINGS
from ....systems.physics.contacts.outcomes import OUTCOMES, Outcome
from ....systems.physics.integrators import INTEGRATORS, Listing
from ..editing.commands import Configure
from ..inspector.fields import enter_step, setting_field
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.widgets import Widgets

_INDENT = 84
_GRAVITIES = {0.0: "None", 1.62: "Moon", 3.71: "Mars", 9.81: "Earth", 24.79: "Jupiter"}  # m/s²
_FLUIDS = {0.0: "Vacuum", 0.02: "Mars", 1.22: "Air", 65.0: "Venus", 1000.0: "Water"}  # kg/m³


def _options(table: Mapping[str, Listing | Outcome]) -> dict[str, tuple[str, str]]:
    return {name: (entry.label, entry.about) for name, entry in table.items()}


def draw_laws_panel(ui: Widgets) -> None:
    if ui.session.drawer != "world":
        return
    scene = ui.session.scene
    with forms.form(ui, "world", "right"), ui.locked(scene.refusal(Configure({}))):
        (_orbit_laws if scene.sim.world.rules.environment.has_orbits else _ground_laws)(ui)


def _orbit_laws(ui: Widgets) -> None:
    scene = ui.session.scene
    level = scene.sim.level
    forms.heading(ui, "Gravity", first=True)
    _slider_and_field(
        ui, "G", "G", "The constant of gravitation", 3 * (scene.opening_rules.G or 1 / 3)
    )
    forms.label("Softening", _INDENT)
    tip = "Within about this distance, gravity stops growing"
    forms.numbers(ui, setting_field(scene, "softening", "length", tip))
    forms.heading(ui, "Collisions")
    if rule := forms.choices(ui, "collisions", _options(OUTCOMES), level.collisions):
        scene.perform(Configure({"collisions": rule}))
    forms.heading(ui, "Integrator")
    if method := forms.choices(ui, "integrator", _options(INTEGRATORS), level.integrator):
        scene.perform(Configure({"integrator": method}))
    forms.label("Step", _INDENT)
    shown = (
        "auto" if level.step is None else Readings.of(ui.session.scene).quantity(level.step, "time")
    )
    tip = "A fixed step shows each integrator's error. Type auto for steps that adapt"
    forms.entry(ui, "step", shown, tip, forms.equal_width(1), lambda text: enter_step(scene, text))
    forms.field_errors(ui, "step")


def _ground_laws(ui: Widgets) -> None:
    forms.heading(ui, "Gravity", first=True)
    _presets(ui, "gravity", _GRAVITIES, "m/s²")
    _slider_and_field(ui, "gravity", "Strength", "The acceleration of a falling ball", 30)
    forms.heading(ui, "Fluid")
    _presets(ui, "fluid_density", _FLUIDS, "kg/m³")
    _slider_and_field(ui, "fluid_density", "Density", "It gives drag and buoyancy", 1500, power=5)
    _slider_and_field(
        ui, "drag_coefficient", "Drag", "The drag coefficient: 0.47 for a smooth ball", 2
    )
    forms.heading(ui, "Contacts")
    tip = "The share of its speed that a ball keeps, unless it has a bounce of its own"
    _slider_and_field(ui, "bounce", "Bounce", tip, 1)
    _slider_and_field(
        ui, "friction", "Friction", "Coulomb's coefficient: it makes balls spin and roll", 1.5
    )


def _presets(ui: Widgets, name: str, values: dict[float, str], unit: str) -> None:
    scene = ui.session.scene
    options = {value: (words, f"{value:g} {unit}") for value, words in values.items()}
    if (value := forms.choices(ui, name, options, getattr(scene.sim.level, name))) is not None:
        scene.perform(Configure({name: value}))


def _slider_and_field(
    ui: Widgets, name: str, words: str, tip: str, most: float, power: int = 1
) -> None:
    """A slider from 0, and a field for any other value."""
    scene = ui.session.scene
    field = setting_field(scene, name, SETTINGS[name][0], tip)
    forms.label(words, _INDENT)
    share = min(field.value / most, 1) ** (1 / power)
    moved = forms.slider(ui, f"{name} slider", share, tip, forms.equal_width(1) - 104)
    if moved is not None:
        scene.perform(Configure({name: float(f"{most * moved**power:.3g}")}, ui.stroke))
    imgui.same_line()
    forms.numbers(ui, field)
