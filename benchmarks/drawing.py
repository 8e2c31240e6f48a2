"""Time the window and the renderer: `python benchmarks/drawing.py`. It prints a Markdown table.

It needs no screen, as it draws through EGL. Each figure is the best of many frames, and
includes waiting for GL to finish, unless it says otherwise.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter, sleep

os.environ["ARCADE_HEADLESS"] = "True"

import arcade
import numpy as np
from pyglet import gl

from gravbox.components import Camera
from gravbox.game import Simulation
from gravbox.game.window.game_window import GameWindow
from gravbox.game.window.launch import open_window
from gravbox.game.window.storage.catalog import catalog
from gravbox.systems.rendering import RenderSystem

FRAME = 1 / 60


def best(work: Callable[[], object], repeats: int = 120) -> float:
    """Milliseconds."""
    times = []
    for _ in range(repeats):
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return 1e3 * min(times)


@contextmanager
def playing(sim: Simulation) -> Iterator[GameWindow]:
    window = open_window(sim)
    try:
        while not window.session.scene.compile_ahead():
            window.frame(FRAME)
            sleep(0.05)
        yield window
    finally:
        window.close()


def whole_frame(window: GameWindow) -> None:
    window.frame(FRAME)
    window.ctx.finish()


def twenty_bodies() -> float:
    sim = Simulation(G=1, collisions="none", warp=2, camera={"center": (0, 0), "width": 4})
    sim.spawn(mass=1, radius=0.05, star=True)
    for k, a in enumerate(np.linspace(0.25, 1.0, 19)):
        place = a * np.exp(2.4j * k)
        speed = 1j * place / a**1.5
        sim.spawn(
            mass=1e-9,
            radius=0.015,
            position=(place.real, place.imag),
            velocity=(speed.real, speed.imag),
        )
    sim.advance(100)
    assert (sim.world.trails.written[1:] >= 2000).all()
    with playing(sim) as window:
        return best(lambda: whole_frame(window), 300)


def settled_frame(sim: Simulation) -> float:
    """A whole frame at full quality, once the faces have been made."""
    with playing(sim) as window:
        for _ in range(150):
            whole_frame(window)
        return best(lambda: whole_frame(window), 60)


def planet(radius: float) -> float:
    """The Earth, with a radius in pixels."""
    sim = Simulation(G=1, camera={"center": (0, 0), "width": 1280 / radius})
    sim.spawn(name="Earth", mass=1, radius=1)
    return settled_frame(sim)


def flung_balls(count: int = 300) -> float:
    """Planets of the sandbox's size that stand still, so that the time is that of drawing."""
    sim = Simulation(G=0, collisions="none", camera={"center": (0, 0), "width": 27})
    sim.spawn(mass=30, radius=0.5, star=True)
    for k, place in enumerate(np.random.default_rng(0).uniform((-13, -7), (13, 7), (count, 2))):
        face = ("rock", "ocean", "giant", "ice")[k % 4]
        sim.spawn(mass=0.02, radius=0.13, position=place, face=face)
    return settled_frame(sim)


def preset(name: str) -> tuple[float, float]:
    """The time of a frame, and the share of 50,000× that was achieved."""
    with playing(Simulation.load(name)) as window:
        scene = window.session.scene
        scene.pace.set(50_000)
        covered = []

        def frame() -> None:
            if scene.sim.halted:
                scene.reset()
            whole_frame(window)
            covered.append(1 if scene.sim.halted else scene.sim.world.elapsed / (50_000 * FRAME))

        for _ in range(120):  # trails fill
            frame()
        return best(frame), float(np.median(covered))


def swarm(count: int = 100_000) -> tuple[float, float, float]:
    """gravbox, its part on the CPU, and a SpriteList whose sprites are moved one by one."""
    random = np.random.default_rng(1)
    places = random.gamma(2, 1, count) * np.exp(2j * np.pi * random.random(count))
    sim = Simulation(G=1)
    sim.spawn_many(mass=1 / count, position=np.column_stack([places.real, places.imag]))
    window = arcade.Window(1280, 720, antialiasing=False)
    camera = Camera(scale=50)
    renderer = RenderSystem(window.ctx, camera)
    sim.add_system(renderer)
    dot, sprites = arcade.make_circle_texture(4, arcade.color.WHITE), arcade.SpriteList()
    sprites.extend(arcade.Sprite(dot) for _ in range(count))

    def ours() -> None:
        sim.bodies.position[:] += 1e-3
        renderer.process()
        window.ctx.finish()

    def theirs() -> None:
        sim.bodies.position[:] += 1e-3
        for sprite, (x, y) in zip(sprites, camera.to_screen(sim.positions).tolist(), strict=True):
            sprite.position = x, y
        window.clear()
        sprites.draw()
        window.ctx.finish()

    times = np.min([(best(ours, 12), best(theirs, 2)) for _ in range(10)], axis=0)
    with no_drawing():
        cpu = best(renderer.process)
    window.close()
    return times[0], cpu, times[1]


@contextmanager
def no_drawing() -> Iterator[None]:
    """Leave out the draw calls, in which software GL does a GPU's work. Uploads still happen."""
    draw, gl.glDrawArraysInstanced = gl.glDrawArraysInstanced, lambda *_: None
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    try:
        yield
    finally:
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        gl.glDrawArraysInstanced = draw


