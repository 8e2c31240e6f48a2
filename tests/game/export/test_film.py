import io
import os
import subprocess
import sys
import tracemalloc

import av
import numpy as np
import pytest
from PIL import Image, ImageChops, ImageSequence
from pytest import approx
from screen import ctx, xvfb  # noqa: F401 (fixtures)

from gravbox.game import Simulation, System, render
from gravbox.game.cli import main
from gravbox.levels import LevelError

pytestmark = pytest.mark.usefixtures("ctx")
COMMAND = "import sys; from gravbox.game.cli import main; sys.exit(main())"


def circling(**keys):
    """A red ball at (cos t, sin t), which at 320x180 is 64 pixels from the middle."""
    ball = {"mass": 0, "radius": 0.07, "position": [1, 0], "velocity": [0, 1], "color": "#ff0000"}
    bodies = [{"mass": 1, "color": "#0000ff"}, ball | keys]
    return Simulation(G=1, warp=1, trails=0, camera={"center": [0, 0], "width": 5}, bodies=bodies)


def red_spot(image):
    pixels = np.asarray(image.convert("RGB"), int)
    y, x = np.nonzero(pixels[..., 0] - pixels[..., 2] > 50)
    return complex(x.mean() + 0.5 - image.width / 2, image.height / 2 - y.mean() - 0.5)


def decoded(path):
    """The frames, and the length in seconds."""
    if path.suffix == ".mp4":
        with av.open(path) as film:
            return [frame.to_image() for frame in film.decode(video=0)], film.duration / 1e6
    with Image.open(path) as film:
        frames = [frame.copy() for frame in ImageSequence.Iterator(film)]
    return frames, sum(frame.info["duration"] for frame in frames) / 1000


@pytest.mark.parametrize(("size", "scale"), [((320, 180), 64), ((2560, 1441), 512)])
def test_a_picture_shows_the_bodies_at_its_time(tmp_path, size, scale):
    with Image.open(render(circling(), tmp_path / "a.png", until=2, size=size)) as image:
        assert image.size == size
        assert red_spot(image) / scale == approx(np.exp(2j), abs=0.015)


def test_with_no_file_a_film_is_kept_in_memory_and_its_title_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sim = circling()
    sim.level = sim.level.changed(name='"><b>')
    film = render(sim, until=2, size=(np.int64(320), 180), seconds=0.2)
    with Image.open(io.BytesIO(film.data)) as image:
        image.seek(4)
        assert red_spot(image) == approx(64 * np.exp(2j), abs=1.5)
    assert "<b>" not in film._repr_html_() and not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["gif", "mp4"])
def test_a_film_has_its_size_and_length_and_follows_the_bodies(tmp_path, kind):
    path = render(circling(), tmp_path / f"a.{kind}", until=5, size=(320, 180), fps=15, seconds=2)
    frames, seconds = decoded(path)
    assert (len(frames), seconds) == (30, approx(2, abs=0.011))
    assert {frame.size for frame in frames} == {(320, 180)}
    wanted = 64 * np.exp(1j * np.linspace(0, 5, 30))
    assert [red_spot(frame) for frame in frames] == approx(wanted, abs=1.5)


def test_a_gif_keeps_the_colours_of_small_bodies(tmp_path):
    def last(name):
        path = render(Simulation.load("sandbox"), tmp_path / name, until=1, **options)
        with Image.open(path) as image:
            image.seek(image.n_frames - 1)
            return np.asarray(image.convert("RGB"), int)

    options = {"view": "3d", "size": (320, 180), "fps": 4, "seconds": 2}
    assert abs(last("a.gif") - last("a.png")).max() <= 32  # an eighth of the range


def test_in_3d_the_far_side_of_an_orbit_is_foreshortened(tmp_path):
    sim = circling(star=True)  # a planet's night side would shift the middle of its red pixels
    path = render(sim, tmp_path / "a.gif", until=2 * np.pi, view="3d", fps=5, seconds=1)
    right, far, left, near, _ = map(red_spot, decoded(path)[0])
    assert left.real == approx(-right.real, abs=1) and far.real == approx(0, abs=2)
    assert (far - near).imag / (right - left).real == approx(np.sin(np.radians(36)), rel=0.06)


def test_filming_changes_no_result_and_leaves_no_system(tmp_path):
    filmed, plain = circling(), circling()
    render(filmed, tmp_path / "a.gif", size=(64, 36), fps=7, seconds=2)
    plain.advance_to(2)  # two seconds at its warp
    assert (filmed.positions == plain.positions).all() and filmed.systems == plain.systems


def test_a_halt_keeps_the_films_length(tmp_path):
    bodies = [{"mass": 1, "radius": 0.5}, {"mass": 0, "position": [1, 0]}]
    sim = Simulation(G=1, collisions="halt", bodies=bodies)
    path = render(sim, tmp_path / "a.gif", until=9, size=(64, 36), fps=10, seconds=1)
    assert sim.halted and decoded(path)[1] == approx(1)


def test_a_gifs_memory_does_not_grow_with_its_length(tmp_path):
    def peak(seconds):
        tracemalloc.start()
        render(circling(), tmp_path / "a.gif", size=(160, 90), seconds=seconds, overwrite=True)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(0.1)
    assert peak(4) < peak(0.4) + 20 * 160 * 90  # 90 more frames; each held would take 160 × 90


