"""Sliders for the wind, a launch or a part: those whose `sets.is_control` is true."""

from ..levels.building.controls import read_control, set_control
from ..levels.model.keys import Scope
from ..levels.model.sliders import Slider
from ..levels.model.values import quantity
from .simulation import Simulation


def control_value(sim: Simulation, slider: Slider) -> float:
    """What the slider shows now. Raises LevelError if what it acts on is gone."""
    return sim.level.wind[0] if slider.sets.owner is None else read_control(sim.bodies, slider)


def move_control(sim: Simulation, slider: Slider, value: float) -> None:
    """Set the slider's number. A body that it launches starts again, with an empty trail.

    Raises LevelError, and changes nothing, if the value is out of range or its subject is gone.
    """
    value = quantity(*slider.sets.range[:3]).read(value, Scope())
    if slider.sets.owner is None:
        sim.configure(wind=(value, sim.level.wind[1]))
    elif (serial := set_control(sim.bodies, slider, value)) is not None:
        trails = sim.world.trails
        trails.written[trails.serials == serial] = 0
