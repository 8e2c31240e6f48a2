"""A full disk and a folder that cannot be written to, under everything that writes a file."""

import errno
from contextlib import contextmanager
from pathlib import Path

import pytest
from screen import ctx, xvfb  # noqa: F401 (fixtures)

from gravbox.game import Simulation
from gravbox.game.cli import main

resource = pytest.importorskip("resource")
COMMANDS = {
    "a.csv": "run leo --until 5000 --every 10",
    "a.svg": "plot leo --until 100",
    "a.png": "render leo --size 160x90",
    "a.gif": "render leo --size 160x90 --seconds 0.2",
    "a.mp4": "render leo --size 160x90 --seconds 0.2",
}


@contextmanager
def room_for(size):
    """The system refuses to let any file grow past this, as a full disk does."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.usefixtures("ctx")
@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_is_one_line_and_keeps_the_old_file(tmp_path, capsys, name):
    words = [*COMMANDS[name].split(), "--out", str(path := tmp_path / name)]
    assert main(words) == 0
    old, _ = path.read_bytes(), capsys.readouterr()
    with room_for(len(old) // 2):
        status = main(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert status == 1 and line.startswith(f"{path}: ") and "make room" in line
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == old


def test_a_save_on_a_full_disk_leaves_nothing(tmp_path):
    sim = Simulation.load("leo")
    with pytest.raises(OSError, match=r"make room.*a\.yaml"), room_for(100):
        sim.save(tmp_path / "a.yaml")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_locked_folder_is_refused(tmp_path, capsys, monkeypatch, name):
    def locked(path, mode="r", *args, usual=Path.open, **options):  # chmod would not stop root
        if path.parent == tmp_path:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return usual(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", locked)
    assert main([*COMMANDS[name].split(), "--out", str(tmp_path / name)]) == 2
    said = f"{tmp_path / name}: cannot write in this folder: Permission denied\n"
    assert capsys.readouterr().err == said
