"""Each bold number of docs/lessons.md agrees with its formula, and with what gravbox measures."""

import csv
import math
import re
from pathlib import Path

import erfa
import numpy as np
import pytest
from pytest import approx

from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.window.laws.sliders import Slide

PAGE = (Path(__file__).parent.parent / "docs" / "lessons.md").read_text("utf-8")
g, G, AU, SUN_GM, DAY = 9.81, 6.674e-11, 149_597_870_700, 1.3271244e20, 86_400


def check(lesson, by_formula, measured, rel=1e-3):
    """Both lists hold the lesson's bold numbers, in order."""
    stated = re.findall(r"\*\*([\d.,]+)\*\*", PAGE.split("\n## ")[lesson])
    for text, value in zip(stated, by_formula, strict=True):
        place = 10.0 ** -len(text.partition(".")[2])
        if "," in text:  # its zeros at the end are not significant
            place = 10.0 ** (len(text) - len(text.rstrip("0")))
        assert float(text.replace(",", "")) == approx(value, abs=place / 2)
    assert measured == approx(by_formula, rel=rel)


def slid(name, **values):
    sim = Simulation.load(name)
    for label, value in values.items():
        Slide(next(each for each in sim.level.sliders if each.label == label), value).apply(sim)
    return sim


@pytest.fixture
def events(tmp_path):
    def events(level, until, *options):
        path = tmp_path / "events.csv"
        assert main(["run", level, "--until", str(until), "--events", str(path), *options]) == 0
        return list(csv.DictReader(path.read_text("utf-8").splitlines()))

    return events


def range_in_air(degrees, step=1e-3):
    """The textbook's equations for quadratic drag and buoyancy, by the midpoint rule."""
    mass, radius, air = 0.058, 0.033, 1.22
    drag = air * 0.47 * math.pi * radius**2 / 2 / mass
    weight = -1j * g * (1 - air * 4 / 3 * math.pi * radius**3 / mass)
    place, velocity = 0j, 20 * np.exp(1j * math.radians(degrees))
    while place.imag >= 0:
        middle = velocity + step / 2 * (weight - drag * abs(velocity) * velocity)
        place += step * middle
        velocity += step * (weight - drag * abs(middle) * middle)
    return place.real - place.imag * velocity.real / velocity.imag


def test_the_range_of_a_projectile(events):
    def landing(degrees, air=0):
        options = "--set", f"Ball.velocity.angle={degrees} deg", "--set", f"fluid_density={air}"
        first = events("projectile", 3.6, *options)[0]
        assert (first["event"], first["name"], first["other"]) == ("bounce", "Ball", "")
        return float(first["x"])

    in_vacuum = [20**2 * math.sin(math.radians(2 * angle)) / g for angle in (45, 30)]
    check(1, [*in_vacuum, range_in_air(45)], [landing(45), landing(30), landing(45, 1.22)])
    assert landing(60) == approx(landing(30)) and landing(40, 1.22) > landing(45, 1.22)


def test_the_period_of_a_pendulum():
    table = slid("pendulum", Mass=5).record(2.8, every=0.01)
    times, periods = table["time"][::2], []
    for x in (table["x"].reshape(-1, 2) - (-1, 0.4)).T:
        k = np.flatnonzero(x[:-1] * x[1:] < 0)
        passes = times[k] + 0.01 * x[k] / (x[k] - x[k + 1])
        periods.append(passes[2] - passes[0])
    small, wide = math.tau / math.sqrt(g), math.radians(60)
    check(2, [small, small * (1 + wide**2 / 16 + 11 * wide**4 / 3072)], periods)


