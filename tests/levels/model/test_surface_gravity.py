"""`gravity: moon` and the like."""

import pytest

from gravbox.levels import LevelError, make_level

# GM in km³/s², and the radius in km, which for a giant is that of its equator. From JPL.
WORLDS = {
    "Sun": (132_712_440_041, 695_700), "Mercury": (22_031.9, 2439.7), "Venus": (324_858.6, 6051.8),
    "Earth": (398_600.4, 6371.0), "Moon": (4902.8, 1737.4), "Mars": (42_828.4, 3396.2),
    "Jupiter": (126_686_532, 71_492), "Saturn": (37_931_206, 60_268), "Pluto": (869.3, 1188.3),
    "Uranus": (5_793_951, 25_559), "Neptune": (6_835_100, 24_764),
}  # fmt: skip


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_gives_the_pull_at_its_surface(name):
    gm, radius = WORLDS[name]
    found = make_level(mode="earth", gravity=name).gravity
    assert found == pytest.approx(1000 * gm / radius**2, rel=0.002, abs=0.005)  # as rounded


def test_an_unknown_world_is_refused_with_the_known_ones():
    with pytest.raises(LevelError, match=r"or write sun, .*moon, mars"):
        make_level(mode="earth", gravity="krypton")
