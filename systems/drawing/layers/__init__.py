"""The layers. Each draws through the camera, so it serves both the flat and the 3D view."""

from ..layer import Layer
from .backdrop import LandLayer, StarfieldLayer
from .bodies import BodyLayer, UndersideLayer
from .dust import DustLayer
from .flashes import FlashLayer
from .guides import GuideLayer
from .holes import HoleLayer
from .markers import MarkerLayer
from .names import NameLayer
from .scenery import SurfaceLayer, WallLayer, WaterLayer
from .sheet import LegendLayer, SheetLayer
from .trails import TrailLayer


def standard_layers() -> list[Layer]:
    """The layers of all the modes, from the back to the front."""
    return [
        StarfieldLayer(),
        LandLayer(),
        SheetLayer(),
        UndersideLayer(),
        WaterLayer(),
        DustLayer(),
        GuideLayer(),
        TrailLayer(),
        WallLayer(),
        BodyLayer(),
        HoleLayer(),
        SurfaceLayer(),
        FlashLayer(),
        MarkerLayer(),
        NameLayer(),
        LegendLayer(),
    ]
