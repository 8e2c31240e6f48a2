"""The shape of the project."""

import ast
import doctest
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from gravbox.components.environment import ENVIRONMENTS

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


def test_checking_and_listing_levels_needs_no_compiler():
    program = (
        "import sys; from gravbox.game.cli import main\n"
        "assert main(['levels']) == 0\n"
        "assert main(['check', 'solar-system', 'earth', 'newtons-cannon']) == 0\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("path", [p for p in SOURCES if b">>>" in (ROOT / p).read_bytes()], ids=str)
def test_docstring_examples(path):
    module = import_module(".".join(["gravbox", *path.with_suffix("").parts]))
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def module_name(path):
    return ".".join(path.parent.parts if path.stem == "__init__" else path.with_suffix("").parts)


MODULES = {module_name(path): path for path in SOURCES}


def nodes_that_run(node):
    """Every node below this one, except those under `if TYPE_CHECKING:`."""
    for_types_only = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if for_types_only else ast.iter_child_nodes(node):
        yield child
        yield from nodes_that_run(child)


def imported_modules(path):
    """The project's modules that a file imports. A name from a package means its `__init__`."""
    for node in nodes_that_run(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = ".".join(filter(None, [*path.parts[: -node.level], node.module]))
            for alias in node.names:
                submodule = f"{source}.{alias.name}".lstrip(".")
                yield submodule if submodule in MODULES else source


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imported_modules(path)) for name, path in MODULES.items()}
    assert set().union(*graph.values()) <= MODULES.keys()
    TopologicalSorter(graph).prepare()  # raises CycleError, which lists the files of a circle


def test_the_top_of_systems_holds_only_the_systems():
    assert {path.stem for path in (ROOT / "systems").glob("*.py")} == {
        "__init__", "gravity", "integration", "collisions", "borders", "drag", "bounce", "trails",
        "engines", "lifetimes", "turning", "wrapping",
        "joints", "emitters", "thrust", "camera", "input", "rendering", "events",
        "relativity", "oblateness", "atmosphere", "tides", "endless", "sensors",
    }  # fmt: skip


def test_code_asks_the_environment_and_rarely_compares_the_name_of_a_mode():
    comparisons = [
        f"{path}:{node.lineno}"
        for path in SOURCES
        for node in ast.walk(ast.parse((ROOT / path).read_bytes()))
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(x, ast.Constant) and x.value in ENVIRONMENTS for x in ast.walk(node))
    ]
    assert len(comparisons) < 20, comparisons
