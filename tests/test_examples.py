"""Every example, and every snippet and command of the docs, runs."""

import math
import re
import runpy
import subprocess
import sys
from pathlib import Path

import esper
import numpy as np
import pytest
from screen import ctx  # noqa: F401

from gravbox.levels import shipped

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLAYED = [
    path for path in sorted((ROOT / "examples").glob("*.py")) if b" play(" in path.read_bytes()
]


def run(*arguments, folder):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def example(name):
    return runpy.run_path(str(ROOT / "examples" / name))


@pytest.mark.usefixtures("ctx")
@pytest.mark.parametrize(
    "path", [p for p in PAGES if b"```" in p.read_bytes()] + PLAYED, ids=lambda path: path.name
)
def test_it_runs_as_written(path, tmp_path):
    run(ROOT / "tests" / "reader.py", path, folder=tmp_path)


def anchors(page):
    """The anchors that GitHub gives to a page's headings. A repeated one gets a number."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    names = [re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings]
    repeats = [names[:place].count(name) for place, name in enumerate(names)]
    return {f"{name}-{n}" if n else name for name, n in zip(names, repeats, strict=True)}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for link in set(re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8"))):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((docs/.*?\.md)\)", PAGES[0].read_text("utf-8"), re.M)
    assert sorted(ROOT / page for page in listed) == PAGES[1:]


def test_the_gallery_shows_exactly_the_shipped_levels():
    page = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    listed = re.findall(r"\(images/levels/(.*?)\.jpg\).*?`\1`", page)
    pictures = [path.stem for path in (ROOT / "docs" / "images" / "levels").iterdir()]
    assert sorted(listed) == sorted(pictures) == sorted(shipped()), "run docs/images/gallery.py"


def test_the_charges_keep_their_energy():
    names = example("charges.py")
    sim = names["build"]()

    def energy():
        i, j = np.triu_indices(12, 1)
        charge, gaps = sim.bodies.column(names["Charge"]), sim.positions[i] - sim.positions[j]
        return sim.energy() + (charge[i] * charge[j] / np.hypot(*gaps.T)).sum()

    before, moving = energy(), sim.energy()
    sim.advance(5)
    assert abs(sim.energy() - moving) > 1 and energy() == pytest.approx(before, abs=1e-5)


def test_the_game_counts_pearls_and_fuel_and_is_short():
    names = example("pearl_diver.py")
    sim = names["build"]()
    sim.advance(0.1)
    names["kick"](1, 0)
    sim.positions[1] = sim.positions[-1]
    sim.advance(0.1)
    assert names["verdict"]() == "1 of 12 pearls, 39 fuel"
    esper.delete_entity(sim.find("Diver"), immediate=True)
    assert "Press R" in names["verdict"]()
    sim.reset()
    assert names["verdict"]() == "0 of 12 pearls, 40 fuel"
    assert len((ROOT / "examples" / "pearl_diver.py").read_bytes().splitlines()) < 100


def test_the_sweep_finds_the_best_angles(tmp_path):
    printed = run(ROOT / "examples" / "sweep.py", folder=tmp_path)
    (far, angle), (far_in_air, angle_in_air) = re.findall(r"([\d.]+) m at (\d+)", printed)
    assert math.isclose(float(far), 30**2 / 9.81, rel_tol=1e-3) and angle == "45"
    assert float(far_in_air) < float(far) and int(angle_in_air) < 45
    assert (tmp_path / "sweep.png").stat().st_size > 1000
