"""Time level files: `python benchmarks/levels.py`. It prints a Markdown table.

The bare parser is ruamel.yaml's safe loader on its C extension, reading a body to a line.
Each figure is the best of three runs.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from timeit import repeat

from ruamel.yaml import YAML

from gravbox.components import Bodies
from gravbox.levels import Level, add_body, load, make_level, populate, save

Row = tuple[str, float, str, float]
"""Some work and its seconds; what it is compared with, and its seconds."""


def best(work: Callable[[], object]) -> float:
    return min(repeat(work, number=1, repeat=3))


def galaxy(count: int) -> Level:
    disc = {"count": count, "scale_length": 1, "dispersion": 0.1, "arms": 2}
    sizes = {"mass": [0.5 / count, 1.5 / count], "density": 1, "color": {"ramp": ["gold", "sky"]}}
    return make_level(G=1, softening=0.01, bodies=[{"disc": disc | sizes}])


def listed(bodies: Bodies, path: Path) -> Path:
    """The bodies as a person or a script would write them, each with its own keys."""
    columns = (bodies.mass, bodies.radius, bodies.position, bodies.velocity)
    lines = [
        f"  - {{mass: {mass}, radius: {radius}, position: {position}, velocity: {velocity}}}\n"
        for mass, radius, position, velocity in zip(*(c.tolist() for c in columns), strict=True)
    ]
    path.write_text("G: 1\nbodies:\n" + "".join(lines))
    return path


def file_times(count: int, folder: Path) -> dict[str, float]:
    level, saved = galaxy(count), folder / "saved.yaml"
    bodies = populate(level)
    written = listed(bodies, folder / "listed.yaml")
    return {
        "save": best(lambda: save(saved, level, bodies, overwrite=True)),
        "load a save of": best(lambda: populate(load(saved))),
        "load a list of": best(lambda: populate(load(written))),
    }


def rows(folder: Path) -> Iterator[Row]:
    small = file_times(10_000, folder)
    parser = best(lambda: YAML(typ="safe").load((folder / "listed.yaml").read_bytes()))
    for work, seconds in small.items():
        yield f"{work} 10,000 bodies", seconds, "the bare parser", parser
    for work, seconds in file_times(100_000, folder).items():
        yield f"{work} 100,000 bodies", seconds, "10,000", small[work]

    tenth, million = (best(lambda n=n: populate(galaxy(n))) for n in (10**5, 10**6))
    yield "generate a disc of 1,000,000", million, "100,000", tenth


def main() -> None:
    print("| work | ms | compared with | ms | ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for work, seconds, other, reference in rows(Path(folder)):
            times = f"{1e3 * seconds:,.0f} | {other} | {1e3 * reference:,.0f}"
            print(f"| {work} | {times} | {seconds / reference:.2f} |", flush=True)
    level, bodies = make_level(), Bodies()
    each = min(repeat(lambda: add_body(level, bodies, mass=1, position=(1, 2)), number=100)) / 100
    print(f"| `add_body` | {1e3 * each:.2f} | | | |")


if __name__ == "__main__":
    main()