def test_a_block_passes_two_light_gates(events):
    rows = [row for row in events("slope", 2) if row["event"] != "bounce"]
    assert [(row["event"], row["name"], row["other"]) for row in rows] == [
        (kind, "Block", gate) for gate in ("Gate 1", "Gate 2") for kind in ("enter", "exit")
    ]
    sine, cosine = 0.5, math.sqrt(0.75)
    a, (first, second) = g * (sine - 0.3 * cosine), (float(row["time"]) for row in rows[::2])
    found = 2 * 4 / second**2
    check(
        3,
        [math.sqrt(2 / a), math.sqrt(8 / a), a, 0.3, sine / cosine],
        [first, second, found, (sine - found / g) / cosine, sine / cosine],
    )
    assert float(rows[2]["speed"]) == approx(math.sqrt(2 * a * 4), rel=1e-3)
    for friction in (0.57, 0.585):
        (sim := slid("slope", Friction=friction)).advance(1)
        expected = max(g * (sine - friction * cosine), 0)
        assert math.hypot(*sim.velocities[0]) == approx(expected, abs=2e-3)


def test_a_collision_keeps_momentum():
    elastic, dead = slid("collision"), slid("collision", Bounce=0)
    elastic.advance(3), dead.advance(3)
    (a, b), together = elastic.velocities[:, 0], dead.velocities[:, 0]
    lost = 100 * (1 - dead.masses @ together**2 / (2 * 0.75**2))
    check(4, [1.5, 2 * 1.5 / 3, 0.75 / 3, 1.5 / 3, 100 / 3], [2 * a + b, b, a, together[0], lost])
    assert together[1] == approx(together[0])


def test_a_geostationary_satellite_and_its_escape():
    sim, gm, day = Simulation.load("geo"), G * 5.972e24, 23.93 * 3600
    row = {name: x[1] for name, x in sim.record(0, columns="distance,speed,period").items()}
    radius = (gm * day**2 / math.tau**2) ** (1 / 3) / 1000
    speed = math.tau * radius / day
    found = np.array([row["distance"], row["speed"], math.sqrt(2) * row["speed"]]) / 1000
    check(5, [radius, speed, math.sqrt(2) * speed], found.tolist())
    assert row["period"] == approx(day, rel=1e-4)
    for typed, is_open in ((4300, False), (4400, True)):
        sim.velocities[1] = 0, typed
        assert (sim.record(0, columns="e")["e"][1] > 1) == is_open


def test_the_moons_weigh_jupiter():
    table, gm = Simulation.load("jupiter-moons").record(0, columns="a,period"), 1.26686534e17  # JPL
    for slope in table["period"][1:] ** 2 / table["a"][1:] ** 3:
        expected = [math.tau**2 / gm * 1e16, gm / G / 1e27]
        check(6, expected, [slope * 1e16, math.tau**2 / G / slope / 1e27])


def test_the_moon_covers_the_sun():
    def figures(moon, sun):
        widths = math.degrees(2 * 1737e3 / moon), math.degrees(2 * 695_700e3 / sun)
        return [moon / 1000, widths[0], sun / AU, widths[1]]

    # ERFA's series for the Moon and the Earth are independent of our integration.
    moon = np.linalg.norm(erfa.moon98(2461619.5, 0.4223)["p"]) * AU
    sun = np.linalg.norm(erfa.epv00(2461619.5, 0.4223)[0]["p"]) * AU
    sim = Simulation.load("eclipse")
    sim.advance_to("2027-08-02 10:07")
    table = sim.record(0, columns="distance")
    found = dict(zip(table["name"], table["distance"], strict=True))
    check(7, figures(moon, sun), figures(found["Moon"], found["Earth"]))


def test_the_velocities_of_two_stars_give_their_masses():
    table = slid("barycentre", Eccentricity=0).record("400 days", every="2 h")
    times, vx = table["time"][::2], table["vx"].reshape(-1, 2)
    found, (k1, k2) = 2 * abs(times[vx[:, 0].argmin()] - times[vx[:3000, 0].argmax()]), vx.max(0)
    period = math.tau * math.sqrt(AU**3 / (1.5 * SUN_GM))
    speed = math.tau * AU / period / 1000
    check(
        8,
        [period / DAY, speed / 3, 2 * speed / 3, 2, 1.5],
        [found / DAY, k1 / 1000, k2 / 1000, k2 / k1, found * (k1 + k2) ** 3 / math.tau / SUN_GM],
    )
