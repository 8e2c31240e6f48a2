"""Take the pictures of the manual: `python docs/images/retake.py [NAME…]`. It needs no screen.

If you name pictures, as in `sandbox`, only those are taken. gallery.py draws the gallery's.
"""

import os
import runpy
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import sleep
from typing import Any

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
from PIL import Image
from pyglet.event import EventDispatcher

from gravbox.game import Simulation, plot, render
from gravbox.game.window.flight.planner import Planner
from gravbox.game.window.game_window import GameWindow
from gravbox.game.window.launch import open_window
from gravbox.game.window.maker.tools import FIRST_TOOL
from gravbox.game.window.model.introduction import Introduction

Point = tuple[float, float]  # in window units, with y up
FOLDER = Path(__file__).parent
STILLS = {"black-hole": 400, "solar-system": "2 years", "tilted-galaxies": 24}  # at these times
LESSONS = {  # the time and the camera of each picture
    "projectile": (2.6, {"center": [20, 9], "width": 46}),
    "slope": (1.4, {"center": [2.6, 1.6], "width": 7.2}),
}
GAMES = {  # each example's view, and the keys that are held in it for so many seconds
    "spacewar": ("Duel", [("A RIGHT", 0.3), ("S DOWN W", 0.7), ("S UP", 0.5)]),
    "hill_climb": ("Climb", [("RIGHT", 7.4)]),
}


def play(window: GameWindow, seconds: float) -> None:
    """Run the game for a time, and then draw it."""
    for _ in range(round(60 * seconds)):
        window.sandbox.on_update(1 / 60)
    settle(window)


def settle(window: GameWindow) -> None:
    """Draw frames in which no time passes. Paths and faces are computed over several."""
    while not window.session.scene.compile_ahead():
        sleep(0.05)
    window.session.scene.pace.forget()  # a slow renderer is no part of the picture
    for _ in range(20):
        window.frame(0)


def drag(window: GameWindow, tool: str, start: Point, end: Point | None = None) -> None:
    """Use a tool as the mouse would. With no `end`, it is a click."""
    window.session.tools.select(tool)
    window.session.gestures.press(start, "left")
    window.session.gestures.move(end or start)
    window.session.gestures.release(end or start, "left")
    window.frame(0)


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
    scene.paused = True


def building(window: GameWindow) -> None:
    window.session.scene.paused = True
    drag(window, "ramp", (330, 430), (700, 250))
    drag(window, "box", (800, 330), (960, 370))
    drag(window, "ball", (825, 325), (853, 325))
    drag(window, "ball", (935, 325), (963, 325))
    drag(window, "motor", (825, 325))
    drag(window, "hinge", (935, 325))
    drag(window, "rod", (760, 620), (620, 480))
    drag(window, "spring", (880, 620), (880, 480))
    drag(window, "emitter", (350, 520), (390, 530))
    drag(window, "select", (880, 355))


def workshop(window: GameWindow) -> None:
    play(window, 12)


def mission(window: GameWindow) -> None:
    window.session.gestures.press((500, 400), "left")
    window.session.gestures.move((590, 510))


def making(window: GameWindow) -> None:
    window.session.press("e", ctrl=True)
    while window.session.navigator.opening:
        window.frame(0)
    settle(window)
    drag(window, FIRST_TOOL, (440, 360))
    drag(window, "goal enter", (800, 480), (850, 480))


def flying(window: GameWindow) -> None:
    Planner.of(window.session.scene).plan(1500, (1130, 0, 0))
    window.session.scene.paused = True
    settle(window)


def browser(window: GameWindow) -> None:
    window.session.toggle_menu("levels")
    for _ in range(150):  # the pictures are made on another thread
        window.frame(0.05)
        sleep(0.1)


# Each function makes the picture of its own name, in the window, from this level.
POSES = {
    sandbox: "sandbox",
    instruments: "barycentre",
    building: "empty-earth",
    workshop: "marble-run",
    mission: "curveball",
    making: "sun-and-planets",
    flying: "hohmann",
    browser: "sandbox",
}


def take_screenshot(pose: Callable[[GameWindow], None]) -> None:
    window = open_window(Simulation.load(POSES[pose]), browse=True)
    settle(window)
    Introduction.of(window.session.scene).description_left = 0
    window.session.tools.advice_left.update(dict.fromkeys(window.session.tools, 0))
    pose(window)
    window.session.notices.clear()
    window.session.scene.notices.clear()
    settle(window)
    picture = arcade.get_image(components=3).convert("RGB")
    picture.save(FOLDER / f"{pose.__name__}.jpg", quality=82, subsampling=0, optimize=True)
    window.close()


def save_still(sim: Simulation, name: str, **options: Any) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        render(sim, still := Path(scratch) / "still.png", **options)
        Image.open(still).convert("RGB").save(FOLDER / f"{name}.jpg", quality=88)


def take_still(level: str) -> None:
    save_still(Simulation.load(level), level, until=STILLS[level], size=(960, 540), view="3d")


def take_lesson(level: str) -> None:
    until, camera = LESSONS[level]
    save_still(Simulation.load(level, {"camera": camera}), level, until=until, size=(640, 360))


def take_binary() -> None:
    figure = plot(Simulation.load("barycentre", {"B.orbit.e": 0}), until="600 days", y=["vx"])
    figure.set_size_inches(5.6, 3.15)
    figure.savefig(FOLDER / "binary.png", dpi=640 / 5.6)


def take_film() -> None:
    smash = Simulation.load("smash", {"camera.plane": False, "camera.width": "100000 km"})
    smash.advance(1400)
    render(smash, FOLDER / "smash.gif", size=(512, 240), seconds=3.5, fps=12, overwrite=True)


def take_plot() -> None:
    sim = Simulation.load("solar-system")
    figure = plot(sim, until="1 year", y=["Earth.distance", "Earth.speed"])
    figure.savefig(FOLDER / "plot.png", dpi=80)


def take_game(name: str) -> None:
    window, (kind, moves) = arcade.Window(960, 540), GAMES[name]
    view = runpy.run_path(str(FOLDER.resolve().parents[1] / "examples" / f"{name}.py"))[kind]()
    window.show_view(view)
    for keys, seconds in moves:
        EventDispatcher.dispatch_event(window, "on_deactivate")  # lets go of all keys
        for key in keys.split():
            EventDispatcher.dispatch_event(window, "on_key_press", getattr(arcade.key, key), 0)
        for _ in range(round(60 * seconds)):
            view.on_update(1 / 60)
    view.on_draw()
    arcade.get_image(components=3).convert("RGB").save(FOLDER / f"{name}.jpg", quality=85)
    window.close()


def main(names: list[str]) -> None:
    pictures: dict[str, Callable[[], None]] = {"smash": take_film, "plot": take_plot}
    pictures |= {level: partial(take_still, level) for level in STILLS}
    pictures |= {level: partial(take_lesson, level) for level in LESSONS} | {"binary": take_binary}
    pictures |= {pose.__name__: partial(take_screenshot, pose) for pose in POSES}
    pictures |= {name: partial(take_game, name) for name in GAMES}
    for name in names or pictures:
        with tempfile.TemporaryDirectory() as home:  # so that no settings or stars of yours show
            for kind in ("CONFIG_HOME", "DATA_HOME", "DOCUMENTS_DIR"):
                os.environ[f"XDG_{kind}"] = home
            print(name, flush=True)
            pictures[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
