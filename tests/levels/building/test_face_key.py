"""A body's `face` in a level file, in Python and in a save."""

import pytest
from level_files import write

from gravbox.components import BodyError, Face
from gravbox.levels import LevelError, load, populate
from gravbox.levels.files.saver import save


def faces_in(path):
    return populate(load(path)).column(Face).tolist()


@pytest.mark.parametrize("count", [3, 300])  # a large save is a table
def test_faces_are_read_in_any_case_and_survive_a_save(tmp_path, count):
    text = f"""\
G: 1
bodies:
  - {{name: A, mass: 1, face: Ocean  07}}
  - {{mass: 1, position: [1, 0]}}
  - grid: {{columns: {count}, spacing: 1, position: [0, 5], mass: 1, face: ice}}
"""
    level = load(write(tmp_path, text))
    save(tmp_path / "saved.yaml", level, populate(level))
    assert faces_in(tmp_path / "saved.yaml") == ["ocean 7", "", *["ice"] * count]
    assert "Face" not in (tmp_path / "saved.yaml").read_text()


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        ("{mass: 1, face: ocaen}", "ocean"),
        ("{mass: 1, face: rock -3}", "seed of up to 9 digits"),
        ("{mass: 1, face: [1, 2]}", "found"),
        ("table: {columns: [x, face], rows: '0,cheese'}", "face is 'cheese'; give one of rock"),
    ],
)
def test_a_face_that_does_not_exist_is_refused(tmp_path, entry, advice):
    with pytest.raises(LevelError, match=advice):
        faces_in(write(tmp_path, f"G: 1\nbodies:\n  - {entry}\n"))


def test_python_is_refused_the_same():
    with pytest.raises(BodyError, match="face is 'cheese'"):
        Face("cheese")
