"""Levels and tables with the slips that people make when they type or paste them."""

import pytest
from level_files import write

from gravbox.components import Name
from gravbox.levels import LevelError, load, make_level, parse_quantity, populate

AU = 149_597_870_700
SUN = "bodies:\n  - {name: Sun, mass: 1 Msun, radius: 1 Rsun}\n"
HILL = "mode: earth\nground: {polygon: [[4, 0], [6, 0], [6, 3], [4, 3]]}\n"


def bodies_of(folder, text):
    return populate(load(write(folder, text)))


def planets(folder, sheet):
    (folder / "t.csv").write_text(sheet, encoding="utf-8")
    return bodies_of(folder, SUN + "  - table: {file: t.csv, around: Sun}")


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("bodies:\n  - mass: 2³", 2, "arithmetic"),
        ("bodies:\n  - mass: 5.97 x 1024 kg", 2, "write 10^24"),
        ("bodies:\n  - mass: 1 kg,\n    name: A", 2, "remove the ','"),
        ("bodies:\n  - mass: 1 // kg", 2, "comment with #"),
        ("bodies:\n  - mass: 1\n    position: [1, 2 AU]", 3, "as '1 AU'"),
        ("bodies:\n  - mass: 1\n    position: [1, 2] AU", 3, "its own unit"),
        ("bodies:\n  - mass: 1\n    color: [255, 128, 0]", 3, '"#ff8000"'),
        ("bodies:\n  - mass: 1\n    collisions: merge", 3, "left margin"),
        ("bodies:\n  - mass: 1\n    around: Sun", 3, "indent it under `orbit`"),
        ("bodies:\n  - mass: 1\n    mass: 2", 3, "with a dash"),
        ("bodies:\n  - mass: 1\nradius: 2", 3, "a key of a body"),
        ("bodies:\n  – name: A\n    mass: 1", 3, "plain hyphen"),
        ("bodies:\n  -name: A\n   mass: 1", 3, "space after the dash"),
        ("G = 1\nbodies: []", 2, "in place of the ="),
        ("// mine\nbodies: []", 2, "comment with #"),
        ("{\\rtf1\\ansi\n{\\fonttbl}\nbodies:\\\n}", 1, "plain text"),
        (SUN + "  - ring: {around: Sun, count: 9, distance: [2, 3 AU]}", 3, "as '2 AU'"),
        (SUN + "  - ring: {around: Sun, count: 1.000, distance: 2 AU}", 3, "write 1000 or 1"),
        (
            HILL + "emitters:\n  - {position: [0, 1], mass: 1, radius: 0.1}\n"
            "  - {position: [5, 1], mass: 1, radius: 0.1}",
            5,
            "inside the ground",
        ),
    ],
)
def test_a_slip_gets_its_line_and_its_remedy(tmp_path, text, line, says):
    with pytest.raises(LevelError) as raised:
        bodies_of(tmp_path, text)
    (mistake,) = raised.value.mistakes
    assert mistake.line == line and says in mistake.message


@pytest.mark.parametrize(
    ("text", "value"), [("10^24 kg", 1e24), ("10²⁴", 1e24), ("10⁻³ t", 1), ("2·10³ g", 2)]
)
def test_a_power_of_ten_is_a_number(text, value):
    assert parse_quantity(text, "mass") == value


@pytest.mark.parametrize(("text", "x"), [("0, 1 AU", 0), ("7 m, 1 AU", 7), ("778, 600 km", 778)])
def test_a_bare_number_that_can_be_meant_stays_in_si(tmp_path, text, x):
    assert bodies_of(tmp_path, f"bodies: [{{mass: 1, position: [{text}]}}]").position[0, 0] == x


def test_spaces_around_the_cells_of_rows_are_no_part_of_them(tmp_path):
    rows = ["1, A", "2 , B b ", '3, " C, ""c"" "']
    table = "bodies:\n  - table:\n      columns: [x, name]\n      rows: |\n"
    bodies = bodies_of(tmp_path, table + "".join(f"        {row}\n" for row in rows))
    assert bodies.column(Name).tolist() == ["A", "B b", ' C, "c" ']


def test_a_row_that_is_commented_out_makes_no_body(tmp_path):
    bodies = planets(tmp_path, "name,a (AU)\n#1,1\n#Pluto,39\n# by NASA, in 2020, rounded\nB,2")
    assert bodies.column(Name).tolist() == ["Sun", "#1", "B"]


def test_a_dash_in_a_row_of_units_leaves_the_heading_its_own(tmp_path):
    assert planets(tmp_path, "a (AU),radius\n-,km\n2,1").position[1, 0] == 2 * AU


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("a (AU),mass (1024 kg)\n1,5.97", r"t.csv:1: .*write 10\^24"),
        ("a / 106 km,e\n149.6,0", r"t.csv:1: .*write 10\^6"),
        ("a (AU),e\nkm,\n1,0", "t.csv:2: .*keep one unit"),
    ],
)
def test_a_doubtful_unit_of_a_column_is_refused(tmp_path, sheet, says):
    with pytest.raises(LevelError, match=says):
        planets(tmp_path, sheet)


@pytest.mark.parametrize("factor", ["100", "1000", "10^3", "10³"])
def test_a_unit_may_have_a_factor(tmp_path, factor):
    mass = planets(tmp_path, f"a (AU),mass ({factor} kg)\n1,2").mass[1]
    assert mass == (200 if factor == "100" else 2000)


def test_g_in_earth_mode_is_one_mistake_that_suggests_gravity():
    with pytest.raises(LevelError, match="did you mean 'gravity'") as caught:
        make_level(mode="earth", g=9.8, bodies=[{"mass": "2 kg", "radius": 1, "position": [0, 1]}])
    assert len(caught.value.mistakes) == 1


def test_a_sliders_word_for_a_throw_suggests_the_bodys_key():
    with pytest.raises(LevelError, match="did you mean 'velocity'"):
        load("projectile", {"Ball.launch.angle": "30 deg"})
