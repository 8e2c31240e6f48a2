import pytest
from level_files import mistakes, write

from gravbox.components import Name
from gravbox.levels import LevelError, limits, load, populate
from gravbox.levels.files import loader

CLEAN = """\
name: Café
collisions: halt
bodies:
  - {name: Terre, mass: 5.972e24, radius: 6371000, color: red}
  - name: Comète
    mass: 0
    orbit: {around: Terre, altitude: 400000}
"""
FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "markers": f"%YAML 1.2\n---\n{CLEAN}...\n---\n".encode(),
    "quoted": CLEAN.replace("5.972e24", '"5.972E+24"').encode(),
    "units": CLEAN.replace("6371000", "6 371km").replace("400000", "4E2 KM").encode(),
    "case": CLEAN.replace("mass", "MASS")
    .replace("halt", "Halt")
    .replace("bodies", "Bodies")
    .encode(),
    "british": CLEAN.replace("color: red", "Colour: Red").encode(),
    "reference": CLEAN.replace("around: Terre", "around: terre").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_write_them_read_like_clean_ones(tmp_path, form):
    (tmp_path / "level.yml").write_bytes(FORMS[form])
    level, clean = load(tmp_path / "level.yml"), load(write(tmp_path, CLEAN))
    assert dict(level) == dict(clean)
    bodies = populate(level)
    assert bodies.mass[0] == 5.972e24 and bodies.position[1].tolist() == [6771e3, 0]


def test_names_that_yaml_would_retype_stay_text(tmp_path):
    names = ["No", "2001", "010", "1e3", "true", "Null", "2001-01-01", "=1+1"]
    text = "bodies:\n" + "".join(f"  - {{name: {name}, mass: 1}}\n" for name in names)
    assert populate(load(write(tmp_path, text))).column(Name).tolist() == names


def test_anchors_and_merge_keys(tmp_path):
    text = """
        bodies:
          - &rock {Mass: 2, radius: 3, position: &here [1, 2]}
          - {<<: *rock, mass: 5}
          - {<<: [{radius: 7}, *rock], velocity: *here}
    """
    bodies = populate(load(write(tmp_path, text)))
    assert bodies.mass.tolist() == [2, 5, 2] and bodies.radius.tolist() == [3, 3, 7]
    assert bodies.velocity[2].tolist() == [1, 2]


def test_a_mistake_in_an_anchor_is_reported_once(tmp_path):
    (found,) = mistakes(tmp_path, "bodies:\n  - &a {mass: -1}\n  - *a\n  - {<<: *a}")
    assert found.startswith("level.yaml:2: ")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
STAIRS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [[[*a{n}]]]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("", 1, "found nothing"),
        ("- mass: 1", 1, "a level is keys and values"),
        ("name: a\nbodies: [{mass: 1}\n", 3, "starts on line 2"),
        ("bodies:\n\t- mass: 1", 2, "not tabs"),
        ("name: a: b", 1, "colon"),
        ("name:\u00a0a\nG: 1", 2, "no-break space"),
        ("borders: {width: 1, height:\u00a01}", 1, "no-break space"),
        ("```yaml\nG: 1\n```", 1, "remove the ```"),
        ("bodies: []\nname: a\nbodies: []", 3, "already on line 1"),
        ("name: a\n---\nname: b", 3, "second document"),
        ("name: *nowhere", 1, "no anchor"),
        ("bodies: &self [*self]", 1, "no anchor"),
        ("? [a]\n: 1", 1, "as a key"),
        pytest.param("bodies: " + "[" * 100_000, 1, "nested too deeply", id="deep"),
        pytest.param(STAIRS, 12, "nested too deeply", id="deep by aliases"),
        pytest.param(BOMB, 8, "over the limit", id="wide by aliases"),
    ],
)
def test_broken_yaml(tmp_path, text, line, says):
    (found,) = mistakes(tmp_path, text)
    assert found.startswith(f"level.yaml:{line}: ") and says in found


