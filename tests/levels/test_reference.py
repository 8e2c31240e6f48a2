import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from level_files import write

from gravbox.levels import Level, LevelError, load, populate, reference
from gravbox.levels.files.reader import read_yaml
from gravbox.levels.model.keys import Names, Scope

PAGE = (Path(__file__).parents[2] / "docs" / "levels.md").read_text(encoding="utf-8")


def python(code):
    """A process of its own, where no test has registered or imported anything."""
    command = [sys.executable, "-X", "utf8", "-c", code]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def test_the_reference_page_is_current():
    tables = python("from gravbox.levels import reference; print(reference.markdown(), end='')")
    assert PAGE.endswith(tables), "end docs/levels.md with `gravbox schema --markdown`"


def test_the_examples_on_the_page_work(tmp_path):
    counts = [
        len(populate(load(write(tmp_path, text))))
        for text in re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    ]
    assert counts[:4] == [4, 1, 3, 1504]
    code = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    assert python(code + "import sys; print('numba' in sys.modules)") == "False\n"


def test_the_schema_has_every_key_and_no_dangling_reference():
    schema = reference.schema()
    assert schema["properties"].keys() == Level.model_fields.keys()
    assert schema["properties"]["mode"]["enum"] == ["space", "earth"]
    assert schema["$defs"]["Ramp"]["required"] == ["from", "to"]
    linked = set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema)))
    assert {"Body", "Disc", "Entry", "Fixture"} <= linked <= schema["$defs"].keys()


BODY = {"name": "A", "mass": 1}
ZONE = {"radius": 1}
LEAST = {
    "Borders": {"width": 1, "height": 1},
    "Box": {"width": 1, "height": 1},
    "Atmosphere": {"density": 1, "scale_height": 1},
    "Obstacle": {"ramp": {"from": [0, 0], "to": [1, 1]}},
    "Ramp": {"from": [0, 0], "to": [1, 1]},
    "Peg": {"position": [0, 0]},
    "Pegs": {"position": [0, 0], "rows": 1, "spacing": 1, "columns": 2},
    "Ground": {"polygon": [[0, 0], [1, 1], [0, 1]]},
    "Shape": {"box": [1, 1]},
    "Sprite": {"file": ":resources:images/items/star.png"},
    "Joint": {"rod": {"from": [0, 0], "to": "A"}},
    "End": {"body": "A"},
    "Rod": {"from": [0, 0], "to": "A"},
    "Rope": {"from": [0, 0], "to": "A"},
    "Spring": {"from": [0, 0], "to": "A", "stiffness": 1},
    "Hinge": {"to": "A"},
    "Motor": {"spin": 1, "torque": 1},
    "Weld": {"to": "A"},
    "Emitter": {"position": [0, 1], "mass": 1, "radius": 1},
    "Drain": {"position": [0, 1], "radius": 1},
    "Slider": {"label": "G", "sets": "G", "min": 1, "max": 2},
    "Body": {"mass": 1},
    "Orbit": {"around": "A", "a": 1},
    "Blend": {"ramp": "red"},
    "Random": {"count": 1, "within": 1},
    "Ring": {"count": 1, "distance": 1},
    "Disc": {"count": 1, "outer": 1},
    "Cluster": {"count": 1, "size": 1},
    "Copies": {"count": 1, "of": BODY},
    "Grid": {"columns": 1, "spacing": 1},
    "Table": {"columns": "x", "rows": "1"},
    "Goal: orbit": {"around": "A", "inclination": 0},
    "Goal: ring": {"around": "A", "pieces": 1},
    "Goal: shrink": {"body": "A", "mass": 1},
    "Goal: enter": {"zone": ZONE},
    "Goal: land": {"below": 1},
    "Goal: avoid": {"target": "A"},
    "Goal: survive": {"time": 1},
    "Goal: grow": {"mass": 1},
    "Launcher": {"zone": ZONE, "speed": 1},
    "Kit": {"zone": ZONE, "parts": {"rope": {}}},
    "Kit entry": {"ramp": {"length": 1}},
    "Kit ramp": {"length": 1},
    "Kit block": {"shape": {"box": [1, 1]}, "mass": 1},
    "Kit ball": {"radius": 1, "mass": 1},
    "Kit spring": {"stiffness": 1},
    "Kit motor": {"spin": 1, "torque": 1},
    "Placement": {"part": "Ramp", "position": [0, 0]},
    "Action": {"launch": [0, 1]},
    "Timestamp": {"body": "A"},
}
"""The least that each table's model takes, where that is more than nothing."""


TABLES = {title: x for title, x in reference.tables().items() if f"### {title}\n" in PAGE}


@pytest.mark.parametrize(("title", "model"), TABLES.items())
def test_the_loader_does_what_each_row_of_the_reference_says(title, model):
    table = PAGE.split(f"### {title}\n")[1].split("###")[0]
    rows = re.findall(r"^\| `(\w+)` \| .*? \| (.*?) \| (.*) \|$", table, re.MULTILINE)
    least, scope = LEAST.get(title, {}), Scope(names=Names(["A"]))
    assert rows
    for name, default, meaning in rows:
        assert meaning, name
        others = {key: value for key, value in least.items() if key != name}
        if default == "required" or "Required, unless" in meaning:
            assert default in ("required", ""), name
            with pytest.raises(LevelError) as caught:
                model.read(others, scope)
            assert caught.value.mistakes[0].place == (name,)
            continue
        left_out = model.read(others, scope)
        if default:
            given = model.read({**others, name: read_yaml(default.encode())[0]}, scope)
            assert dict(given) == dict(left_out), name
