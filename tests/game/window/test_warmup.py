"""The trials for a scene compile all that it can reach without an edit, and not much more."""

import subprocess
import sys
import threading
from pathlib import Path

import numba
import numpy as np
import pytest
import random_player

from gravbox.game import Simulation
from gravbox.game.window.model import warmup
from gravbox.game.window.model.kernel_needs import CROWDED, FEW, SOME, KernelNeeds

BOX = {"width": 9, "height": 9}
PLAY = """if True:
    import sys, time, numba, numpy as np, random_player
    from gravbox.components import Engine, Velocity
    from gravbox.game import Simulation
    from gravbox.game.window.model.warmup import CompileStatus

    compiles = random_player.MainThreadCompiles()
    numba.core.event.register("numba:compiler_lock", compiles)

    def play(sim, duration):
        status = CompileStatus(sim.world)
        while not status.check(0):
            time.sleep(0.002)
        for _ in range(5):
            sim.advance(duration / 5)
        assert not compiles.stacks, compiles.stacks[0]

    def cloud(count, **rules):
        sim, places = Simulation(G=1, **rules), np.random.default_rng(0).normal(size=(count, 2))
        sim.spawn_many(mass=1 / count, position=places, radius=0.3 / count**0.5)
        return sim

    for count in 2, 12, 60, 450:
        play(sim := cloud(count), 20 if count < 100 else 0.5)
        assert len(sim.bodies) < 0.8 * count

    sim = Simulation(G=1, bodies=[{"mass": 1}, {"ring": {"count": 50, "distance": [1, 3]}}])
    play(sim, 0.1)

    sim = Simulation(G=1, borders={"width": 4, "height": 4, "wrap": True})
    sim.spawn(mass=1, radius=0.1, position=(-1.95, 0), pinned=True)
    sim.spawn(mass=0, radius=0.1, position=(1.5, 0), spin=0.1, engine=0)
    sim.spawn(mass=0, position=(0, 1.9), velocity=(0, 1), lifetime=0.5)
    play(sim, 0.1)
    sim.bodies.column(Engine)[1] = 5
    sim.advance(1)  # with no wait for the compiler
    assert len(sim.bodies) == 1 and not compiles.stacks, compiles.stacks

    assert "gravbox.systems.physics_3d" not in sys.modules
    for count in 2, 60:
        sim = cloud(count)
        sim.bodies.put_field(Velocity, "z", 0, 0.01)
        play(sim, 2)

    sim = Simulation(G=1, integrator="gauss")
    sim.spawn(mass=1, position=(0, 0))
    place = np.exp(1j * np.arange(600))
    ring = [np.column_stack([z.real, z.imag]) for z in (place, 1j * place)]
    sim.spawn_many(mass=0, position=ring[0], velocity=ring[1])
    play(sim, 1)

    sim = Simulation(G=1, integrator="gauss", collisions="bounce")
    sim.spawn_many(mass=1, position=[(0, 0), (1, 0)], radius=0.5)
    play(sim, 1)
    assert abs(sim.positions[1, 0] - sim.positions[0, 0] - 1) < 0.01  # one rests on the other

    play(sim := Simulation.load("giant-impact"), 40_000)
    play(sim := Simulation.load("torn-moon", {"max_fragments": 300, "softening": 0}), 40_000)
    assert len(sim.bodies) > 30
"""


