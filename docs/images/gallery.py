"""Write docs/gallery.md and draw its pictures: `python docs/images/gallery.py [LEVEL…]`.

It needs no screen. If you name levels, only their pictures are drawn again.
"""

import re
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from PIL import Image

from gravbox.game import Simulation, render
from gravbox.game.window.model.scene import Scene
from gravbox.game.window.storage.catalog import catalog
from gravbox.levels import Level

FOLDER = Path(__file__).parent / "levels"
PAGE = Path(__file__).parent.parent / "gallery.md"
DRAWN_SIZE, SHOWN_SIZE = (480, 270), (320, 180)  # drawn larger, so that thin lines stay smooth
COLUMNS = 3
SHORTEST_CAPTION = 50  # characters

# How many seconds of play a picture shows. A mission is shown at its start, to give nothing away.
USUAL_SECONDS = {"space": 6.0, "earth": 1.0}
SECONDS = {
    "accretion": 3, "dominoes": 2.5, "double-pendulum": 8, "eaten-star": 9, "eclipse": 12.7,
    "elliptical": 10, "galaxy": 2, "galaxy-collision": 22, "galileo": 3, "galton-board": 22,
    "kirkwood": 20, "leo": 9, "marble-run": 12, "pythagorean": 12, "sun-earth": 9,
    "projectile": 2.6, "tilted-galaxies": 20, "trebuchet": 2.2,
}  # fmt: skip
# These levels leave room for a graph or for sliders, which their pictures do not have.
CAMERAS = {
    "coupled-springs": {"center": [0, 1], "width": 6},
    "gas": {"center": [0, 2.4], "width": 10.5},
    "pendulum": {"center": [-0.4, 1.1], "width": 4.4},
}

INTRODUCTION = """\
# Gallery

<!-- Written by docs/images/gallery.py, from the levels themselves. -->

These levels come with gravbox. To open one, press L in the window, or give the name that stands
under its picture, as in `gravbox play figure-eight`. Each is a [YAML file](levels.md) in
[levels/shipped](../levels/shipped), which you can copy and change.
"""


def draw(name: str, level: Level) -> None:
    changes: dict[str, object] = {"show": [each for each in level.show if each != "names"]}
    if level.seed == "random":
        changes["seed"] = 1
    if name in CAMERAS:
        changes["camera"] = CAMERAS[name]
    sim = Simulation.load(name, changes)
    scene = Scene(sim, DRAWN_SIZE)
    warp = scene.pace.warp
    scene.close()
    seconds = SECONDS.get(name, 0 if level.chapter else USUAL_SECONDS[level.mode])
    with tempfile.TemporaryDirectory() as scratch:
        large = Path(scratch) / "large.png"
        render(sim, large, until=sim.time + seconds * warp if seconds else None, size=DRAWN_SIZE)
        small = Image.open(large).convert("RGB").resize(SHOWN_SIZE, Image.Resampling.LANCZOS)
    small.save(FOLDER / f"{name}.jpg", quality=85, subsampling=0, optimize=True)


def caption(level: Level) -> str:
    """The first sentence of the description, and more if that one is very short."""
    text = ""
    for sentence in re.split(r"(?<=[.?!]) ", level.description):
        text = f"{text} {sentence}".strip()
        if len(text) >= SHORTEST_CAPTION:
            break
    return text


def table(names: list[str]) -> str:
    cells = [
        f"![{level.name}](images/levels/{name}.jpg)<br>**{level.name}** `{name}`<br>"
        + caption(level)
        for name in names
        for level in [catalog()[name]]
    ]
    cells += [""] * (-len(cells) % COLUMNS)
    rows = [cells[start : start + COLUMNS] for start in range(0, len(cells), COLUMNS)]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join(["| " * COLUMNS + "|", "|---" * COLUMNS + "|", *lines])


def page() -> str:
    levels = catalog()
    groups = dict.fromkeys(level.group for level in levels.values())
    contents = " · ".join(f"[{group}](#{group.lower().replace(' ', '-')})" for group in groups)
    parts = [INTRODUCTION.strip(), contents]
    for group in groups:
        parts.append(f"## {group}")
        names = [name for name in levels if levels[name].group == group]
        for chapter, members in groupby(names, lambda name: levels[name].chapter):
            if chapter:
                parts.append(f"### {chapter}")
            parts.append(table(list(members)))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or catalog():
        print(name, flush=True)
        draw(name, catalog()[name])
