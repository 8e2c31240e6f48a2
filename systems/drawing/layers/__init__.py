"""The layers of the flat view."""

from ..layer import Layer
from .backdrop import BackdropLayer
from .bodies import BodyLayer
from .dust import DustLayer
from .flashes import FlashLayer
from .guides import GuideLayer
from .markers import MarkerLayer
from .names import NameLayer
from .scenery import WallLayer, WaterLayer
from .trails import TrailLayer


def flat_view() -> list[Layer]:
    """From the back to the front."""
    return [
        BackdropLayer(),
        DustLayer(),
        GuideLayer(),
        TrailLayer(),
        WallLayer(),
        BodyLayer(),
        WaterLayer(),  # in front, so that it tints what is under the surface
        FlashLayer(),
        MarkerLayer(),
        NameLayer(),
    ]
