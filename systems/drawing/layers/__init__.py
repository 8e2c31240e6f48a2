"""The layers. Each draws through the camera, so it serves both the flat and the 3D view."""

from ..layer import Layer
from .backdrop import LandLayer, StarfieldLayer
from .bloom import BloomLayer
from .bodies import BodyLayer, UndersideLayer
from .dust import DustLayer
from .effects import SnapLayer, SplashLayer
from .flames import FlameLayer
from .flashes import FlashLayer, ShakeLayer, SteadyLayer
from .flow import OutletLayer, WindLayer
from .foreground import ForegroundLayer
from .ground import GroundLayer
from .guides import GuideLayer
from .holes import HoleLayer
from .joints import LinkLayer, PivotLayer, SupportLayer
from .lensing import LensLayer, SkyLensLayer
from .markers import MarkerLayer
from .mergers import MergerLayer
from .names import NameLayer
from .scenery import SurfaceLayer, WallLayer, WaterLayer
from .seams import ImageLayer, SeamLayer
from .sensors import SensorLayer
from .shapes import ShapeLayer
from .sheet import LegendLayer, SheetLayer
from .sprites import SpriteLayer
from .stalks import StalkLayer
from .trails import TrailLayer


def standard_layers() -> list[Layer]:
    """The layers of all the modes, from the back to the front."""
    return [
        StarfieldLayer(),
        LandLayer(),
        ShakeLayer(),
        SkyLensLayer(),
        BloomLayer(),
        SheetLayer(),
        undersides := UndersideLayer(),
        WindLayer(),
        WaterLayer(),
        dust := DustLayer(),
        StalkLayer(),
        GuideLayer(),
        TrailLayer(),
        WallLayer(),
        SeamLayer(),
        FlameLayer(),
        SensorLayer(),
        SupportLayer(),
        ShapeLayer(),
        LinkLayer(),
        bodies := BodyLayer(),
        ImageLayer(undersides, bodies),
        LensLayer(bodies),
        SpriteLayer(),
        MergerLayer(),
        ForegroundLayer(dust),
        SurfaceLayer(),
        SplashLayer(),
        GroundLayer(),
        OutletLayer(),
        PivotLayer(),
        SnapLayer(),
        FlashLayer(),
        SteadyLayer(),
        HoleLayer(),
        MarkerLayer(),
        NameLayer(),
        LegendLayer(),
    ]
