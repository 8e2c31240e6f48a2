"""The watch for bodies near the boundary of a sensor. `contacts.watch` describes its two jobs.

It does not know on which side a body is, so a crossing changes nothing in its table.
"""

import math
from typing import Any

import numpy as np

from ....components import Bodies, Rules, Sensor
from ....components.layers import CollisionFilter
from ..compiler import Floats, inner
from ..contacts.geometry import box_of
from ..contacts.watch import (
    CHECK_COST,
    CLEARANCE,
    CONTACT_AHEAD,
    MARGIN,
    SURVEY_COST,
    SURVEYING,
    Watch,
    add_to_list,
    list_in,
    marks_in,
    path_in,
    positions_in,
)
from ..hooks import DONE, table_at
from ..table import AXES
from .crossings import SKIN, shortest

RADIUS, IS_SENSOR, LAYER, PASSES, SENSOR, COLUMNS = range(6)
"""The table has a row for each body. The column SENSOR lists the sensors, and ends with -1.
A last row has the lengths after which the axes wrap round, or zeros."""
_SURVEY_COST, _CHECK_COST = 3.0, 20.0  # rough nanoseconds for a pair; they only steer the margin


def watch_for(bodies: Bodies, rules: Rules) -> Watch:
    table, sensors = np.full((len(bodies), COLUMNS), -1.0), np.flatnonzero(bodies.has(Sensor))
    table[:, RADIUS], table[:, IS_SENSOR] = bodies.radius, bodies.has(Sensor)
    table[:, LAYER], table[:, PASSES] = CollisionFilter.of_layers(bodies, rules)
    table[: len(sensors), SENSOR] = sensors
    box = np.zeros(COLUMNS)
    box[:AXES] = box_of(rules, bodies) * rules.wrap
    return Watch(_watch_sensors, np.vstack([table, box]))


@inner(forceinline=True)
def _notices(table: Floats, sensor: int, j: int) -> bool:
    return not (table[j, IS_SENSOR] or int(table[sensor, LAYER]) & int(table[j, PASSES]))


@inner(forceinline=True)
def _room(table: Floats, i: int, j: int, distance2: float, extent: float) -> float:
    """How far a pair is from the boundary, on either side."""
    reach = table[i, RADIUS] + table[j, RADIUS]
    return abs(math.sqrt(distance2) - reach) - 4 * SKIN * (reach + extent)


@inner()
def _survey(shared: Any, table: Floats, count: int, sensor: int) -> None:
    positions = positions_in(shared, count)
    for j in range(count):
        if _notices(table, sensor, j):
            distance2 = extent = 0.0
            for axis in range(AXES):
                apart = positions[axis, j] - positions[axis, sensor]
                distance2 += shortest(apart, table[-1, axis]) ** 2
                extent += abs(positions[axis, sensor])
            room = _room(table, sensor, j, distance2, extent)
            if room > 2 * shared[MARGIN]:
                shared[CLEARANCE] = min(shared[CLEARANCE], 0.5 * room)  # both may move
            else:
                add_to_list(shared, count, j)
                add_to_list(shared, count, sensor)
    shared[SURVEY_COST] += _SURVEY_COST * count


@inner()
def _is_clear(shared: Any, table: Floats, path: Floats, sensor: int, j: int) -> bool:
    distance2 = extent = travel = 0.0
    for axis in range(AXES):
        end = 0.0
        for power in range(path.shape[2]):
            term = path[j, axis, power] - path[sensor, axis, power]
            end, travel = end + term, travel + (abs(term) if power else 0.0)
        distance2 += shortest(end, table[-1, axis]) ** 2
        extent += abs(path[sensor, axis, 0])
    room = _room(table, sensor, j, distance2, extent)
    shared[CLEARANCE] = min(shared[CLEARANCE], 0.5 * room)
    shared[CHECK_COST] += _CHECK_COST
    return room > travel


def _watch_sensors(_h: float, shared: Any, count: int, start: int) -> int:
    path, table = path_in(shared, count), table_at(shared, start)
    for k in range(count):
        sensor = int(table[k, SENSOR])
        if sensor < 0:
            break
        if shared[SURVEYING]:
            _survey(shared, table, count, sensor)
        elif marks_in(shared, count)[sensor]:
            for row in list_in(shared, count):
                j = int(row)
                if _notices(table, sensor, j) and not _is_clear(shared, table, path, sensor, j):
                    return CONTACT_AHEAD
    return DONE
