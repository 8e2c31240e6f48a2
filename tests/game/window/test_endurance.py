"""Random play, long play, and a disk that fails."""

import errno
import gc
import os
import random
import subprocess
import sys
import tracemalloc
import weakref
from pathlib import Path

import esper
import numpy as np
import pytest
import random_player
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.game import Simulation
from gravbox.game.window.editing import history, timeline
from gravbox.game.window.editing.commands import Configure, Edit
from gravbox.game.window.missions.record import StarRecord
from gravbox.game.window.overlays.arrows import Arrows
from gravbox.game.window.storage.settings import Settings
from gravbox.systems.physics.orbits import circular_velocity

TESTS = Path(random_player.__file__).parent


def run_python(*words):
    done = subprocess.run(
        [sys.executable, *map(str, words)], capture_output=True, text=True, cwd=TESTS
    )
    assert done.returncode == 0, done.stderr[-4000:]


@pytest.mark.usefixtures("ctx")
def test_a_random_player_breaks_nothing(tmp_path):
    levels = "sandbox", "earth", "leo", "deflection", "borders", "trebuchet", "marble-run"
    run_python(random_player.__file__, tmp_path, 1, 40, *levels)


def test_nothing_that_is_added_in_play_compiles_on_the_main_thread(tmp_path):
    """In a process of its own, where no kernel has been loaded yet."""
    code = f"""if True:
        import pathlib, time, numba, numpy as np, random_player
        from gravbox.game import Simulation
        from gravbox.game.window.editing.commands import Clear, Configure, Spawn
        from gravbox.game.window.model.session import Session
        from gravbox.game.window.rules_of_play import add_rules_of_play
        from gravbox.game.window.storage.settings import Settings

        @numba.njit
        def wind(stage):
            stage.acceleration[0, 0] += 1e-3

        compiles = random_player.MainThreadCompiles()
        numba.core.event.register("numba:compiler_lock", compiles)
        sun = dict(mass=1, radius=0.1, velocity=(3, 0))
        sim = Simulation(G=1, warp=1, step=0.01, bodies=[sun])
        session = Session(sim, settings=Settings(pathlib.Path({str(tmp_path / "none")!r})))
        add_rules_of_play(session)
        session.drawer, scene = "graphs", session.scene

        def play():
            until = sim.time + 0.03
            while sim.time < until and not scene.paused:
                time.sleep(0.002)
                session.prepare(0.02), session.advance(0.02)
            assert not compiles.stacks, compiles.stacks[0]

        play()
        session.body_options.material = 3
        session.gestures.press((100, 100), "left"), session.gestures.move((150, 100)), play()
        session.gestures.release((150, 100), "left"), play()
        assert len(sim.bodies) == 2
        sim.add_force(wind), play()
        sim.remove_force(wind), scene.submit(Clear()), play()
        for change in dict(borders=(4, 4)), dict(collisions="bounce"), dict(integrator="kepler"):
            scene.submit(Configure(change)), scene.submit(Clear())
            scene.submit(Spawn(np.array([[1.85, 0], [1.6, 0]]), [[3, 0], [9, 0]], 1, 0.1, None))
            play()
        scene.submit(Configure(dict(integrator="leapfrog", softening=0.1)))
        dust = np.random.default_rng(0).uniform(-1.9, 1.9, (2100, 2))
        scene.submit(Spawn(dust, 0 * dust, 1e-9, 0, None)), play()
        assert sim.approximate and not scene.paused
        scene.submit(Clear()), scene.submit(Spawn(dust[:500], 0 * dust[:500], 0, 0, None))
        scene.submit(Spawn(dust[-2:], 0 * dust[-2:], np.array([1, 1e-3]), 0, None)), play()
        scene.submit(Spawn(dust, 0 * dust, 1e-9, 0, None))
        scene.submit(Configure(dict(integrator="rk4", step=None))), play()

        session.open("barycentre")
        scene, sim = session.scene, session.scene.sim
        scene.submit(Spawn(1e11 * dust[:30], 0 * dust[:30], 1, 0, None)), play()
        sim.world.physics.motion.path()  # as when a ship's marks are searched for
        assert not compiles.stacks, compiles.stacks[0]

        session.open("water")
        scene, sim = session.scene, session.scene.sim
        play()
        crate = sim.spawn(mass=1, shape=dict(box=(0.3, 0.2)), position=(0, 0.5), velocity=(0.01, 0))
        sim.add_part(spring={{"from": (0, 1), "to": crate, "stiffness": 9, "breaks_at": 0.01}})
        sim.add_part(emitter=dict(position=(1, 1), rate=100, mass=1, radius=0.01))
        sim.add_part(drain=dict(position=(1, 1), radius=0.1)), play()

        def dry_friction(stage):
            stage.acceleration -= 99 * np.sign(stage.velocity)

        sim.add_force(dry_friction)
        play(), play()
    """
    run_python("-c", code)


@pytest.mark.parametrize("emptied", [False, True])
def test_a_step_too_short_for_the_clock_pauses_and_says_so(star, emptied):
    star.scene.paused = False
    star.frame(0.1)
    if emptied:
        star.clear()
    star.scene.perform(Configure({"step": 1e-30}))
    star.compiled().frame(0.1)
    assert star.scene.paused and "too short" in star.scene.notices["stopped"].text


def test_force_arrows_do_not_wait_for_balls_at_absurd_speeds(sit):
    scene = sit("earth").scene
    scene.sim.bodies.velocity[:, 0] = 1e30 * (-1) ** np.arange(len(scene.sim.bodies))
    scene.sim.configure(fluid_density=1e30)
    assert np.isfinite(Arrows.of(scene).forces()[1]).all()


