"""A hard hit or a blast: a remnant of the law's mass, and a cloud of debris that flies off.

The cloud expands much as the universe does, the outer pieces faster, so that few of them meet.
"""

import math

import numpy as np

from ...core.world import World
from ..compiler import Floats
from ..contacts.spins import inertia, unit
from .law import FEWEST_PIECES, Impact, remnant_share, severity_of
from .merges import contact, held_spin
from .packing import Cloud, frame_along, one_core, pack
from .pieces import HEAVIEST, MEAN_MASS, Pieces
from .roche import can_break
from .site import Site

FALLBACK = 0.03  # of the total mass: it leaves too slowly to escape, and comes back to the remnant
KEPT_ENERGY = 0.25  # the debris keeps this share of the impact's energy, and the rest is heat
FLATTENING = 0.65  # an impact splashes sideways, so its cloud is this short along the line of hit


def disperse(site: Site, impact: Impact) -> bool:
    """Break up two bodies that hit. Returns False if that would give too few fragments."""
    before = site.before
    gap, motion = (v[1] - v[0] for v in (before.position, before.velocity))
    frame, share = frame_along(gap, motion, site.axes), remnant_share(impact.severity)
    # A small projectile digs a crater, and the debris starts from there.
    lopsided = (1 - impact.projectile_mass / impact.target_mass) * max(2 * share - 1, 0.0)
    radius = impact.merged_radius
    cloud = Cloud(site.axes, frame, FLATTENING, lopsided * radius * frame[0])
    if not (pieces := _burst(site, radius, share, cloud, impact.energy)):
        return False

    # The fragments on the projectile's side are its own.
    masses, order = pieces.mass[1:], np.argsort(-pieces.position[1:] @ frame[0])
    fair = impact.projectile_mass / site.mass * masses.sum() + masses.max()
    parents = np.zeros(len(masses), np.int64)
    parents[order] = np.cumsum(masses[order]) <= min(fair, impact.projectile_mass)
    site.commit(pieces, parents, "impact", impact.severity, contact(site))
    return True


def blast(world: World, row: int, energy: float) -> bool:
    """Blow up the body of a row with this much energy, as an impact of that energy would.

    Half of its mass is lost at `1.9 × 3Gm²/5r`. It works under any rule for `collisions`, and is an
    edit like any other. Returns False, and changes nothing, if the body cannot break, the energy is
    too small, or the scene has no room for fragments.
    """
    bodies = world.bodies
    if not 0 <= energy < math.inf:
        raise ValueError(f"a blast's energy is {energy}; give a number that is 0 or more")
    if not (world.rules.environment.has_orbits and can_break(bodies, np.array([row]))[0]):
        return False
    site, radius = Site(world, [row]), bodies.radius.item(row)
    severity = severity_of(energy, site.G, site.mass, radius)
    cloud = Cloud(site.axes, np.eye(3), 1.0, np.zeros(3))
    if not (pieces := _burst(site, radius, remnant_share(severity), cloud, energy, energy)):
        return False
    site.commit(pieces, np.zeros(len(pieces.mass) - 1, np.int64), "blast", severity, np.zeros(3))
    return True


def _burst(
    site: Site, radius: float, share: float, cloud: Cloud, energy: float, credit: float = 0.0
) -> Pieces | None:
    """The pieces of a ball of this radius, of whose mass a share is to remain in the end."""
    falling = min(FALLBACK, share / 4, (1 - share) / 4) * site.mass
    mass = max(share * site.mass - falling, HEAVIEST * MEAN_MASS * site.least)
    if (masses := site.fragments(site.mass - mass, FEWEST_PIECES)) is None:
        return None
    if (heaviest := float(masses.max())) > mass:  # there is room only for a few large fragments
        masses *= (site.mass - heaviest) / (site.mass - mass)
        mass = heaviest
    core, radii = one_core(mass, radius * math.cbrt(mass / site.mass)), np.cbrt(masses / site.mass)
    cloud = cloud._replace(hole_places=core.position, hole_radii=core.radius)
    if not (pieces := pack(site, core, masses, radius * radii, cloud.cells)):
        return None

    total = site.before.angular_momentum()
    amount = math.hypot(*total)
    # Little debris cannot carry much. Then the remnant turns at least as fast as the cloud does.
    own = inertia(mass, core.radius.item())
    rigid = own / (own + float(masses @ np.vecdot(pieces.position, pieces.position)[1:]))
    held = min(max(held_spin(site.G, mass, core.radius.item()), rigid * amount), amount)
    pieces.spins[0] = held * unit(total)
    if site.axes == 2:  # debris in a plane can carry only the part along z
        pieces.spins[0, :2] = total[:2]
    offsets = pieces.position[1:] - pieces.position[0]
    distances = np.linalg.norm(offsets, axis=1)
    directions = offsets / distances[:, None]
    leaving2, haste2 = _speeds(site, pieces, distances, directions, cloud.frame, falling)

    def launch(extra_energy: float) -> float:
        """Set the velocities, and return the energy that is left over."""
        pieces.velocity[0] = 0
        pieces.velocity[1:] = np.sqrt(leaving2 + 2 * extra_energy * haste2)[:, None] * directions
        pieces.stop_drift()
        pieces.turn(total - pieces.angular_momentum())
        spun = max(pieces.spin_energy() - site.before.spin_energy(), 0.0)
        return credit - site.surplus(pieces) - spun

    extra = min(KEPT_ENERGY * energy, 0.8 * launch(0.0))
    if extra > 0 and launch(extra) < 0:
        launch(0.0)
    if not site.G and site.surplus(pieces) > credit:  # there is no binding that could pay for it
        return None
    site.pay_for(pieces, credit)
    return pieces


def _speeds(
    site: Site, pieces: Pieces, distances: Floats, directions: Floats, frame: Floats, falling: float
) -> tuple[Floats, Floats]:
    """Each fragment's squared speed: what it needs to leave, and its share of any more energy."""
    masses, order = pieces.mass[1:], np.argsort(distances)
    inside, escape2 = np.empty(len(masses)), np.empty(len(masses))
    inside[order] = np.cumsum(masses[order])
    pulls = 2 * site.G * (pieces.mass[0] + inside) / np.hypot(distances, site.softening)
    escape2[order] = np.maximum.accumulate(pulls[order])
    falls = inside <= falling
    leaving2 = escape2 * np.where(falls, 0.45 + 0.35 * inside / max(falling, site.least), 1.0)

    # Smooth lobes, and a little noise, so that the cloud is no perfect ball or lattice.
    waves, phases = site.random.normal(0, 2, (3, 5)), site.random.uniform(0, math.tau, 5)
    lobes = 0.12 * np.sin(directions @ frame.T @ waves + phases).sum(1)
    noise = site.random.normal(0, 0.03, len(masses))
    haste2 = (distances * np.exp(lobes + noise)) ** 2 * ~falls
    return leaving2, haste2 / (masses @ haste2)
