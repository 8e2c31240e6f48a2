"""Win every mission with the real mouse and keys: `python benchmarks/play_campaign.py FOLDER`.

It plays each solution in a real window under Xvfb, through xdotool, and goes on with Enter as a
player does. It saves two screenshots of each mission in FOLDER, and one of the ending. The window's
clock is held at the time of each action, so a busy machine changes nothing.

It exits with status 1 unless every mission earns three stars.
"""

import argparse
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from hand import drag_for
from screen import Game, x_server

from gravbox.game.missions.aim import FULL_PULL
from gravbox.game.window.missions.game import NORMAL_KEYS, ORBITAL_KEYS
from gravbox.game.window.missions.record import campaign
from gravbox.levels import Level, load
from gravbox.levels.missions import Action

KEYS = {way: key.capitalize() for key, way in ORBITAL_KEYS.items()}
KEYS |= {key: key.capitalize() for key in ORBITAL_KEYS} | {v: k for k, v in NORMAL_KEYS.items()}

HOLD_THE_CLOCK = """
    def advance(elapsed, advance=session.advance):
        for _ in range(12):  # many frames for each that is drawn, as software GL is slow
            scene = session.scene
            advance(min(max(session.until - scene.sim.time, 0) / scene.pace.warp, 0.1))

    session.until, session.advance = 0.0, advance
"""
OVER = "sim.mission.attempt.state != 'playing'"


def moves(game: Game, level: Level) -> Iterator[tuple[float, Callable[[], object]]]:
    """Each thing that a hand does, and when. For a new kind of action, add a case."""
    for action in level.solution:
        if action.place:
            yield action.at, partial(place, game, level, action)
        elif action.thrust:
            yield action.at, partial(game.hold, KEYS[action.thrust])
            yield action.at + action.duration, partial(game.let_go, KEYS[action.thrust])
        else:
            yield action.at, partial(launch, game, level, action)


def launch(game: Game, level: Level, action: Action) -> None:
    """Drag from a place that is clear of the panels, and of the launcher."""
    pull = complex(*action.launch) / level.launcher.speed * FULL_PULL
    if abs(pull) > 0.999 * FULL_PULL:
        pull *= 1.1
    game.drag((760, 340), (760 + pull.real, 340 + pull.imag))


def place(game: Game, level: Level, action: Action) -> None:
    """Choose the part on the card, and drag or click where it goes."""
    game.click(f"part {level.kit.part(action.place.part).title}")
    points = [(point.real, point.imag) for point in drag_for(level, action.place)]
    on_screen = game.read(f"camera.to_screen(np.array({points}))")
    game.drag(on_screen[0], on_screen[-1])


def run_to(game: Game, time: float) -> None:
    if game.read(f"setattr(session, 'until', {time}) or scene.paused and sim.time < {time}"):
        game.key("space")
    game.wait(f"sim.time >= {time * (1 - 1e-9)} or {OVER}")


def play(game: Game, name: str, folder: Path) -> int:
    """Play the mission that is opening, and return the stars."""
    level = load(name)
    game.wait(f"scene.source.stem == {name!r} and scene.ready")
    game.screenshot().save(folder / f"{level.order}-{name}-start.png")
    game.key("shift+h")
    for time, move in sorted(moves(game, level), key=lambda each: each[0]):
        run_to(game, time)
        move()
    run_to(game, math.nextafter(level.limits.time, math.inf))
    game.run("session.until = 0.0")
    game.screenshot().save(folder / f"{level.order}-{name}-end.png")
    return game.read("sim.mission.attempt.stars")


def main() -> int:
    parser = argparse.ArgumentParser(description="Win every mission with the real mouse and keys.")
    parser.add_argument("folder", type=Path, help="for the screenshots")
    parser.add_argument("names", nargs="*", help="missions; left out, the whole campaign")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    names, results = arguments.names or campaign(), []
    with x_server() as display, tempfile.TemporaryDirectory() as home:
        game = Game(names[0], display, home)
        try:
            game.run(HOLD_THE_CLOCK)
            for name in names:
                if game.read("scene.source.stem") != name:
                    game.run(f"session.open({name!r})")
                results.append(play(game, name, arguments.folder))
                print(f"{name}: {results[-1]} stars", flush=True)
                game.key("Return")
            if names[-1] == campaign()[-1]:
                game.screenshot().save(arguments.folder / "ending.png")
        finally:
            game.kill()
    return int(min(results) < 3)


if __name__ == "__main__":
    sys.exit(main())