def galaxy() -> tuple[float, float]:
    """A frame that takes one step, and one evaluation of the forces."""
    sim = Simulation.load("galaxy")
    with playing(sim) as window, no_drawing():
        pace = window.session.scene.pace
        pace.warp = sim.world.rules.step / FRAME
        frames, forces = [], []
        for _ in range(25):
            start, began = sim.time, perf_counter()
            for _ in range(10):  # rounding gives a single frame no step now and then, or two
                whole_frame(window)
            steps = (sim.time - start) / sim.world.rules.step
            frames.append(1e3 * (perf_counter() - began) / steps)
            forces.append(best(lambda: [sim.accelerations() for _ in range(10)], 1) / 10)
    return min(frames), min(forces)


def frame_times(window: GameWindow, count: int) -> np.ndarray:
    """Milliseconds for each of some frames, while the window tunes itself as it does in play."""
    times = []
    for _ in range(count):
        began = perf_counter()
        window.tuner.tick(settled=True)
        whole_frame(window)
        times.append(perf_counter() - began)
    return 1e3 * np.array(times)


def typical_frame(sim: Simulation, toy: str = "") -> tuple[float, float]:
    """The median frame once the quality has settled, and that quality. A toy is used first."""
    with playing(sim) as window:
        session = window.session
        if toy:
            session.tools.select(toy)
            session.gestures.press((100, 360), "left")
            session.gestures.release((100, 360), "left")
            session.tools.select(None)
        frame_times(window, 30 if toy else 150)
        return float(np.median(frame_times(window, 60))), window.renderer.quality


def close_up() -> Simulation:
    """A planet that fills the window."""
    sim = Simulation(G=1, camera={"center": (0, 0), "width": 1.7})
    sim.spawn(name="Earth", mass=1, radius=1, color="sky")
    return sim


def smash() -> tuple[float, int]:
    """The longest frame around a head-on smash, and the most fragments that there were."""
    view = {"center": (0, 0), "width": 24}
    sim = Simulation(G=1, collisions="shatter", max_fragments=1001, warp=1, camera=view)
    sim.configure(least_fragment=1e-4)
    for side in (-1, 1):
        sim.spawn(mass=1, radius=1, position=(2.5 * side, 0), velocity=(-2 * side, 0))
    with playing(sim) as window:
        window.session.scene.paused = True
        frame_times(window, 30)  # the shaders are compiled in these
        window.session.scene.reset()
        window.session.scene.paused = False
        frames = [(frame_times(window, 1).item(), len(sim.bodies)) for _ in range(180)]
    return max(time for time, _ in frames), max(count for _, count in frames)


def main() -> None:
    def row(work: str, result: str, target: str, met: bool) -> None:
        print(f"| {work} | {result} | {target} | {'yes' if met else 'NO'} |", flush=True)

    print("| work, at 1280×720 | result | target | met |\n|---|---|---|---|")
    time = twenty_bodies()
    row("a whole frame: 20 bodies, full trails, HUD", f"{time:.1f} ms", "16.7 ms", time < 1e3 / 60)
    for work, time, rate in (
        ("the sandbox", settled_frame(Simulation.load("sandbox")), 60),
        ("300 planets with faces", flung_balls(), 60),
        ("a planet as high as the window", planet(355), 30),
        ("a planet that covers the window", planet(740), 30),
        ("its ground, from close by", planet(1e5), 30),
    ):
        row(f"a whole frame: {work}", f"{time:.1f} ms", f"{1e3 / rate:.1f} ms", time < 1e3 / rate)
    for name in (name for name, level in catalog().items() if level.key):
        time, share = preset(name)
        result = f"{time:.1f} ms, {share:.0%} of the warp"
        row(f"`{name}` at 50,000×", result, "16.7 ms", time < 1e3 / 60 and share > 0.999)
    for work, sim, toy, limit in (
        ("`sandbox`", Simulation.load("sandbox"), "", 1e3 / 60),
        ("a planet that fills the window", close_up(), "", 1e3 / 30),
        ("`sandbox` with a galaxy placed in it", Simulation.load("sandbox"), "galaxy", 1e3 / 30),
    ):
        time, quality = typical_frame(sim, toy)
        result = f"{time:.1f} ms at quality {quality:g}"
        row(f"the median frame: {work}", result, f"{limit:.1f} ms", time < limit)
    time, count = smash()
    row(f"the longest frame of a smash into {count} bodies", f"{time:.0f} ms", "50 ms", time < 50)
    ours, cpu, theirs = swarm()
    result = f"{ours:.0f} ms ({cpu:.1f} less GL) against {theirs:.0f}: {theirs / ours:.1f}×"
    row("drawing 100,000 bodies, against a SpriteList", result, "5× or more", theirs > 5 * ours)
    frame, force = galaxy()
    result = f"{frame:.1f} ms against {force:.1f}: {frame / force:.2f}×"
    row("a `galaxy` frame less GL, against its forces", result, "2× or less", frame < 2 * force)
    print(f"\nGL: {arcade.Window(8, 8).ctx.info.RENDERER}; {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
