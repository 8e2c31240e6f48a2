"""Time break-ups at 60 frames a second: `python benchmarks/shatter.py`. It prints a Markdown table.

Each scene plays for 20 seconds at its own warp, without drawing. A frame's time is the processor's,
and includes making the fragments' esper entities. A first, shorter run loads the kernels.
"""

from collections.abc import Callable
from time import process_time

from gravbox.game import Simulation
from gravbox.systems.events import Merged, Shattered

FRAMES, FRAME_RATE = 1200, 60


def smash(axes: int) -> Simulation:
    """Two Earths at 40 km/s, which leave 500 fragments."""
    earth = {"mass": "1 Mearth", "radius": "6371 km"}
    bodies = [earth, earth | {"position": ["-20000 km", 0], "velocity": ["40 km/s", 0]}]
    keys = {"dimensions": axes, "least_fragment": 0.0005, "max_fragments": 1001, "warp": "30 min"}
    return Simulation(collisions="shatter", bodies=bodies, **keys)


def play(sim: Simulation, frames: int) -> str:
    fragments: list[int] = []
    merges: list[Merged] = []
    sim.on(Shattered, lambda event: fragments.append(len(event.fragments)))
    sim.on(Merged, merges.append)
    times = []
    for _ in range(frames):
        began = process_time()
        sim.advance((sim.level.warp.start or 1) / FRAME_RATE)
        times.append(process_time() - began)
    busiest = max(sum(times[k : k + FRAME_RATE]) for k in range(len(times)))
    counts = f"{max(fragments, default=0)} | {len(merges)}"
    mean = sum(times) * FRAME_RATE / frames
    return f"{counts} | {1e3 * max(times):.0f} ms | {busiest:.0%} | {mean:.0%}"


def main() -> None:
    scenes: dict[str, Callable[[], Simulation]] = {
        "two Earths, flat": lambda: smash(2),
        "two Earths, in three dimensions": lambda: smash(3),
    }
    for name in ("smash", "giant-impact", "torn-moon", "eaten-star"):
        scenes[f"`{name}`"] = lambda name=name: Simulation.load(name)
    print("| scene | fragments | merges | slowest frame | load in the busiest second | mean load |")
    print("|---|---|---|---|---|---|")
    for name, make in scenes.items():
        play(make(), FRAMES // 3)
        print(f"| {name} | {play(make(), FRAMES)} |", flush=True)


if __name__ == "__main__":
    main()
