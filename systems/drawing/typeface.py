"""The files of the typeface: DejaVu Sans, which comes with matplotlib.

Of the fonts in our dependencies, it is the only sans-serif one that has all the symbols we draw,
such as ☉, ⊕ and the superscript digits.
"""

from importlib.util import find_spec
from pathlib import Path

# `find_spec` locates matplotlib without importing it, which would slow every start.
_spec = find_spec("matplotlib")
assert _spec and _spec.origin, "gravbox needs matplotlib, which is not installed"
_FOLDER = Path(_spec.origin).parent / "mpl-data" / "fonts" / "ttf"

REGULAR, BOLD = _FOLDER / "DejaVuSans.ttf", _FOLDER / "DejaVuSans-Bold.ttf"
