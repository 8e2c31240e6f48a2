"""Units and decimals for numbers that a person will read."""

import numpy as np

from ...levels import format_quantity, parse_quantity
from ...levels.units import Dimension


def display_unit(largest: float, dimension: Dimension, si: bool) -> tuple[float, str]:
    """The size and the name of a unit that suits a value. Plain numbers have 1, and no name."""
    if dimension == "number" or not (si or dimension == "angle"):
        return 1.0, ""
    unit = format_quantity(largest if 0 < largest < np.inf else 1, dimension).split()[-1]
    return parse_quantity(f"1 {unit}", dimension), unit


class ColumnFormat:
    """The unit and the decimals of a column of numbers, chosen for the largest of some values."""

    def __init__(self, values: np.ndarray, dimension: Dimension, si: bool) -> None:
        largest = abs(values[np.isfinite(values)]).max(initial=0) or 1
        self._size, self.unit = display_unit(max(largest, 1), dimension, si)
        largest = 360 if dimension == "angle" else largest / self._size
        if not 1e-3 <= largest < 1e8:
            self._form = ".3e"
        else:
            self._form = ".6f" if largest < 1 else ".3f" if largest < 1e4 else ".0f"

    def text(self, value: float) -> str:
        return "" if np.isnan(value) else f"{value / self._size:z{self._form}}"


def motion_formats(table: dict[str, np.ndarray], si: bool) -> dict[str, ColumnFormat]:
    """For the columns of position, which share one format, and those of velocity."""
    formats: dict[str, ColumnFormat] = {}
    vectors: dict[Dimension, list[str]] = {"length": ["x", "y", "z"], "speed": ["vx", "vy", "vz"]}
    for dimension, names in vectors.items():
        columns = {name: table[name] for name in names if name in table}
        shared = ColumnFormat(np.array([*columns.values()]), dimension, si)
        formats |= dict.fromkeys(columns, shared)
    return formats