def test_tags_never_run(tmp_path):
    folder = tmp_path / "made"
    found = mistakes(tmp_path, f"name: !!python/object/apply:os.mkdir ['{folder}']")
    assert "a level has no tags" in found[0] and not folder.exists()


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "old.yaml").write_bytes(CLEAN.encode("cp1252"))
    with pytest.raises(LevelError, match=r"old.yaml:1: .* save the file as UTF-8"):
        load(tmp_path / "old.yaml")


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    assert "over the limit of 1 MiB" in mistakes(tmp_path, "#" * (2**20 + 1))[0]


def test_finding_a_level(tmp_path, monkeypatch):
    (tmp_path / "shipped").mkdir()
    path = write(tmp_path / "shipped", "G: 2", "two-body.yaml")
    monkeypatch.setattr(loader, "SHIPPED", path.parent)
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "G: 3", "mine.yml")
    assert loader.shipped() == ["two-body"]
    assert load("two-body").path == load("Two Body").path == path
    assert (load("mine").G, load("mine").name) == (3, "mine")
    for name, says in [
        ("two-bdy", "'two-body'"),
        ("mien.yml", "'mine.yml'"),
        ("shipped", "folder"),
    ]:
        with pytest.raises(LevelError, match=says):
            load(name)
    for name in ("", "x" * 5000, "a\0b", "~nobody-at-all/x", "no/such/folder.yaml"):
        with pytest.raises(LevelError):
            load(name)


def test_overrides(tmp_path):
    text = CLEAN + "  - ring: {count: 2, distance: 1e7}\nwarp: 10\nstep: 1\n"
    overrides = {
        "G": "1e-5",
        "Collisions": "none",
        "step": "null",
        "warp.max": "1 h",
        "borders": "{width: 1 AU, height: 2}",
        "name": "a: b",
        "terre.radius": "1 km",
        "bodies.2.orbit.altitude": "2 km",
        "ring.count": "5",
    }
    level = load(write(tmp_path, text), overrides)
    assert (level.G, level.si, level.collisions, level.step) == (1e-5, True, "none", None)
    assert (level.warp.start, level.warp.max, level.borders.height) == (10, 3600, 2)
    bodies = populate(level)
    assert (level.name, len(bodies), bodies.position[1, 0]) == ("a: b", 7, 3000)


def test_an_override_leaves_aliases_alone(tmp_path):
    path = write(tmp_path, "bodies: [&a {mass: 1}, *a]")
    assert populate(load(path, {"bodies.1.mass": "2"})).mass.tolist() == [2, 1]


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("sofening", "1", "did you mean 'softening'"),
        ("step", "-1", "above 0"),
        ("Tere.mass", "1", "did you mean 'Terre'"),
        ("Terre.mass", "1 km", "which is a length"),
        ("camera.widht", "1", "did you mean 'width'"),
        ("borders", "{width", "not valid YAML"),
        ("bodies.9.mass", "1", "no setting or body"),
    ],
)
def test_a_bad_override_is_blamed_and_not_the_file(tmp_path, name, value, says):
    (found,) = mistakes(tmp_path, CLEAN, {name: value})
    assert found.startswith(f"--set {name}={value}: ") and says in found


def test_textbook_words_are_led_to_their_keys(tmp_path):
    text = """
        bodies:
          - {name: A, mass: 1, diameter: 2}
          - {name: B, mass: 1, orbit: {around: A, distance: 5, eccentricity: 0.1}}
          - {name: C, mass: 1, orbit: {around: A and B, a: 50}}
    """
    remedies = [line.split("; ")[-1] for line in mistakes(tmp_path, text)]
    assert remedies == [
        *(f"did you mean {key!r}?" for key in ("radius", "a", "e")),
        "give one name, or a list as [A, B]",
    ]


def test_the_ending_that_notepad_adds_may_be_left_out(tmp_path):
    write(tmp_path, "G: 2", "level.yaml.txt")
    assert load(tmp_path / "level.yaml").G == 2
