"""The instruments in the real window, under Xvfb, with real mouse and key events."""

import math

import pytest
from pytest import approx
from screen import screen, xvfb  # noqa: F401 (fixtures)

from gravbox.levels import parse_quantity

# ruff: noqa: F811

AU, GM = 149_597_870_700, 1.3271244e20  # IAU 2012 and 2015


def reading(game, name, dimension):
    game.frames(8)
    return parse_quantity(game.read("readings.details")[name], dimension)


def fill(game, field, text, last="Return"):
    game.click(field)
    game.type(text)
    game.key(last)
    game.frames()


def slide(game, name, by):
    x, y = game.read(f"ui.controls[{name!r}]")
    game.drag(name, (x + by, game.read("camera.size[1]") - y))


@pytest.mark.slow
def test_put_a_moon_in_orbit_read_its_period_and_type_a_speed(screen):
    game = screen("geo")
    game.key("space")
    game.click("orbit")
    game.click("moon")
    game.click((640, 510))
    game.click((640, 510))
    mu = 6.674e-11 * sum(game.read("sim.masses[[0, 2]]"))
    radius = 150 / game.read("camera.scale")
    assert game.read("readings.details['Orbit']") == "circular"
    period = math.tau * math.sqrt(radius**3 / mu)
    assert reading(game, "Period", "time") == approx(period, rel=0.015)  # a pixel in 150

    circular = reading(game, "Speed", "speed")
    fill(game, "speed", f"{1.2 * circular:.1f} m/s")
    assert game.read("readings.details['Orbit']") == "elliptical"
    assert reading(game, "Eccentricity", "number") == approx(1.2**2 - 1, abs=1e-3)

    # These letters are also the keys that reset, clear and pause.
    before = game.read("[sim.velocities, scene.paused]")
    fill(game, "speed", "r c")
    assert "give a speed" in game.read("ui.field_errors['speed']")
    fill(game, "mass", "5", "Escape")
    game.click("x")
    game.click((900, 200))  # it only leaves the field
    assert game.read("[sim.velocities, scene.paused]") == before
    game.key("ctrl+z")
    assert reading(game, "Eccentricity", "number") == 0


@pytest.mark.slow
def test_rewind_a_merge_and_change_the_rule(screen, tmp_path):
    path = tmp_path / "crash.yaml"
    path.write_text(
        "G: 0\nwarp: 1\ncamera: {center: [0, 0], width: 12}\nbodies:\n"
        "  - {name: Big, mass: 3, radius: 1}\n"
        "  - {name: Small, mass: 1, radius: 0.5, position: [2.5, 0], velocity: [-2, 0]}\n"
    )
    game = screen(path)
    game.click("graphs")
    game.click("graph losses")
    game.wait("len(sim.bodies) == 1")
    game.key("space")
    slide(game, "timeline", -400)
    game.wait("not scene.replaying")
    assert game.read("[sim.time, sim.masses]") == [0, [3, 1]]
    game.click("step")
    assert game.read("sim.positions[1, 0]") == approx(2.5 - 2 / 60)
    game.click("export")
    assert len(list(game.home.glob("documents_dir/gravbox/*.csv"))) == 1
    game.click("world")
    game.click("collisions bounce")
    game.key("space")
    game.wait("sim.time > 0.6")
    assert game.read("sim.velocities[:, 0]") == approx([-1, 1])


@pytest.mark.slow
def test_move_each_barycentre_slider(screen):
    game = screen("barycentre")
    slide(game, "slider Mass ratio", 400)
    assert game.read("sim.masses[1] / sim.masses[0]") == approx(10)
    slide(game, "slider Eccentricity", -400)
    assert reading(game, "Eccentricity", "number") == 0
    slide(game, "slider Semi-major axis", 400)
    assert reading(game, "Distance", "length") == approx(1.5 * AU)
    period = math.tau * math.sqrt((1.5 * AU) ** 3 / (11 * GM))
    assert reading(game, "Period", "time") == approx(period, rel=1e-3)
    assert game.read("[len(sim.bodies), scene.paused]") == [2, False]


@pytest.mark.slow
def test_classroom_settings_apply_and_persist(screen):
    game = screen("leo")
    game.key("space", "y")
    for choice in ("theme light", "pointer trackpad", "calm off", "scale 125%"):
        game.click(choice)
    game.click("view")
    game.kill()

    game = screen("geo")
    game.key("space")
    assert game.read("[camera.size, window.renderer.calm]") == [[1024, 576], True]
    assert min(game.screenshot().getpixel((1270, 400))) > 220
    scale, (_, y) = game.read("[camera.scale, camera.center]")
    game.wheel((500, 450), 2)
    assert game.read("[camera.scale, camera.center[1]]") == approx([scale, y + 48 / scale])
    game.click((800, 200))
    assert game.read("camera.to_screen(sim.positions[-1])") == approx([800, 200], abs=1.01)
    game.click("levels")
    game.wait("any(entry.source == 'leo' for entry in session.menu.gallery.shown)")
    x, y = game.read("ui.controls['level leo']")
    picture, x, y = game.screenshot(), round(1.25 * x), round(1.25 * (y - 52))
    across = [picture.getpixel((x + dx, y + dy)) for dx in range(-20, 21) for dy in (-15, 0, 15)]
    assert any(blue > red + 60 for red, _, blue in across)  # the Earth's oceans
    game.click("level leo")
    game.key("F11")
    game.wait("window.fullscreen and scene.source.stem == 'leo'")


def test_the_switch_for_shattering_is_in_sight_and_can_be_undone(screen):
    game = screen("sandbox")
    game.click("switch shatter")
    game.wait("sim.level.collisions == 'shatter'")
    game.key("ctrl+z")
    game.wait("sim.level.collisions == 'merge'")
