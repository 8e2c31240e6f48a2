import io
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from gravbox.game import Simulation, plot
from gravbox.game.cli import main


def curves(axes):
    return {line.get_label(): line.get_xydata() for line in axes.lines}


def test_a_low_orbit_is_a_circle_in_km_with_the_energy_of_its_radius():
    paths, energy, drift = plot(Simulation.load("leo"), until="3 h").axes
    assert (paths.get_xlabel(), drift.get_xlabel()) == ("x (km)", "time (h)")
    assert np.hypot(*paths.lines[2].get_xydata().T) == approx(6771, rel=1e-6)
    assert energy.get_ylabel() == "energy (MJ)"
    times, total = curves(energy)["total"].T
    assert (times[0], times[-1]) == approx((0, 3))
    assert total == approx(-6.674e-11 * 5.972e24 * 1000 / (2 * 6771e3) / 1e6, rel=1e-6)
    assert curves(energy)["kinetic"][:, 1] == approx(-total, rel=1e-6)


def test_a_massless_comet_gets_its_energy_per_mass_and_a_smooth_close_pass():
    sim = Simulation(G=1)
    sim.spawn(name="Sun", mass=1)
    sim.spawn(name="Comet", mass=0, orbit={"around": "Sun", "a": 1, "e": 0.9, "mean_anomaly": 3})
    paths, energy = plot(sim, until=3 * math.tau).axes
    assert energy.get_ylabel() == "Comet: energy per mass (level units)"
    assert curves(energy)["total"][:, 1] == approx(-0.5, rel=1e-5)
    chords = np.diff(paths.lines[2].get_xydata() @ [1, 1j])
    assert abs(np.angle(chords[1:-1] / chords[:-2])).max() < 0.2


def test_a_throw_in_earth_mode_is_a_parabola_that_keeps_its_energy():
    ball = {"mass": 2, "radius": 0.1, "position": [0, 1], "velocity": [3, 5]}
    paths, energy = plot(Simulation(mode="earth", fluid_density=0, bodies=[ball]), until=1).axes
    x, y = paths.lines[0].get_xydata().T
    assert y == approx(1 + 5 * x / 3 - 9.81 / 2 * (x / 3) ** 2, abs=1e-3)
    assert curves(energy)["total"][:, 1] == approx(34 + 2 * 9.81, rel=1e-3)


def test_an_absorbed_bodys_path_ends_where_it_was_lost():
    bodies = [{"mass": 1, "radius": 0.5}, {"mass": 0, "position": [1, 0]}]
    paths = plot(Simulation(G=1, bodies=bodies), until=2).axes[0]
    assert paths.lines[2].get_xydata()[-1] == approx((0.5, 0), abs=0.01)


def test_a_swarm_is_dots_in_a_small_svg(tmp_path):
    sim = Simulation.load("rings", {"ring.count": "5000"})
    paths = plot(sim, tmp_path / "a.svg", until=0.1).axes[0]
    assert len(paths.collections[0].get_offsets()) == len(sim.bodies) - 2
    assert (tmp_path / "a.svg").stat().st_size < 600_000


def test_names_stay_text(tmp_path):
    names = ["$\\frac{$", "_hidden <script>", "a\x01b"]
    bodies = [
        {"name": name, "mass": int(not k), "position": [k, k * k]} for k, name in enumerate(names)
    ]
    sim = Simulation(G=0, name="$\\nonsense$ -->", bodies=bodies)
    figure = plot(sim, tmp_path / "a.svg", until=1)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == [*names[:2], "a b"]
    assert not any("script" in each.tag for each in ElementTree.parse(tmp_path / "a.svg").iter())


@pytest.mark.parametrize("bodies", [[], [{"mass": 1}]])
@pytest.mark.filterwarnings("error")
def test_a_notebook_can_show_even_an_empty_one(bodies):
    figure = plot(Simulation(bodies=bodies), until=0)
    assert Image.open(io.BytesIO(figure._repr_png_())).size == (1000, 500)


