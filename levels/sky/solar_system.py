"""The bodies of the solar system at one instant, from which any other is integrated.

The states and GM are those of JPL's ephemeris DE440 (Park et al. 2021). They are barycentric, in
the ecliptic and equinox of J2000. From Mars outward, a body stands for a planet with its moons.

Halley's comet is not in DE440. Its state was integrated with the others from JPL's elements for
JD 2449400.5, without the push of its gas jets. Its mass and radius are rough.
"""

from typing import NamedTuple

from ...components import Rules

Vector = tuple[float, float, float]
EPOCH = "JD 2461406.5"
"""When the states hold: the start of 2027."""
KM = 1e3


class RealBody(NamedTuple):
    """In kilometres and seconds, as JPL gives them."""

    gm: float
    radius: float
    color: str
    position: Vector
    velocity: Vector
    j2: float = 0.0
    shines: bool = False

    @property
    def mass(self) -> float:
        return self.gm * KM**3 / Rules.G


SOLAR_SYSTEM = {
    "Sun": RealBody(
        gm=132712440041.27942,
        radius=695700,
        color="#ffd27a",
        position=(-105636.55702053627, -728935.0774022556, 12409.403530235217),
        velocity=(0.00966691452260942, 0.005765879885052286, -0.0002110870363754348),
        shines=True,
    ),
    "Mercury": RealBody(
        gm=22031.868551,
        radius=2439.4,
        color="#b8b0a8",
        position=(10163015.245921738, -68245053.47342032, -6447095.017365162),
        velocity=(38.39887062050404, 9.827132747890678, -2.7184695922193134),
    ),
    "Venus": RealBody(
        gm=324858.592,
        radius=6051.8,
        color="#f2d59b",
        position=(-84083757.18971798, 66119434.27417828, 5776609.8579199165),
        velocity=(-21.93389907889087, -27.57192069667462, 0.8869258826645785),
    ),
    "Earth": RealBody(
        gm=398600.435507,
        radius=6378.1366,
        color="#4f9dff",
        position=(-25511787.376987763, 144166625.88422424, 3856.714166790231),
        velocity=(-29.82015353370169, -5.241396476213788, 0.0008243599557777365),
        j2=0.00108262539,
    ),
    "Moon": RealBody(
        gm=4902.800118,
        radius=1737.4,
        color="#8f98ab",
        position=(-25867653.876776025, 144006512.8463939, -27631.30639436382),
        velocity=(-29.460423249097158, -6.1733221935987155, -0.04426915810957809),
    ),
    "Mars": RealBody(
        gm=42828.375816,
        radius=3389.5,
        color="#ff7a52",
        position=(-153350248.3071061, 191985837.11827782, 7808462.119575078),
        velocity=(-18.040835178763174, -13.011201939622781, 0.16956475742938582),
    ),
    "Jupiter": RealBody(
        gm=126712764.1,
        radius=69911,
        color="#e8b583",
        position=(-597203116.715258, 528899933.23833865, 11171620.408464842),
        velocity=(-8.819676727927627, -9.167754449063532, 0.23544380416946584),
    ),
    "Saturn": RealBody(
        gm=37940584.8418,
        radius=58232,
        color="#ecd9a0",
        position=(1364334648.6246638, 338354802.10593235, -60206160.53799166),
        velocity=(-2.8542161094276457, 9.354563094255898, -0.0490517998820187),
    ),
    "Uranus": RealBody(
        gm=5794556.4,
        radius=25362,
        color="#9fe8e8",
        position=(1287128718.7569072, 2604471879.0794516, -7002344.833332275),
        velocity=(-6.15533921666863, 2.6997473248461916, 0.08976384333892892),
    ),
    "Neptune": RealBody(
        gm=6836527.10058,
        radius=24622,
        color="#6b84ff",
        position=(4460967468.049875, 249103043.12204447, -107937407.53188726),
        velocity=(-0.33875077271122794, 5.459053309001151, -0.10461376804243666),
    ),
    "Pluto": RealBody(
        gm=975.5,
        radius=1188.3,
        color="#d9b8a0",
        position=(3023304079.7616563, -4379713370.246509, -405863294.9384076),
        velocity=(4.629800598640573, 1.8700190243441874, -1.5393119398007191),
    ),
    "Halley": RealBody(
        gm=1.5e-05,
        radius=5.5,
        color="#7dffd0",
        position=(-2888065987.524, 4110009073.92, -1472267111.282),
        velocity=(0.980166329029, 0.181286567112, 0.238508656602),
    ),
}
