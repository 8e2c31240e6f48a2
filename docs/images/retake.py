"""Take the pictures of the manual: `python docs/images/retake.py`. It needs no screen."""

import os
import tempfile
from pathlib import Path
from time import sleep

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image

from gravbox.game import Simulation, plot, render
from gravbox.game.window.game_window import GameWindow
from gravbox.game.window.launch import open_window
from gravbox.game.window.model.introduction import Introduction

STILLS = {"black-hole": 400, "solar-system": "2 years", "tilted-galaxies": 24}  # at these times
LESSONS = {  # the time and the camera of each picture
    "projectile": (2.6, {"center": [20, 9], "width": 46}),
    "slope": (1.4, {"center": [2.6, 1.6], "width": 7.2}),
}


def play(window: GameWindow, seconds: float) -> None:
    for _ in range(round(60 * seconds)):
        window.frame(1 / 60)


def sandbox(window: GameWindow) -> None:
    play(window, 6)
    window.session.gestures.press((420, 250), "left")
    window.session.gestures.move((470, 175))


def instruments(window: GameWindow) -> None:
    scene = window.session.scene
    scene.overlays.selected = scene.sim.bodies.serial.item(1)
    scene.overlays.show |= {"swept_areas"}
    window.session.drawer = "graphs"
    play(window, 10.5)


def film_levels(folder: Path) -> None:
    smash = Simulation.load("smash", {"camera.plane": False, "camera.width": "100000 km"})
    smash.advance(1400)
    render(smash, folder / "smash.gif", size=(512, 240), seconds=3.5, fps=12, overwrite=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, until in STILLS.items():
            sim, still = Simulation.load(name), Path(scratch) / f"{name}.png"
            render(sim, still, until=until, size=(960, 540), view="3d")
            Image.open(still).convert("RGB").save(folder / f"{name}.jpg", quality=88)


def illustrate_lessons(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, (until, camera) in LESSONS.items():
            sim, still = Simulation.load(name, {"camera": camera}), Path(scratch) / f"{name}.png"
            render(sim, still, until=until, size=(640, 360))
            Image.open(still).convert("RGB").save(folder / f"{name}.jpg", quality=88)
    stars = Simulation.load("barycentre", {"B.orbit.e": 0})
    figure = plot(stars, until="600 days", y=["vx"])
    figure.set_size_inches(5.6, 3.15)
    figure.savefig(folder / "binary.png", dpi=640 / 5.6)


def main() -> None:
    film_levels(Path(__file__).parent)
    illustrate_lessons(Path(__file__).parent)
    for level, pose in (("sandbox", sandbox), ("barycentre", instruments)):
        window = open_window(Simulation.load(level), browse=True)
        scene = window.session.scene
        while not scene.compile_ahead():
            sleep(0.05)
        window.frame(0)
        Introduction.of(scene).description_left = 0
        window.session.tools.advice_left["fling"] = 0
        pose(window)
        scene.paused = pose is instruments
        scene.pace.forget()  # a slow renderer is no part of the picture
        for _ in range(30):  # the path ahead is computed over several frames
            window.frame(0)
        path = Path(__file__).with_name(f"{pose.__name__}.jpg")
        arcade.get_image(components=3).convert("RGB").save(path, quality=88, subsampling=0)
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # so that no settings or stars of yours show
        for kind in ("CONFIG_HOME", "DATA_HOME", "DOCUMENTS_DIR"):
            os.environ[f"XDG_{kind}"] = home
        main()