def test_merges_rests_and_helper_threads_compile_nothing_on_the_main_thread():
    """In a process of its own, where no kernel has been loaded yet."""
    folder = Path(random_player.__file__).parent
    done = subprocess.run([sys.executable, "-c", PLAY], capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr[-4000:]


def needs(count, **rules):
    sim = Simulation(G=1, **rules)
    sim.spawn(mass=1, position=(0, 0))
    sim.spawn_many(mass=0, position=np.random.default_rng(0).normal(size=(count - 1, 2)))
    return KernelNeeds.of(sim.world)


@pytest.mark.parametrize(("count", "size"), [(2, FEW), (30, SOME), (500, CROWDED)])
def test_a_scene_does_not_wait_for_larger_ones(count, size):
    assert needs(count).size == size


def test_rare_loops_are_needed_only_by_scenes_that_can_reach_them():
    assert needs(2, integrator="gauss", borders=BOX).forced
    assert not needs(2, integrator="gauss").forced and not needs(2, borders=BOX).forced
    assert needs(600, integrator="gauss").assisted and needs(17_000).assisted
    assert not needs(400, integrator="gauss").assisted and not needs(600).assisted


EXIT_WHILE_COMPILING = """if True:
    import atexit, threading

    @atexit.register  # first, so that it runs last
    def report():
        print(job.is_set(), ran)

    import numba
    from gravbox.game.window.model.background import in_background

    def compile_for_ever():
        while True:
            numba.njit(lambda x: x + 1)(1)
            began.set()

    began, ran = threading.Event(), []
    job = in_background(compile_for_ever)
    began.wait()
    in_background(lambda: ran.append(True))
"""


def test_the_compiler_has_stopped_before_the_process_ends():
    """A thread that is still inside LLVM would crash the process as it exits."""
    command = [sys.executable, "-c", EXIT_WHILE_COMPILING]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    ended, ran = done.stdout.split()
    assert (done.returncode, done.stderr, ended, ran) == (0, "", "True", "[]")


FIRST_RUN = """if True:
    from gravbox.game.cli import main
    from gravbox.systems.physics.deferring import _KERNELS

    assert main(["run", "sandbox", "--until", "1"]) == 0
    print([name for name, kernel in _KERNELS.items() if kernel.overloads])
"""


def test_a_run_of_the_sandbox_needs_no_code_for_added_forces_trails_or_near_contacts():
    printed = subprocess.check_output([sys.executable, "-c", FIRST_RUN], text=True)
    used = printed.splitlines()[-1]
    assert "sum_pairs" in used and not any(word in used for word in ("force", "trail", "watch"))


PRECOMPILE = """if True:
    import time
    from gravbox.game import Simulation
    from gravbox.game.window.model import precompiler, trials
    from gravbox.game.window.model.kernel_needs import KernelNeeds

    # A trial that no earlier test has marked as done, and that needs no new kernel.
    trial = trials.compile_all_branches, time.time()
    KernelNeeds.trials = lambda needs: [trial]
    world = Simulation().world
    precompiler.start_precompiler(world, browse=False)
    process = precompiler._promises[trial]
    while precompiler.is_promised(trial):
        time.sleep(0.01)
    assert precompiler._is_done(trial) and process.wait() == 0
    precompiler.start_precompiler(world, browse=False)
    assert precompiler._promises[trial] is process
"""


def test_a_second_process_does_the_trials_and_is_not_started_once_they_are_done():
    subprocess.run([sys.executable, "-c", PRECOMPILE], check=True, timeout=120)


def test_a_wait_for_a_users_force_is_told_from_one_for_the_physics(monkeypatch):
    """Only the physics is kept on disk, so only of that may the window say "the first time"."""
    physics, forces = threading.Event(), threading.Event()
    monkeypatch.setattr(warmup, "warm_up", lambda trial: physics)
    monkeypatch.setattr(warmup, "in_background", lambda job: forces)
    sim = Simulation(G=1, bodies=[{"mass": 1, "engine": 0}])
    status = warmup.CompileStatus(sim.world)
    physics.set()
    assert not status.check(0) and not status.awaits_user_forces  # the engine is gravbox's own

    physics.clear()
    sim = Simulation(G=1, bodies=[{"mass": 1}])
    sim.add_force(numba.njit(lambda stage: None))
    status = warmup.CompileStatus(sim.world)
    assert not status.check(0) and not status.awaits_user_forces
    physics.set()
    assert not status.check(0) and status.awaits_user_forces
    forces.set()
    assert status.check(0) and not status.awaits_user_forces
