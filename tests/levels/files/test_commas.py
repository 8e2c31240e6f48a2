"""YAML reads a comma as the end of a value, and people write it inside numbers."""

import pytest
from level_files import mistakes, write

from gravbox.levels import LevelError, load, make_level


@pytest.mark.parametrize(
    "keys",
    [
        "velocity: [1,000 km/s]",
        "velocity: [1,000]",
        "velocity: [-29,780m/s]",
        "position: [778,600 km]",
        "position: [778,600.5e3 km]",
        "position: [149,600,000 km, 0]",
        "position: {x: 778,600 km, y: 0}",
        "position: {distance: 1,000,000 km, angle: 0}",
        "position: [1,5 AU, 0]",
        "velocity: [0, -29,8 km/s]",
        "radius: 6,371 km",
        "components: {Trail: {length: 1,000}}",
    ],
)
def test_a_thousands_separator_is_refused(tmp_path, keys):
    found = mistakes(tmp_path, f"bodies:\n  - {{mass: 1, {keys}}}")
    assert any(line.startswith("level.yaml:2") and "comma" in line for line in found)


def test_also_in_a_range_an_override_and_python_text(tmp_path):
    ring = "bodies: [{ring: {count: 2, distance: [7,000 km]}}]"
    assert "comma" in mistakes(tmp_path, ring)[0]
    assert "comma" in mistakes(tmp_path, "name: A", {"camera.center": "[778,600 km]"})[0]
    with pytest.raises(LevelError, match="comma"):
        make_level(camera={"center": "778,600 km"})


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("[0,400 km]", (0, 400e3)),
        ("[100,200]", (100, 200)),
        ("[100,200e3]", (100, 200e3)),
        ("[778, 600 km]", (778, 600e3)),
        ("[778 km,600 km]", (778e3, 600e3)),
        ("[1000,600 km]", (1000, 600e3)),
    ],
)
def test_two_numbers_still_load(tmp_path, text, point):
    assert load(write(tmp_path, f"camera: {{center: {text}}}")).camera.center == point
