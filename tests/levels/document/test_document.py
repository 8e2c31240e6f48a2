"""Edits of a level's text change no other byte."""

import random
import re

import pytest

from gravbox.levels import shipped
from gravbox.levels.document import REMOVE, Document
from gravbox.levels.document.values import on_one_line, with_edits
from gravbox.levels.files.loader import locate
from gravbox.levels.files.reader import read_yaml

TEXT = """\
# Our planet 🌍
Name: 'Home'   # its title

bodies:
- name: Earth
  mass: 1 Mearth  # about
  radius: 6371 km
  position: [1 AU, 0]
# between
- &rock {mass: 2 kg, color: "#fff"}  # a rock
- {<<: *rock, mass: 3 kg}
- *rock
hint: >-
  Two
  lines
"""
EARTH = "- name: Earth\n  mass: 1 Mearth  # about\n  radius: 6371 km\n  position: [1 AU, 0]\n"
ROCK = '{mass: 2 kg, color: "#fff"}'


@pytest.mark.parametrize("form", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("path", "value", "changes"),
    [
        (("name",), "It's", {"'Home'": "'It''s'"}),
        (("bodies", 0, "radius"), 7e6, {"6371 km": "7000 km"}),
        (("bodies", 0, "radius"), 6.371e6, {}),
        (("bodies", 0, "position"), [149597870700.0, 74798935350.0], {", 0]": ", 0.5 AU]"}),
        (("bodies", 0, "star"), True, {", 0]\n": ", 0]\n  star: true\n"}),
        (("bodies", 0, "mass"), REMOVE, {"mass: 1 Mearth  # about": "# about"}),
        (("bodies", 0, "name"), REMOVE, {"name: Earth\n  ": ""}),
        (("bodies", 0), REMOVE, {EARTH: "# about\n"}),
        (("bodies", 4), {"mass": 1.5}, {"- *rock\n": "- *rock\n- {mass: 1.5}\n"}),
        (("bodies", 1, "mass"), 5.0, {"2 kg": "5 kg", "- *rock": f"- {ROCK}"}),
        (("bodies", 2, "color"), REMOVE, {"3 kg}": "3 kg, color: null}"}),
        (("bodies", 3, "mass"), 4.0, {"- *rock": '- {mass: 4 kg, color: "#fff"}'}),
        (("hint",), "One", {">-\n  Two\n  lines": "One"}),
        (("limits", "time"), 5, {"lines\n": "lines\nlimits: {time: 5}\n"}),
    ],
)
def test_an_edit_changes_only_its_own_text(form, path, value, changes):
    expected = TEXT
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert Document(form(TEXT)).set(path, value).text == form(expected)


def places(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for step, value in items:
        yield (*path, step)
        if isinstance(value, dict | list):
            yield from places(value, (*path, step))
    yield *path, "extra" if isinstance(data, dict) else len(data)


def comments(text):
    return re.findall(r"(?<!\S)# .*", text)


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_read_back_and_keep_every_comment(seed):
    chance = random.Random(seed)
    values = [REMOVE, REMOVE, "a word", "#b: [", ["x", "y"], {"k": "v"}, [{"k": "v"}, {"k": "w"}]]
    texts = [locate(name).read_text(encoding="utf-8") for name in shipped()]
    texts = [text for text in texts if "<<" not in text]  # there a key is removed by `null`
    for text in [*texts[seed::4], *[TEXT.replace("<<: *rock, ", "").rstrip()] * 20]:
        document = Document(text)
        for _ in range(4):
            paths = list(places(document.data))
            edits = {chance.choice(paths): chance.choice(values) for _ in range(3)}
            expected, document = with_edits(document.data, edits), document.edited(edits)
            data, mistakes = read_yaml(document.text.encode())
            assert not mistakes
            assert (data or {}) == expected, (edits, on_one_line(expected))
        assert sorted(comments(document.text)) == sorted(comments(text))