def test_the_command(tmp_path, capsys):
    assert main(["plot", "leo", "--until", "1 h", "--out", str(tmp_path / "a.png")]) == 0
    assert Image.open(tmp_path / "a.png").size == (2000, 1000)
    assert main(["plot", "leo", "--until", "1 h", "--out", str(tmp_path / "a.gif")]) == 2
    assert "ends in .png or .svg" in capsys.readouterr().err


def test_a_pair_that_wanders_is_drawn_about_its_centre_of_mass():
    bodies = [{"name": "A", "mass": 3}, {"mass": 1, "orbit": {"around": "A", "a": 4}}]
    paths = plot(Simulation(G=1, bodies=bodies), until=50).axes[0]
    assert paths.get_title() == "Paths about the centre of mass"
    for line, radius in zip(paths.lines[::2], (1, 3), strict=True):
        assert np.hypot(*line.get_xydata().T) == approx(radius, rel=1e-6)


def test_the_cameras_width_and_centre_choose_what_is_shown():
    sim = Simulation.load("leo", {"camera": "{width: 4000 km, center: [6000 km, 0]}"})
    figure = plot(sim, until=100)
    figure.draw_without_rendering()
    assert figure.axes[0].get_xlim() == approx((4000, 8000))
    assert figure.axes[0].get_ylim() == approx((-2000, 2000))


@pytest.mark.parametrize("turning", [False, True])
def test_paths_are_drawn_in_the_cameras_frame(turning):
    bodies = [{"name": "A", "mass": 3}, {"name": "B", "mass": 1, "orbit": {"around": "A", "a": 4}}]
    camera = {"follow": "A", "rotate_with": "B" if turning else None}
    paths = plot(Simulation(G=1, bodies=bodies, camera=camera), until=50).axes[0]
    places = paths.lines[2].get_xydata() @ [1, 1j]
    assert not paths.lines[0].get_xydata().any()
    assert (places if turning else abs(places)) == approx(4, rel=1e-6)


def tilted_pair(**settings):
    orbit = {"around": "Sun", "a": "1 AU", "e": 0.5, "inclination": "60 deg"}
    bodies = [{"name": "Sun", "mass": "1 Msun"}, {"name": "St. Mars", "mass": 0, "orbit": orbit}]
    return Simulation(bodies=bodies, **settings)


def test_three_dimensions_are_drawn_from_above_and_from_the_side():
    above, side, _ = plot(tilted_pair(), until="1 year").axes
    assert (above.get_ylabel(), side.get_ylabel()) == ("y (AU)", "z (AU)")
    y, z = (axes.lines[2].get_ydata() for axes in (above, side))
    assert z == approx(math.sqrt(3) * y, abs=1e-9) and z.max() == approx(0.75, rel=1e-5)


def test_quantities_against_time_get_panels_and_units():
    wanted = ["St. Mars.periapsis", "St. Mars.apoapsis", "inclination", "Sun.vx"]
    size, tilt, speed = plot(tilted_pair(), until="1 year", y=wanted).axes
    assert (size.get_ylabel(), tilt.get_ylabel()) == (
        "periapsis, apoapsis (AU)",
        "inclination (deg)",
    )
    assert (speed.get_ylabel(), speed.get_xlabel()) == ("vx (m/s)", "time (days)")
    for line, value in zip([*size.lines, *tilt.lines], (0.5, 1.5, 60), strict=True):
        assert line.get_ydata() == approx(value)


def test_a_calendar_puts_dates_on_the_axis():
    (axes,) = plot(tilted_pair(date="2027-08-02"), until="2027-09-01", y="St. Mars.e").axes
    days = np.array(["2027-08-02", "2027-09-01"], "datetime64[D]").astype(float)
    assert axes.lines[0].get_xdata()[[0, -1]] == approx(days, abs=1e-7)


@pytest.mark.parametrize(
    ("y", "says"),
    [
        ("Satelite.e", "did you mean 'Satellite'"),
        ("Satellite.sped", "did you mean 'speed'"),
        ("Satellite", "add a quantity"),
        ("Satellite.primary", "is text"),
    ],
)
def test_a_bad_y_is_explained(y, says, tmp_path, capsys):
    assert main(["plot", "leo", "--until", "1", "--y", y, "--out", str(tmp_path / "a.png")]) == 2
    assert says in capsys.readouterr().err and not list(tmp_path.iterdir())
