"""The shape of the project."""

import ast
import doctest
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["components", "systems", "levels", "game"]
SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]


def test_imports_go_one_way():
    for path in SOURCES:
        for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level == len(path.parts):
                for name in [node.module] if node.module else [each.name for each in node.names]:
                    assert LAYERS.index(name.split(".")[0]) <= LAYERS.index(path.parts[0]), path
            elif isinstance(node, ast.ImportFrom):
                assert not (node.module or "").startswith("gravbox"), path


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    assert set(listed["packages"]) == {".".join(["gravbox", *p.parent.parts]) for p in SOURCES}


def test_the_simulation_needs_no_window():
    program = (
        "import sys; from gravbox.game import Simulation\n"
        "for name in ('leo', 'earth'): Simulation.load(name).advance(0.1)\n"
        "print({'arcade', 'pyglet', 'imgui_bundle'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize("path", [p for p in SOURCES if b">>>" in (ROOT / p).read_bytes()], ids=str)
def test_docstring_examples(path):
    module = import_module(".".join(["gravbox", *path.with_suffix("").parts]))
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
