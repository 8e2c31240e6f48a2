"""The simulation, the window and the command line.

Names load on first use, so that `gravbox --help` imports no numba and `Simulation` no arcade.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..systems.core.errors import SimulationError
    from ..systems.core.motion import ForceSystem
    from ..systems.core.system import System
    from ..systems.drawing.layer import Layer, Picture
    from ..systems.physics.forces import Force, Stage
    from .export.figure import plot
    from .export.film import render
    from .simulation import Simulation
    from .window import play
    from .window.controls.bindings import Binding
    from .window.controls.controllers import Controllers
    from .window.game_window import GameWindow
    from .window.sound.speaker import play_tone
    from .window.tools.tool import Tool
    from .window.ui.widgets import Widgets
    from .window.views.simulation_view import SimulationView

__all__ = [
    "Binding",
    "Controllers",
    "Force",
    "ForceSystem",
    "GameWindow",
    "Layer",
    "Picture",
    "Simulation",
    "SimulationError",
    "SimulationView",
    "Stage",
    "System",
    "Tool",
    "Widgets",
    "play",
    "play_tone",
    "plot",
    "render",
]
_HOMES = {
    "Binding": ".window.controls.bindings",
    "Controllers": ".window.controls.controllers",
    "Force": "..systems.physics.forces",
    "ForceSystem": "..systems.core.motion",
    "GameWindow": ".window.game_window",
    "Layer": "..systems.drawing.layer",
    "Picture": "..systems.drawing.layer",
    "Simulation": ".simulation",
    "SimulationError": "..systems.core.errors",
    "SimulationView": ".window.views.simulation_view",
    "Stage": "..systems.physics.forces",
    "System": "..systems.core.system",
    "Tool": ".window.tools.tool",
    "Widgets": ".window.ui.widgets",
    "play": ".window",
    "play_tone": ".window.sound.speaker",
    "plot": ".export.figure",
    "render": ".export.film",
}
_NEED_ARCADE = {"Controllers", "GameWindow", "SimulationView", "Widgets", "play_tone"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name in _NEED_ARCADE:  # `import *` gets here too, and must leave `render` able to draw
        context = import_module(".export.context", __name__)
        try:
            context.import_arcade()
        except (ImportError, OSError) as error:  # `plot` and `Simulation` need no OpenGL
            return context.unavailable(name, error)
    return getattr(import_module(_HOMES[name], __name__), name)
