"""The inputs of the shaders, for all the bodies of Space that are on the screen."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....components import Atmosphere, BlackHole, Star
from ...physics.compiler import Floats, Ints
from ..layer import Picture
from . import recipes
from .choosing import choose_faces
from .lighting import light_directions, views_of
from .recipes import BY_KIND, KINDS
from .star_colors import colors_of
from .turning import Turning

_NAMES = "disc", "look", "light", "glow", "tint", "pole", "meridian", "cell"
ATTRIBUTES = {f"{name}_in": 4 for name in _NAMES}
(
    DISC,  # the centre, the radius, and how far the glow reaches beyond it
    LOOK,  # the colour of a dot; and PLANET, STAR or HOLE
    LIGHT,  # the direction to the light; and 1 if only the half above the plane is drawn
    GLOW,  # the colour of the glow, and its strength
    TINT,  # the colour that tints the face; and how molten it is
    POLE,  # the direction of the pole; and 1 if it has seas
    MERIDIAN,  # the direction of longitude 0; and how hazy its air is
    CELL,  # where its maps lie in their textures
) = (slice(4 * k, 4 * k + 4) for k in range(len(_NAMES)))
PLANET, STAR, HOLE = range(3)  # as in sphere.glsl
FACE_RADIUS = 4.0  # window units: a smaller body is a dot of its own colour
STAR_FACE_RADIUS = 26.0
MAX_GLOW = 170.0  # window units, except for air
AIR_DEPTH = 0.06  # in radii: how far a hazy atmosphere glows
SCALE_HEIGHTS = 24  # or, with an `Atmosphere`, in scale heights
_MAX_LEAN = 0.35  # radians, of a portrait
_EMBER = np.array([1.0, 0.5, 0.16])

# Columns of the recipes, by kind.
_AIR, _HEAT, _FRONTS = np.array([(r.air, r.heat, math.radians(r.front)) for r in BY_KIND]).T
_STYLES, _RINGED = np.array([r.style for r in BY_KIND]), np.array([r.rings for r in BY_KIND])
_AIR_COLORS = np.array([r.air_color or (np.nan,) * 3 for r in BY_KIND])
_SEA_COLORS = np.array([r.sea_color or (np.nan,) * 3 for r in BY_KIND])


@dataclass
class Spheres:
    """Bodies in the order in which they are drawn."""

    rows: Ints
    data: Floats
    """A row of ATTRIBUTES for each."""
    views: Floats
    """As `views_of` gives them."""
    kinds: Ints
    seeds: Ints
    faced: Ints
    """The indices of those that are large enough to show a face, and have one."""
    uniforms: dict[str, Any]

    @property
    def ringed(self) -> Ints:
        return self.faced[_RINGED[self.kinds[self.faced]]]


def glow_reach(picture: Picture, chosen: Ints) -> Floats:
    """At most how far beyond its edge a body glows or has rings, in window units."""
    return np.minimum(40 + 3.6 * picture.radii[chosen], MAX_GLOW) + 1.3 * picture.radii[chosen]


def spheres_of(picture: Picture, chosen: Ints, turning: Turning) -> Spheres:
    """The bodies at these indices of `picture.rows`. Their CELL is left for the maps to fill."""
    bodies, camera = picture.world.bodies, picture.camera
    rows, radii = picture.rows[chosen], picture.radii[chosen]
    data = np.zeros((len(rows), 4 * len(_NAMES)))
    disc, look, glow = data[:, DISC], data[:, LOOK], data[:, GLOW]
    views = views_of(camera, bodies.position[rows])
    disc[:, :2], disc[:, 2] = picture.places[chosen], radii
    disc[:, 3] = np.minimum(5 + 0.9 * radii, 34)
    look[:, :3] = glow[:, :3] = picture.colors(rows)
    glow[:, 3] = 0.42
    data[:, LIGHT][:, :3] = light_directions(picture, rows, views)
    if picture.heat:
        data[:, TINT][:, 3] = [picture.heat.get(s, 0) for s in bodies.serial[rows].tolist()]
    elevation = camera.perspective.elevation if camera.perspective else math.pi / 2
    uniforms = {
        "luminous": float(picture.luminous),
        "plane": (math.cos(elevation), math.sin(elevation)),
        "form_map": 1,
    }
    kinds, seeds = np.full((2, len(rows)), KINDS["plain"])
    spheres = Spheres(rows, data, views, kinds, seeds, rows[:0], uniforms)
    stars, holes = bodies.has(Star)[rows], bodies.has(BlackHole)[rows]
    large = np.flatnonzero((radii > np.where(stars, STAR_FACE_RADIUS, FACE_RADIUS)) & ~holes)
    if len(large):
        kinds[large], seeds[large], numbers = choose_faces(bodies, picture.world.rules, rows[large])
        faced = kinds[large] != KINDS["plain"]
        spheres.faced = large[faced]
        stars[spheres.faced] = _STYLES[kinds[spheres.faced]] == recipes.STAR
        _add_faces(picture, spheres, numbers[faced], turning)
    _add_heat(data)
    if stars.any():
        look[stars, 3], disc[stars, 3] = STAR, np.minimum(40 + 3.6 * radii[stars], MAX_GLOW)
        # On a light sky a white star would be invisible, so there it gets its full colour.
        brightest = 1 if picture.luminous else look[stars, :3].max(1, keepdims=True, initial=0.01)
        glow[stars, :3], glow[stars, 3] = look[stars, :3] / brightest, 1
    if holes.any():
        look[holes, 3], disc[holes, 3] = HOLE, np.minimum(16 + 2 * radii[holes], MAX_GLOW)
        glow[holes] = *picture.theme.photon_sphere[:3], 1
    return spheres


def _add_faces(picture: Picture, spheres: Spheres, numbers: Ints, turning: Turning) -> None:
    """Set the axes, the tints and the air of the bodies that show a face."""
    world, faced = picture.world, spheres.faced
    rows, kinds, data = spheres.rows[faced], spheres.kinds[faced], spheres.data[faced]
    air, heat, seas = _AIR[kinds], _HEAT[kinds], _STYLES[kinds] == recipes.OCEAN
    made_up = kinds < KINDS["plain"]
    fronts = np.where(made_up, numbers % 628 / 100, _FRONTS[kinds])
    leans = _MAX_LEAN * np.where(made_up, numbers % 101 / 50 - 1, 0.8 * _RINGED[kinds])
    views = spheres.views[faced % len(spheres.views)]
    data[:, POLE][:, :3], data[:, MERIDIAN][:, :3] = turning.axes(
        picture, rows, views, fronts, leans
    )
    colors, radii = colors_of(world.bodies, world.rules, rows), data[:, DISC][:, 2]
    depths, air_colors = AIR_DEPTH * np.sqrt(air), _AIR_COLORS[kinds]
    if world.bodies.any_has(Atmosphere):
        densities, heights = world.bodies.column(Atmosphere)[rows].T
        given = world.bodies.has(Atmosphere)[rows]
        air[given] = np.maximum(air[given], 0.6) * (densities[given] > 0)
        depths[given] = np.minimum(
            SCALE_HEIGHTS * heights[given] / world.bodies.radius[rows[given]].clip(1e-300), 1
        )
    data[:, POLE][:, 3], data[:, MERIDIAN][:, 3] = seas, air
    data[:, TINT][:, :3] = np.where(np.isnan(_SEA_COLORS[kinds]), colors, _SEA_COLORS[kinds])
    data[:, TINT][:, 3] = np.maximum(data[:, TINT][:, 3], heat)
    # As a body grows, the glow that makes a dot easy to see turns into the rim of its air.
    grown = np.clip((radii - 6) / 24, 0, 1)[:, None]
    air_colors = np.where(np.isnan(air_colors), 0.8 * colors + 0.2, air_colors)
    strength = np.maximum(0.75 * np.sqrt(air), 0.1)
    rim = np.column_stack([air_colors, strength, np.maximum(depths * radii, 7)])
    data[:, GLOW] += grown * (rim[:, :4] - data[:, GLOW])
    data[:, DISC][:, 3] += grown[:, 0] * (rim[:, 4] - data[:, DISC][:, 3])
    spheres.data[faced] = data


def _add_heat(data: Floats) -> None:
    """A molten body has the colour of embers, even as a dot."""
    if (heat := data[:, TINT][:, 3:]).any():
        data[:, LOOK][:, :3] += heat**2 * (_EMBER - data[:, LOOK][:, :3])
        data[:, GLOW][:, :3] += heat * (_EMBER - data[:, GLOW][:, :3])
