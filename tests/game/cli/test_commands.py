import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from level_files import write

from gravbox.game.cli import main
from gravbox.levels.files import loader


class NoScreenError(RuntimeError):
    pass


@pytest.fixture
def window(monkeypatch):
    """Stands in for the window, and keeps the simulations that it is asked to open."""
    opened = []

    def play(sim, _setup=None, **_):
        opened.append(sim)

    module = SimpleNamespace(play=play, NoScreenError=NoScreenError, opened=opened)
    monkeypatch.setitem(sys.modules, "gravbox.game.window", module)
    return module


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "SHIPPED", tmp_path)
    write(tmp_path, "name: The sandbox\ngroup: Play\ndescription: Fling things.", "sandbox.yaml")
    write(tmp_path, "name: Low orbit\ngroup: Orbits\nkey: 1", "leo.yaml")


def test_help_imports_nothing_heavy():
    code = (
        "import sys, atexit, gravbox.game.cli as c;"
        "atexit.register(lambda: print({'numba', 'numpy', 'pydantic'} & set(sys.modules)));"
        "c.main(['--help'])"
    )
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "check" in out and out.endswith("set()\n")


def test_no_command_opens_the_sandbox(window, shipped):
    assert main([]) == main(["play", "leo", "--set", "G=2"]) == 0
    assert [(sim.level.name, sim.level.G) for sim in window.opened] == [
        ("The sandbox", 6.6743e-11),
        ("Low orbit", 2),
    ]


def test_a_bad_level_opens_no_window(window, shipped, capsys):
    assert main(["play", "sandbx"]) == 2 and not window.opened
    assert "did you mean 'sandbox'" in capsys.readouterr().err


def test_no_screen_is_one_line(window, shipped, capsys):
    def play(*_, **__):
        raise NoScreenError("No screen.")

    window.play = play
    assert main([]) == 1 and capsys.readouterr().err == "No screen.\n"


def test_levels_lists_them_by_group(shipped, capsys):
    assert main(["levels"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line]
    assert lines[:4] == [
        "Orbits",
        "leo Low orbit (key 1)",
        "Play",
        "sandbox The sandbox: Fling things.",
    ]


def test_check_reports_on_every_file(tmp_path, capsys):
    good = write(tmp_path, "bodies: [{mass: 1}]", "good.yaml")
    bad = write(tmp_path, "G: -1\nstepp: 1", "bad.yaml")
    crowded = write(tmp_path, "\n#\nbodies: [{random: {count: 9, within: 1, radius: 1}}]")
    assert main(["check", str(good)]) == 0
    assert main(["check", *map(str, (bad, crowded, good))]) == 2
    out, err = capsys.readouterr()
    assert out == f"{good}: ok, 1 body\n" * 2
    places = [line.split(": ")[0] for line in err.splitlines()]
    assert places == [f"{bad}:1", f"{bad}:2", f"{crowded}:2"]


def test_schema_is_json(capsys):
    assert main(["schema"]) == 0
    assert "bodies" in json.loads(capsys.readouterr().out)["properties"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["run", "leo"], "--until"),
        (["run", "leo", "--until", "2", "days"], '"2 days"'),
        (["play", "--set", "G"], "KEY=VALUE"),
        (["leo"], "play"),
    ],
)
def test_bad_arguments_exit_2(arguments, says, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2 and says in capsys.readouterr().err