@pytest.mark.parametrize("kind", ["png", "gif", "mp4"])
def test_a_failure_leaves_the_old_file_and_no_other(tmp_path, kind):
    class Failing(System):
        def process(self, *_):
            if self.world.time > 1:
                raise KeyboardInterrupt

    sim, path = circling(), tmp_path / f"a.{kind}"
    sim.add_system(Failing())
    path.write_text("old")
    with pytest.raises(FileExistsError):
        render(sim, path)
    with pytest.raises(KeyboardInterrupt):
        render(sim, path, until=2, size=(64, 36), seconds=1, overwrite=True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("leo --out a.jpg", "--out: found 'a.jpg'; give a name that ends in .png, .gif or .mp4"),
        ("leo --out a.mp4 --size 301x200", "--size: found 301x200; an MP4 needs an even"),
        ("leo --out a.png --size 99999x200", "--size: found 99999x200"),
        ("leo --out a.gif --fps 60", "--fps: found 60; give 1 to 50"),
        ("leo --out a.gif --seconds nan", "--seconds: found nan"),
        ("leo --out a.png --until=-1", "--until: found '-1', but the clock starts at 0"),
        ("leo --out a.png --view 3d --elevation 0", "--elevation: found 0; give 8 to 90"),
        ("earth --out a.png --view 3d", "--view: 3d is for Space levels"),
        (
            "leo --out nowhere/a.png",
            "nowhere/a.png: cannot write in this folder: No such file or directory",
        ),
    ],
)
def test_bad_input_is_refused(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    assert main(["render", *words.split()]) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_python_checks_what_the_command_line_cannot_pass(tmp_path):
    with pytest.raises(LevelError, match="view: found 'side'"):
        render(circling(), tmp_path / "a.png", view="side")


def test_without_av_it_gives_the_install_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["render", "leo", "--out", str(tmp_path / "a.mp4")]) == 1
    assert 'pip install ".[mp4]"' in capsys.readouterr().err and not list(tmp_path.iterdir())


def command(path, **env):
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    words = ["render", "leo", "--until", "20 min", "--set", "Satellite.color=red", "--out", path]
    return subprocess.run(
        [sys.executable, "-c", COMMAND, *words], env=kept | env, capture_output=True, text=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("screen", [False, True])
def test_the_command_draws_through_egl_or_in_a_hidden_window(tmp_path, request, screen):
    env = {"DISPLAY": request.getfixturevalue("xvfb")} if screen else {}
    result = command(tmp_path / "a.png", **env)
    assert result.returncode == 0, result.stderr
    with Image.open(tmp_path / "a.png") as image:
        # 400 km up, a lap takes 5545.06 s; the view is 32,000 km wide.
        wanted = 6771 / 32000 * 1280 * np.exp(2j * np.pi * 1200 / 5545.06)
        ball = image.crop((640, 0, 740, 130))  # without most of the trail
        assert image.size == (1280, 720)
        assert np.asarray(ball)[round(360 - wanted.imag), round(wanted.real), 0] > 200


def test_without_gl_it_says_what_to_install(tmp_path):
    result = command(tmp_path / "a.png", __EGL_VENDOR_LIBRARY_FILENAMES=str(tmp_path / "none"))
    assert result.returncode == 1 and "apt install" in result.stderr
    assert "Traceback" not in result.stderr and not list(tmp_path.iterdir())


def test_the_view_stays_with_a_pair_that_wanders(tmp_path):
    red = {"mass": 1, "radius": 0.1, "orbit": {"around": "A", "a": 2}, "color": "#ff0000"}
    bodies = [{"name": "A", "mass": 1, "color": "#0000ff"}, red]
    sim = Simulation(G=1, trails=0, camera={"width": 5}, bodies=bodies)
    render(sim, tmp_path / "a.png", until=4 * np.pi * 5, size=(320, 180))  # five laps
    assert red_spot(Image.open(tmp_path / "a.png")) == approx(64, abs=1)


def test_a_missions_zones_are_drawn(tmp_path):
    goal = {"avoid": {"body": "A", "zone": {"center": [1, 0], "radius": 0.5}}}
    view, body = {"center": [0, 0], "width": 5}, {"name": "A", "mass": 1, "color": "#0000ff"}
    sim = Simulation(G=1, camera=view, bodies=[body], goals=[goal], limits={"time": 1})
    render(sim, tmp_path / "a.png", size=(320, 180))
    assert red_spot(Image.open(tmp_path / "a.png")) == approx(64, abs=3)


def test_a_kits_area_is_drawn(tmp_path):
    pictures = []
    for x in (-3, 3):
        kit = {"zone": {"center": [x, 3], "radius": 1}, "parts": [{"rope": {}}]}
        sim = Simulation(
            mode="earth",
            camera={"center": [0, 3], "width": 12},
            bodies=[{"name": "A", "mass": 1, "radius": 0.1, "position": [0, 1]}],
            goals=[{"enter": {"body": "A", "zone": {"center": [0, 5], "radius": 0.5}}}],
            kit=kit,
        )
        pictures.append(Image.open(render(sim, tmp_path / f"{x}.png", size=(320, 180))))
    left, _, right, _ = ImageChops.difference(*pictures).getbbox()
    assert (left, right) == approx((320 * 2 / 12, 320 * 10 / 12), abs=3)


@pytest.mark.parametrize("first", ["*", "Widgets"])
def test_a_star_import_leaves_render_and_plot_working_with_no_screen(tmp_path, first):
    program = (
        f"from gravbox.game import {first}\n"
        "from gravbox.game import *\n"
        "import arcade\n"
        "assert issubclass(GameWindow, arcade.Window) and Widgets and Binding and Layer\n"
        "render(Simulation.load('leo'), 'a.png', size=(64, 48))\n"
        "plot(Simulation.load('leo'), 'b.png', until=10)\n"
    )
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=env, check=True)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (64, 48) and (tmp_path / "b.png").exists()
