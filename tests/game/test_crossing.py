"""Every feature works with every other, in the random levels of `random_levels.py`.

To try many more levels, crowded ones too:

    PYTHONPATH=tests python tests/game/test_crossing.py FIRST_SEED LAST_SEED
"""

import faulthandler
import pickle
import random
import sys
import traceback
import warnings
from collections import Counter
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
import scenes
from random_levels import random_level
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Spin
from gravbox.game import Simulation, SimulationError, plot, render
from gravbox.game.export.sharing import share
from gravbox.levels import LevelError

MIDDLE, END = 0.45, 1.0  # a mission's solution is over by the first
EXPECTED = "fall exactly into each other", "so close"  # why a run may stop
UNEVEN = "pinned", "sensor", "lifetime", "engine", "thrust", "black_hole", "atmosphere"
"""The keys of a body that change the total momentum."""


def started(level):
    sim = Simulation(**level)
    if "solution" in level:
        sim.mission.play(sim.level.solution)
    return sim


def bits(sim):
    bodies = sim.bodies
    columns = bodies.position, bodies.velocity, bodies.mass, bodies.radius
    assert all(np.isfinite(column).all() for column in (*columns, bodies.column(Spin)))
    return scenes.bits(sim), len(bodies.parts), sim.halted


def run(sim, time):
    sim.advance_to(time)
    assert sim.time == time or sim.halted
    return bits(sim)


def check_watching(level):
    """Short frames, snapshots and records change nothing."""
    whole = run(started(level), END)
    sim, chance = started(level), random.Random(0)
    for time in sorted(chance.uniform(0, END) for _ in range(12)):
        sim.advance_to(time)
        sim.snapshot()
    assert run(sim, END) == whole, "frames"
    sim = started(level)
    table = sim.record(END, every=0.13, columns=["speed"])
    assert bits(sim) == whole, "record"
    assert np.isfinite(table["speed"]).all()


def check_going_back(level):
    """In Earth mode copies agree with each other, but pymunk's memory of impulses is not copied."""
    sim = started(level)
    middle = run(sim, MIDDLE)
    snapshot, twin = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    unbroken = run(sim, END)
    sim.restore(snapshot)
    assert bits(sim) == bits(twin) == middle
    again = run(sim, END)
    assert run(twin, END) == again, "pickle"
    assert again == unbroken or "mode" in level, "restore"
    sim.reset()
    fresh = Simulation(**level)
    assert run(sim, MIDDLE) == run(fresh, MIDDLE), "reset"


def check_saving(level, folder):
    """A save starts a new step, as an edit does. So it carries on to the integrator's accuracy."""
    sim = started(level)
    run(sim, MIDDLE)
    sim.save(folder / "first.yaml", name="Saved")
    loaded = Simulation.load(folder / "first.yaml")
    assert bits(loaded)[:2] == bits(sim)[:2]
    loaded.save(folder / "second.yaml")
    first, second = ((folder / x).read_text().splitlines() for x in ("first.yaml", "second.yaml"))
    assert not {*first} - {*second}  # a ship whose mission was over has a new `progress`
    if not sim.halted:
        sim.restore(sim.snapshot())  # so that pymunk forgets its impulses too
        sim.world.touch()
        for each in (sim, loaded):
            run(each, MIDDLE + 0.1)
        if "mode" in level and len(sim.masses) > 50:  # a crowd of balls soon magnifies any error
            return
        assert loaded.masses == pytest.approx(sim.masses, rel=1e-6)
        # A lost engine would put a body 0.01 off, and a lost `Bowl` 0.001.
        allowed = 0.02 if "mode" in level else 2e-4
        assert (error := abs(loaded.positions - sim.positions).max(initial=0)) < allowed, error


def check_conservation(level):
    """The multipole method, which crowds use, keeps the momentum to rounding too."""
    if level.keys() & {"mode", "systems", "launcher"}:
        return
    keys = {key for body in level["bodies"] for key in body}
    sim = started(level)
    mass, momentum = sim.masses.sum(), scenes.momentum(sim)
    run(sim, END)
    if "lifetime" not in keys:
        assert sim.masses.sum() == pytest.approx(mass, rel=1e-12)
    walls = "borders" in level and not level["borders"].get("wrap")
    if not (walls or keys & {*UNEVEN} or level.keys() & {"added_forces", "relativity"}):
        assert scenes.momentum(sim) == pytest.approx(momentum, abs=1e-5)


def check_exports(level, folder):
    whole = run(started(level), MIDDLE)
    plot(sim := started(level), folder / "plot.png", until=MIDDLE)
    assert bits(sim) == whole, "plot"
    render(sim := started(level), folder / "last.png", until=MIDDLE, size=(160, 90))
    assert bits(sim) == whole, "render"
    shared = share(Simulation(**level), folder / "shared.png", until=0.1)
    assert run(Simulation.load(shared), MIDDLE) == run(Simulation(**level), MIDDLE), "share"


def check(level, folder):
    check_watching(level)
    check_going_back(level)
    check_saving(level, folder)
    check_conservation(level)


def quick_seeds(number, mode):
    """The first of those whose integrator has loops that other tests compile anyway."""

    def is_common(seed):
        level = random_level(seed, crowds=False)
        integrator = level.get("integrator", "rk4")
        is_small = sum(body.get("random", {}).get("count", 1) for body in level["bodies"]) < 4
        has_loop = integrator == "rk4" or (integrator == "gauss" and is_small)
        return has_loop and level.get("mode", "space") == mode

    return list(islice(filter(is_common, count()), number))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", quick_seeds(12, "space") + quick_seeds(6, "earth"))
def test_a_random_level_keeps_every_promise(seed, tmp_path):
    check(random_level(seed, crowds=False), tmp_path)


@pytest.mark.slow
@pytest.mark.usefixtures("ctx")
@pytest.mark.parametrize("seed", quick_seeds(2, "space") + quick_seeds(1, "earth"))
def test_a_random_level_is_plotted_rendered_and_shared(seed, tmp_path):
    check_exports(random_level(seed, crowds=False), tmp_path)


def outcome(seed, folder):
    level = random_level(seed)
    try:
        Simulation(**level)
    except LevelError as refusal:
        return f"refused: {refusal}"
    try:
        check(level, folder)
        if seed % 10 == 0:
            check_exports(level, folder)
    except Exception as error:
        if isinstance(error, SimulationError) and any(words in str(error) for words in EXPECTED):
            return f"stopped: {error}"
        return f"failed: {level}\n{traceback.format_exc()}"
    return "passed"


def main(first, last):
    warnings.simplefilter("error", RuntimeWarning)
    counts = Counter()
    for seed in range(int(first), int(last) + 1):
        faulthandler.dump_traceback_later(300, exit=True)  # a seed may have to compile
        with TemporaryDirectory() as folder:
            print(seed, words := outcome(seed, Path(folder)), flush=True)
        counts[words.partition(":")[0]] += 1
    print(dict(counts))
    return counts["failed"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
