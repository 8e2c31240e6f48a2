"""The layers of the flat view."""

from ..layer import Layer
from .backdrop import BackdropLayer
from .bodies import BodyLayer
from .dust import DustLayer
from .flashes import FlashLayer
from .guides import GuideLayer
from .markers import MarkerLayer
from .names import NameLayer
from .scenery import SurfaceLayer, WallLayer, WaterLayer
from .trails import TrailLayer


def flat_view() -> list[Layer]:
    """From the back to the front."""
    return [
        BackdropLayer(),
        WaterLayer(),
        DustLayer(),
        GuideLayer(),
        TrailLayer(),
        WallLayer(),
        BodyLayer(),
        SurfaceLayer(),
        FlashLayer(),
        MarkerLayer(),
        NameLayer(),
    ]
