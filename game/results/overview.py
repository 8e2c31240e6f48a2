"""A simulation as a notebook or a prompt shows it: its name, its time, and its bodies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...components.display import Display, plain_cell, shown_rows
from ...levels import format_quantity
from ...levels.units import Dimension
from ..esper_worlds import keeping_current_world
from .formats import motion_formats

if TYPE_CHECKING:
    from ..simulation import Simulation

_UNIT_IN_EACH_CELL: dict[str, Dimension] = {"mass": "mass", "radius": "length"}
"""These differ too much between a star and a moon for one unit to suit the column."""


def overview(sim: Simulation) -> Display:
    with keeping_current_world():  # a debugger may show any simulation at any moment
        bodies = sim.bodies
    table, si = shown_rows(bodies), sim.level.si
    formats, columns = motion_formats(table, si), {}
    for name, column in table.items():
        values = column.tolist()
        if form := formats.get(name):
            columns[f"{name} ({form.unit})" if form.unit else name] = [*map(form.text, values)]
        elif dimension := _UNIT_IN_EACH_CELL.get(name):
            columns[name] = [format_quantity(value, dimension, si) for value in values]
        else:
            columns[name] = [*map(plain_cell, values)]
    return Display(sim.level.name or "Simulation", _facts(sim), columns, len(bodies))


def _facts(sim: Simulation) -> list[str]:
    facts = [f"t = {format_quantity(sim.time, 'time', sim.level.si, digits=6)}"]
    if date := sim.date:
        facts.append(" ".join(date.in_words()).strip())
    if not sim.level.si:
        facts.append("in the level's own units")
    if sim.halted:
        facts.append(f"halted: {sim.halted}")
    return facts
