"""Time each feature at a usual size and at ten times that: `python benchmarks/features.py`.

It prints a Markdown table of CPU times on all threads. Words after the command choose the rows
whose names hold them, and `--profile` shows where the larger size spends its time.

Each feature is a function that sets up a job of size n, and returns the work to be timed. Each
size is run twice and the better time counts, so that imports and compiling are left out.
"""

import cProfile
import os
import pickle
import pstats
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from math import ceil, sqrt
from pathlib import Path
from time import process_time
from typing import Any

import esper
import numba
import numpy as np

from gravbox.components import Mass, Position, Sprite, Velocity
from gravbox.game import Simulation, System, cli
from gravbox.game.forecast import Forecast
from gravbox.game.window.editing.commands import Edit
from gravbox.game.window.model.scene import Scene
from gravbox.levels.files.writer import to_yaml
from gravbox.systems.events import Bounced, Entered, Periapsis

Work = Callable[[], object]
Keys = dict[str, Any]
PICTURE = ":resources:images/items/star.png"
_DAYS = iter(range(1, 32))  # the state at a date is cached, so each run takes another
STAR = {"name": "Star", "mass": 1, "radius": 0.01}


# Scenes, as the keys of a level. They keep their density as they grow.


def belt(n: int, **each: Any) -> Keys:
    ring = {"around": "Star", "count": n, "distance": [1, 3], "dispersion": 0.1, "mass": 0}
    return {"G": 1, "bodies": [STAR, {"ring": ring | each}]}


def scattered(n: int, speed: float, height: float = 0, **each: Any) -> tuple[list[Keys], float]:
    """Bodies near the points of a square grid of spacing 1, and the side of that square."""
    side, random = ceil(sqrt(n)), np.random.default_rng(1)
    places = np.column_stack(np.divmod(np.arange(n), side)) - (side - 1) / 2 + (0, height * side)
    places = (places + random.uniform(-0.1, 0.1, (n, 2))).tolist()
    velocities = random.normal(0, speed, (n, 2)).tolist()
    states = zip(places, velocities, strict=True)
    return [{"mass": 1, "position": at, "velocity": v, **each} for at, v in states], side


def gas(n: int, wrap: bool = False, **each: Any) -> Keys:
    bodies, side = scattered(n, 1, radius=0.15, **each)
    borders = {"width": side, "height": side, "wrap": wrap}
    return {"G": 0, "collisions": "bounce", "borders": borders, "bodies": bodies}


def cloud(n: int, **keys: Any) -> Keys:
    return {"G": 0.01, "bodies": scattered(n, 0.5, radius=0.1)[0], **keys}


def pile(n: int) -> Keys:
    """Balls that lie side by side on a planet."""
    radius = 0.2 * n
    ring = {"around": "Planet", "count": n, "distance": radius + 0.5, "speed": 0}
    planet = {"name": "Planet", "mass": radius**2, "radius": radius}
    balls = {"ring": ring | {"mass": 1e-3, "radius": 0.5}}
    return {"G": 1, "collisions": "bounce", "bodies": [planet, balls]}


def boxes(n: int) -> Keys:
    return {"mode": "earth", "bodies": scattered(n, 0.1, 0.5, shape={"box": [0.6, 0.6]})[0]}


