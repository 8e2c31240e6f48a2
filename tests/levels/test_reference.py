import json
import re
import subprocess
import sys
from pathlib import Path

from level_files import write

from gravbox.levels import load, populate, reference
from gravbox.levels.model.level import Level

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
    assert counts[:3] == [4, 1, 1504]
    code = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    assert python(code + "import sys; print('numba' in sys.modules)") == "False\n"


def test_the_schema_has_every_key_and_no_dangling_reference():
    schema = reference.schema()
    assert schema["properties"].keys() == Level.model_fields.keys()
    assert schema["properties"]["mode"]["enum"] == ["space", "earth"]
    assert schema["$defs"]["Ramp"]["required"] == ["from", "to"]
    linked = set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema)))
    assert {"Body", "Disc", "Entry", "Fixture"} <= linked <= schema["$defs"].keys()
