"""Round lengths, for the grid and the scale bar."""

import math

from ....levels import format_quantity, parse_quantity
from ..ui.number_field import unit_of


def round_length(least: float, si: bool) -> tuple[float, str]:
    """The shortest length from `least` up that is 1, 2 or 5 × 10ⁿ of its unit, and its name.

    >>> round_length(1.2 * 149_597_870_700, True)[1]
    '2 AU'
    """
    unit = unit_of(least, "length", si)
    size = parse_quantity(f"1 {unit}", "length")
    power = math.floor(math.log10(least / size))
    count = next(x for m in (1, 2, 5, 10) if (x := float(f"{m}e{power}")) * size >= least)
    return count * size, f"{format_quantity(count, 'number')} {unit}".strip()