def chains(n: int) -> Keys:
    """Chains of ten links, which start level and swing down."""
    bodies, joints = [], []
    for k in range(n):
        x, link = 3.0 * (k // 10), k % 10
        place = [x + 0.1 * (link + 1), 3]
        bodies.append({"name": f"b{k}", "mass": 1, "radius": 0.03, "position": place})
        joints.append({"rod": {"from": f"b{k - 1}" if link else [x, 3], "to": f"b{k}"}})
    return {"mode": "earth", "bodies": bodies, "joints": joints}


def hills(n: int) -> Keys:
    profile = [[0.5 * k - 5, 1 + 0.3 * float(np.sin(k / 3))] for k in range(n)]
    balls = [{"mass": 1, "radius": 0.2, "position": [k, 2]} for k in range(10)]
    return {"mode": "earth", "ground": [{"profile": profile}], "bodies": balls}


def hoses(n: int) -> Keys:
    hose = {"velocity": [1, 5], "rate": 10, "radius": 0.04, "density": 1000, "lifetime": 0.7}
    return {"mode": "earth", "emitters": [hose | {"position": [k, 1]} for k in range(n)]}


def sparks(n: int) -> Keys:
    bodies = scattered(n, 1, mass=0)[0]
    return {"G": 0, "bodies": [x | {"lifetime": (k + 1) / n} for k, x in enumerate(bodies)]}


def gates(n: int) -> Keys:
    sensors = scattered(n // 4, 0, mass=0, radius=0.3, sensor=True, pinned=True)[0]
    return {"G": 0, "collisions": "none", "bodies": scattered(n, 1, radius=0.1)[0] + sensors}


def with_moon(n: int, *others: Keys) -> Keys:
    planet = {"name": "Planet", "mass": 1e-3, "orbit": {"around": "Star", "a": 5}}
    moon = {"mass": 0, "orbit": {"around": "Planet", "a": 0.002}}
    return {"G": 1, "bodies": [*belt(n)["bodies"], planet, moon, *others]}


SHIP = {"mass": 0, "orbit": {"around": "Star", "a": 4}, "engine": 1e-3}


# Kinds of work


def written(keys: Keys) -> str:
    lines = [
        f"{key}:\n" + "".join(f"  - {to_yaml(entry)}\n" for entry in value)
        if isinstance(value, list)
        else f"{key}: {to_yaml(value)}\n"
        for key, value in keys.items()
    ]
    Path("level.yaml").write_text("".join(lines))
    return "level.yaml"


def command(name: str, keys: Keys, options: str = "") -> Work:
    words = [name, written(keys), *options.split()]

    def work() -> None:
        with redirect_stdout(StringIO()), redirect_stderr(said := StringIO()):
            assert cli.main(words) == 0, said.getvalue()

    return work


def table(n: int) -> Work:
    rows = "".join(f"rock {k},{2 + k / n},0.1,{k % 20},{k % 360}\n" for k in range(n))
    Path("rocks.csv").write_text("name,a (AU),e,i (deg),mean anomaly (deg)\n" + rows)
    sun, rocks = {"name": "Sun", "mass": "1 Msun"}, {"file": "rocks.csv", "around": "Sun"}
    return command("check", {"bodies": [sun, {"table": rocks}]})


def frames(
    keys: Keys, count: int = 60, each: Callable[[Simulation], object] = id, dt: float = 1 / 60
) -> Work:
    sim = Simulation(**keys)
    sim.advance(0)
    return lambda: [(each(sim), sim.advance(dt)) for _ in range(count)]


def calls(keys: Keys, work: Callable[[Simulation], object], count: int = 1) -> Work:
    sim = Simulation(**keys)
    sim.advance(0)
    return lambda: [work(sim) for _ in range(count)]


def after(keys: Keys, prepare: Callable[[Simulation], object], duration: float) -> Work:
    return calls(keys, lambda sim: (prepare(sim), sim.advance(duration)))


def shoot(sim: Simulation, *components: object) -> None:
    sim.spawn(*components, mass=0, position=(9, sim.bodies.next_serial))


def churn(sim: Simulation) -> None:
    esper.delete_entity(int(sim.entities[-1]))
    esper.create_entity(Position(9, 9), Velocity(0, 0.3), Mass(0))


def among_trails(n: int) -> Work:
    sim = Simulation(**belt(n, trail=2000))
    sim.advance(300)
    return lambda: [(shoot(sim), sim.delete(sim.entities[1]), sim.advance(0.01)) for _ in range(60)]


def nudge(sim: Simulation) -> None:
    sim.velocities[0, 0] += 1e-3


def flag(sim: Simulation) -> None:
    esper.add_component(int(sim.entities[1]), Flag())


def save(sim: Simulation) -> None:
    sim.save("save.yaml", overwrite=True)


def load(keys: Keys) -> Work:
    save(Simulation(**keys))
    return lambda: Simulation.load("save.yaml")


def breeze(stage: Any) -> None:
    stage.acceleration[:] -= 1e-3 * stage.velocity


compiled_breeze = numba.njit(breeze)


@dataclass
class Flag:
    raised: bool = True


class Brake(System):
    period = 0.01

    def process(self, dt: float) -> None:
        self.world.bodies.velocity[:] *= 1 - 1e-3 * dt


def in_window(keys: Keys, work: Callable[[Scene], object]) -> Work:
    """Work on a scene that has been played for a second, and then edited."""
    scene = Scene(Simulation.load(written(keys)))
    for _ in range(4):
        scene.history.begin_frame(0.25)
        scene.sim.advance(0.25)
    edit(scene)
    return lambda: work(scene)


def edit(scene: Scene) -> None:
    assert scene.perform(Edit(2, mass=1e-6 + 2 * scene.sim.masses[1]))


def undo(scene: Scene) -> None:
    scene.history.undo()
    scene.sim.advance(1e-3)


def rewind(scene: Scene) -> None:
    scene.seek(0.51)
    scene.sim.advance_to(0.51)


def document(scene: Scene) -> object:
    return scene.history.draft.document


def preview(scene: Scene) -> None:
    Forecast(scene.sim.world, 1, [2]).advance()


def opening(keys: Keys) -> Work:
    file = written(keys)
    return lambda: Scene(Simulation.load(file)).sim.advance(1e-3)


def sprites(n: int) -> Keys:
    return belt(n, sprite=PICTURE)


def layered(n: int) -> Keys:
    return gas(n, layer="ghost") | {"pass_through": {"ghost": "ghost"}, "borders": None}


def dated(years: int) -> Work:
    date = f"{2000 - years}-01-{next(_DAYS):02}"
    return lambda: Simulation.load("solar-system", {"date": date})


def hear(kind: type) -> Callable[[Simulation], object]:
    return lambda sim: sim.on(kind, id)


CSV = "--until 1 --every 0.1 --out a.csv"
FEATURES: dict[str, tuple[int, Callable[[int], Work]]] = {
    "run, 11 samples of n bodies": (2000, lambda n: command("run", belt(n), CSV)),
    "run, n samples": (1000, lambda n: command("run", belt(5), f"--until 9 --every {9 / n}")),
    "run --columns": (500, lambda n: command("run", belt(n), CSV + " --columns a,e,period")),
    "run --events": (50, lambda n: command("run", belt(n), "--until 20 --events e.csv")),
    "plot": (200, lambda n: command("plot", belt(n), "--until 5 --out a.png")),
    "render": (1000, lambda n: command("render", belt(n), "--until 1 --out a.png")),
    "share": (1000, lambda n: command("share", belt(n), "--until 1 --out a.png")),
    "check, listed bodies": (500, lambda n: command("check", cloud(n))),
    "check, joints": (200, lambda n: command("check", chains(n))),
    "check, a table of orbits": (2000, table),
    "a date n years from the epoch": (5, dated),
    "n calls of spawn": (200, lambda n: calls(belt(1), shoot, n)),
    "100 of spawn among n sprites": (
        500,
        lambda n: calls(sprites(n), lambda sim: shoot(sim, Sprite(PICTURE)), 100),
    ),
    "spawn_many": (
        5000,
        lambda n: calls(belt(1), lambda sim: sim.spawn_many(mass=0, position=np.ones((n, 2)))),
    ),
    "100 of delete among n": (
        1000,
        lambda n: calls(belt(n), lambda sim: sim.delete(sim.entities[1]), min(n, 100)),
    ),
    "60 frames with a spawn each": (200, lambda n: frames(belt(n, trail=200), each=shoot)),
    "60 spawns and deaths among long trails": (50, among_trails),
    "60 frames that create and delete an entity": (500, lambda n: frames(belt(n), each=churn)),
    "60 frames with add_component": (500, lambda n: frames(belt(n), each=flag)),
    "60 frames of n sprites": (500, lambda n: frames(sprites(n))),
    "10 of snapshot and restore": (
        2000,
        lambda n: calls(belt(n), lambda sim: sim.restore(sim.snapshot()), 10),
    ),
    "save, joints": (200, lambda n: calls(chains(n), save)),
    "load a save, joints": (200, lambda n: load(chains(n))),
    "save, boxes": (200, lambda n: calls(boxes(n), save)),
    "load a save, boxes": (200, lambda n: load(boxes(n))),
    "save, sprites": (500, lambda n: calls(sprites(n), save)),
    "load a save, sprites": (500, lambda n: load(sprites(n))),
    "pickle": (2000, lambda n: calls(belt(n), lambda sim: pickle.loads(pickle.dumps(sim)))),
    "record, 100 samples": (200, lambda n: calls(belt(n), lambda sim: sim.record(1, 0.01, "a"))),
    "a listener for apsides": (50, lambda n: after(belt(n), hear(Periapsis), 20)),
    "a listener for bounces": (30, lambda n: after(gas(n), hear(Bounced), 2)),
    "a periodic system": (500, lambda n: after(belt(n), lambda s: s.add_system(Brake()), 1)),
    "a numpy force": (200, lambda n: after(belt(n), lambda s: s.add_force(breeze), 1)),
    "a numba force": (200, lambda n: after(belt(n), lambda s: s.add_force(compiled_breeze), 1)),
    "a bouncing gas in Space": (50, lambda n: frames(gas(n))),
    "a pile in Space": (20, lambda n: frames(pile(n))),
    "a merging cloud": (100, lambda n: frames(cloud(n))),
    "a shattering cloud": (10, lambda n: frames(cloud(n, collisions="shatter"), 30)),
    "a gas that wraps": (50, lambda n: frames(gas(n, wrap=True))),
    "a layer that passes through itself": (500, lambda n: frames(layered(n))),
    "sensors": (100, lambda n: after(gates(n), hear(Entered), 1)),
    "lifetimes that end one by one": (200, lambda n: frames(sparks(n))),
    "n engines": (200, lambda n: frames(belt(n, engine=1e-3))),
    "a tight moon": (200, lambda n: frames(with_moon(n))),
    "a tight moon and one engine": (200, lambda n: frames(with_moon(n, SHIP))),
    "Earth, boxes": (50, lambda n: frames(boxes(n))),
    "Earth, chains": (50, lambda n: frames(chains(n))),
    "Earth, 20 frames of chains with an edit each": (100, lambda n: frames(chains(n), 20, nudge)),
    "Earth, ground of n points": (400, lambda n: lambda: frames(hills(n))()),
    "Earth, emitters": (5, lambda n: frames(hoses(n))),
    "Earth, 60 frames with a spawn each": (
        50,
        lambda n: frames(
            boxes(n), each=lambda sim: sim.spawn(mass=1, radius=0.1, position=(-99 * sim.time, 99))
        ),
    ),
    "window, open a belt": (2000, lambda n: opening(belt(n))),
    "window, open joints": (100, lambda n: opening(chains(n))),
    "window, edit a belt": (2000, lambda n: in_window(belt(n), edit)),
    "window, edit joints": (100, lambda n: in_window(chains(n), edit)),
    "window, undo in a belt": (2000, lambda n: in_window(belt(n), undo)),
    "window, undo among joints": (100, lambda n: in_window(chains(n), undo)),
    "window, rewind boxes": (50, lambda n: in_window(boxes(n), rewind)),
    "window, autosave a belt": (2000, lambda n: in_window(belt(n), lambda x: save(x.sim))),
    "window, the document of a belt": (2000, lambda n: in_window(belt(n), document)),
    "window, the document of joints": (100, lambda n: in_window(chains(n), document)),
    "window, a path in a belt": (2000, lambda n: in_window(belt(n), preview)),
    "window, a path among joints": (100, lambda n: in_window(chains(n), preview)),
}


def milliseconds(work: Work) -> float:
    start = process_time()
    work()
    return 1e3 * (process_time() - start)


def main(words: list[str], profile: bool) -> None:
    print("| feature | n | ms at n | ms at 10 n | ratio |\n|---|---|---|---|---|")
    for name, (size, job) in FEATURES.items():
        if words and not any(word in name for word in words):
            continue
        small, large = (min(milliseconds(job(n)) for _ in range(2)) for n in (size, 10 * size))
        print(f"| {name} | {size} | {small:.1f} | {large:.1f} | {large / small:.1f} |", flush=True)
        if profile:
            (profiler := cProfile.Profile()).runcall(job(10 * size))
            pstats.Stats(profiler).strip_dirs().sort_stats("cumtime").print_stats(45)


if __name__ == "__main__":
    os.environ.pop("DISPLAY", None)  # so that figures are of EGL, with or without a screen
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main([word for word in sys.argv[1:] if word != "--profile"], "--profile" in sys.argv)
