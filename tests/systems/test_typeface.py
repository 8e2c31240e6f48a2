"""The typeface can draw all our text, and is cheap to find."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.ft2font import FT2Font

from gravbox.systems.drawing import typeface

ROOT = Path(__file__).parents[2]


def drawn_texts():
    """The shipped levels, and the strings of all code but the command line's, which only prints."""
    for package in ("components", "systems", "levels", "game", "examples"):
        for path in (ROOT / package).rglob("*.yaml"):
            yield path.read_text("utf-8")
        for path in set((ROOT / package).rglob("*.py")) - set((ROOT / "game/cli").rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


@pytest.mark.parametrize("path", [typeface.REGULAR, typeface.BOLD], ids=["regular", "bold"])
def test_every_character_has_a_glyph(path):
    used = {character for character in "".join(drawn_texts()) if not character.isascii()}
    assert "×" in used  # the search found the source
    glyphs = set(map(chr, FT2Font(str(path)).get_charmap()))
    assert used | set("Δω☉⊕⁴×²°µ") <= glyphs


def test_finding_the_typeface_does_not_import_matplotlib():
    program = "import sys, gravbox.systems.drawing.typeface; print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