@pytest.mark.filterwarnings("error")
def test_an_orbit_through_the_very_centre_of_a_star_in_a_swarm_has_a_speed():
    sim = Simulation(G=1)
    sim.spawn_many(mass=1e30, position=np.random.default_rng(0).normal(size=(1000, 2)))
    assert np.isfinite(circular_velocity(sim.bodies, sim.world.rules, sim.positions[0])).all()


def test_levels_that_were_left_are_freed(sit):
    session, sims = sit("leo"), weakref.WeakSet()
    before = len(esper.list_worlds())
    for name in ["sandbox", "leo", "earth", "deflection", "geo"] * 8:
        session.open(name)
        session.compiled().frame()
        sims.add(session.scene.sim)
    gc.collect()
    assert len(sims) == 3  # the one on show, and the two playgrounds
    session.open("leo")
    assert len(esper.list_worlds()) <= before + 4


def test_memory_stays_flat_in_long_play(sit, monkeypatch):
    """With small allowances for undoing and rewinding, so that they are soon used up."""
    monkeypatch.setattr(timeline, "MEMORY", 1 << 19)
    monkeypatch.setattr(history, "DEPTH", 5)
    session, chance = sit("sandbox"), random.Random(0)

    def used_after(rounds):
        for _ in range(rounds):
            session.reset()
            session.scene.paused = False
            for _ in range(3):
                session.drag(*((chance.uniform(0, 1280), chance.uniform(0, 720)) for _ in "ab"))
                for _ in range(5):
                    session.frame(0.1)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        first = used_after(10)
        assert used_after(20) < 1.1 * first
    finally:
        tracemalloc.stop()


@pytest.fixture(params=["full", "read-only"])
def spoil(request, monkeypatch):
    """Call it to make the disk fail. It returns a function that mends it."""

    def fail(*_, **__):
        code = errno.ENOSPC if request.param == "full" else errno.EROFS
        raise OSError(code, os.strerror(code))

    def start():
        monkeypatch.setattr(os, "fsync", fail)
        for name in ("mkdir", "touch", "unlink") * (request.param == "read-only"):
            monkeypatch.setattr(Path, name, fail)
        return monkeypatch.undo

    return start


@pytest.mark.parametrize("key", ["2", "pagedown", "escape"])
def test_a_scene_that_cannot_be_kept_is_not_lost_without_warning(sit, spoil, key):
    session = sit("mars")
    scene = session.scene
    scene.perform(Edit(2, name="Mine"))
    spoil()
    for _ in range(5):
        session.frame(1)
    session.save(), session.export_graphs()
    assert scene.modified and session.notices["file"].tone == "problem"
    session.press(key)
    assert session.scene is scene and not session.finished
    assert any("lose it" in notice.text for notice in session.notices.values())
    session.press(key)
    assert session.scene is not scene or session.finished


def test_a_playground_that_could_not_be_kept_is_kept_on_quitting(sit, spoil):
    session = sit("sandbox")
    session.scene.perform(Edit(1, name="Mine"))
    mend = spoil()
    session.press("tab"), session.press("escape")
    assert session.scene.sim.level.mode == "earth" and not session.finished
    mend()
    session.press("escape")
    (kept,) = session.store.kept.glob("sandbox/*.yaml")
    assert session.finished and Simulation.load(kept).find("Mine")


def test_a_failing_disk_spoils_no_setting_star_or_kept_scene(sit, spoil, tmp_path):
    earlier = sit("mars")
    earlier.scene.perform(Edit(2, name="Mine"))
    earlier.settings.set("theme", "light"), earlier.close()
    StarRecord(tmp_path / "progress.json").note("skim", 2)
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    spoil()
    session, record = sit("mars"), StarRecord(tmp_path / "progress.json")
    session.scene.notices.choose("kept", "No thanks")
    session.settings.set("theme", "dark"), record.note("skim", 3)
    assert session.settings.problem and record.problem and record.stars("skim") == 3
    session.scene.perform(Edit(2, name="Other")), session.close()
    assert {path: path.read_bytes() for path in files} == files


def test_a_scene_outlives_a_process_that_is_killed(sit):
    session = sit("mars")
    for name in ("First", "Second"):
        session.scene.perform(Edit(2, name=name))
        for _ in range(2):
            session.frame(1000)
    again = sit("mars")
    again.scene.notices.choose("kept", "Restore")
    assert again.scene.sim.bodies.label(1) == "Second"
    session.close()
    assert len(list(session.store.kept.glob("mars/*.yaml"))) == 1


@pytest.mark.parametrize("seed", range(12))
def test_damaged_files_are_survived_and_left_on_disk(sit, tmp_path, seed):
    chance, session = random.Random(seed), sit("mars")
    session.scene.perform(Edit(2, name="Mine"))
    session.settings.set("scale", 1.5), session.close()
    StarRecord(tmp_path / "progress.json").note("skim", 2)
    damaged = []
    for path in sorted(tmp_path.rglob("*.*")):
        text = path.read_bytes()
        cut = chance.randrange(len(text) - 2)
        damaged.append(text[:cut] + chance.choice([b"\0" * 9, b"\xff\xfe", b"[" * 5000]))
        path.write_bytes(damaged[-1])
    session = sit("mars")
    session.scene.notices.choose("kept", "Restore")
    session.frame()
    assert session.notices["settings"].tone == session.notices["file"].tone == "problem"
    session.settings.set("muted", True), StarRecord(tmp_path / "progress.json").note("skim", 1)
    assert Settings(session.settings.path).get("muted", False)
    assert StarRecord(tmp_path / "progress.json").stars("skim") == 1
    assert set(damaged) <= {path.read_bytes() for path in tmp_path.rglob("*.*")}
