"""The laws of the world, to change while it runs."""

from collections.abc import Mapping

import numpy as np
from imgui_bundle import imgui

from ....levels.model.sliders import SETTINGS
from ....levels.model.surface_gravity import SURFACE_GRAVITY
from ....levels.units import significant
from ....systems.physics.contacts.outcomes import OUTCOMES, Outcome
from ....systems.physics.integrators import INTEGRATORS, Listing
from ..editing.commands import Configure
from ..inspector.readings import Readings
from ..ui import forms
from ..ui.widgets import Widgets
from .fields import enter_step, setting_field, wind_field

_INDENT = 84
_GALE = 20.0  # m/s, at each end of the wind's slider
_GRAVITIES = {0.0: "None"} | {
    SURFACE_GRAVITY[name.lower()]: name for name in ("Moon", "Mars", "Earth", "Jupiter")
}
_FLUIDS = {0.0: "Vacuum", 0.02: "Mars", 1.22: "Air", 65.0: "Venus", 1000.0: "Water"}  # kg/m³
_BORDERS = {
    "none": ("None", "Space has no end"),
    "walls": ("Walls", "Bodies bounce off the sides of a box"),
    "wrap": ("Wrap", "What leaves the box comes in opposite. Gravity does not wrap round"),
}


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
        ui, "G", "G", "The constant of gravitation", 3 * (scene.opening_level.G or 1 / 3)
    )
    forms.label("Softening", _INDENT)
    tip = "Within about this distance, gravity stops growing"
    forms.numbers(ui, setting_field(scene, "softening", "length", tip))
    forms.heading(ui, "Collisions")
    if rule := forms.choices(ui, "collisions", _options(OUTCOMES), level.collisions):
        scene.perform(Configure({"collisions": rule}))
    _borders(ui)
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


def _borders(ui: Widgets) -> None:
    """New borders go round all that is in view, and all the bodies."""
    scene = ui.session.scene
    world, borders = scene.sim.world, scene.sim.level.borders
    now = "none" if not borders else "wrap" if borders.wrap else "walls"
    forms.label("Borders", _INDENT)
    if (chosen := forms.choices(ui, "borders", _BORDERS, now)) in (None, now):
        return
    if borders:
        sides = borders.given()
    else:
        camera, bodies = scene.camera, world.bodies
        reach = (abs(bodies.position) + bodies.radius[:, None]).max(0, initial=0)
        in_view = 0.8 * np.divide((*camera.size, camera.size[1]), camera.scale)[: bodies.axes]
        lengths = (significant(each, 3) for each in np.maximum(2.1 * reach, in_view))
        sides = dict(zip(("width", "height", "depth"), lengths, strict=False))
    keys = None if chosen == "none" else sides | {"wrap": chosen == "wrap"}
    scene.perform(Configure({"borders": keys}))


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
    _wind(ui)
    forms.heading(ui, "Contacts")
    tip = "The share of its speed that a ball keeps, unless it has a bounce of its own"
    _slider_and_field(ui, "bounce", "Bounce", tip, 1)
    _slider_and_field(
        ui, "friction", "Friction", "Coulomb's coefficient: it makes balls spin and roll", 1.5
    )


def _wind(ui: Widgets) -> None:
    """A slider with calm in its middle, and a field for any other value."""
    field = wind_field(ui.session.scene)
    forms.label("Wind", _INDENT)
    share = min(max(0.5 + field.value / _GALE / 2, 0), 1)
    moved = forms.slider(ui, "wind slider", share, field.tip, forms.equal_width(1) - 104)
    if moved is not None:
        wind = round(2 * _GALE * (2 * moved - 1)) / 2, ui.session.scene.sim.level.wind[1]
        ui.session.scene.perform(Configure({"wind": wind}, ui.stroke))
    imgui.same_line()
    forms.numbers(ui, field)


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
        scene.perform(Configure({name: significant(most * moved**power, 3)}, ui.stroke))
    imgui.same_line()
    forms.numbers(ui, field)
