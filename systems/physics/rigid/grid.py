"""Finds the items near a path, in a time that does not grow with their number.

Each item is entered in every cell that the box around its path covers, and cells are hashed to
lists. An entry is never taken out when its item moves on. It is only out of date, and the next
search that meets it unlinks it. An item that covers too many cells goes into one list of large
items, which every search reads.
"""

import math

from ..compiler import inner
from .layout import EDGE, Record, box, cell, corner, entry, found, item

MAX_CELLS = 64
SPARE_ENTRIES = 12  # for each item
NONE = -1


@inner()
def refill(plan: Record, all_items: bool) -> None:
    """Empty the grid, and enter the items again: all, or those that are not about to predict."""
    plan.entry_count = 0
    for k in range(plan.cell_mask + 2):
        cell(plan, k).value = NONE
    for i in range(plan.item_count):
        box(plan, i).entry_version = 0
        if all_items or i >= plan.bodies or item(plan, i).passive:
            _enter(plan, i)
    # The sooner it is filled afresh, the less memory a search strays over.
    plan.entry_room = plan.entry_count + SPARE_ENTRIES * plan.item_count + MAX_CELLS


@inner()
def enclose(plan: Record, i: int, until: float) -> None:
    """Put an item's box around its path from `plan.now` until a time, and enter it in the grid."""
    body, own = item(plan, i), box(plan, i)
    early, late = plan.now - body.since, until - body.since
    x0, x1 = early * (body.vx + 0.5 * early * body.ax), late * (body.vx + 0.5 * late * body.ax)
    y0, y1 = early * (body.vy + 0.5 * early * body.ay), late * (body.vy + 0.5 * late * body.ay)
    bulge, reach = 0.125 * (late - early) ** 2, 1.001 * body.reach
    wide, tall = reach + bulge * abs(body.ax), reach + bulge * abs(body.ay)
    if body.kind == EDGE:
        line = corner(plan, body.first_corner)
        wide = body.pad + abs(line.along_x) * line.half_length
        tall = body.pad + abs(line.along_y) * line.half_length
    own.left, own.right = body.x + min(x0, x1) - wide, body.x + max(x0, x1) + wide
    own.low, own.high = body.y + min(y0, y1) - tall, body.y + max(y0, y1) + tall
    cells = _cell(plan, own.left), _cell(plan, own.right), _cell(plan, own.low)
    top = _cell(plan, own.high)
    if cells[0] != own.first_column or cells[1] != own.last_column:
        own.first_column, own.last_column = cells[0], cells[1]
    elif cells[2] == own.first_row and top == own.last_row and own.entry_version:
        return
    own.first_row, own.last_row = cells[2], top
    if plan.entry_count + MAX_CELLS > plan.entry_room:
        refill(plan, True)
    else:
        _enter(plan, i)


@inner()
def search(plan: Record, i: int) -> int:
    """List the items whose boxes overlap that of item i in `found`. Returns their number."""
    own, count = box(plan, i), 0
    plan.searches += 1
    own.seen = plan.searches
    if _is_large(own):
        for j in range(plan.item_count):
            found(plan, count).value = j
            count += _overlap(own, box(plan, j)) & (j != i)
        plan.work += plan.item_count // 32
        return count
    column, row, bucket = own.first_column, own.first_row, plan.cell_mask + 1
    while True:
        before, k = NONE, cell(plan, bucket).value
        while k != NONE:
            listed = entry(plan, k)
            other = box(plan, listed.item)
            if listed.version == other.entry_version:
                found(plan, count).value = listed.item
                count += _overlap(own, other) & (other.seen != plan.searches)
                other.seen, before = plan.searches, k
            elif before == NONE:
                cell(plan, bucket).value = listed.next
            else:
                entry(plan, before).next = listed.next
            k = listed.next
        if row > own.last_row:
            return count
        bucket = _bucket(plan, column, row)
        column += 1
        if column > own.last_column:
            column, row = own.first_column, row + 1


@inner()
def _enter(plan: Record, i: int) -> None:
    own = box(plan, i)
    own.entry_version += 1
    large = _is_large(own)
    for row in range(own.first_row, (own.first_row if large else own.last_row) + 1):
        for column in range(own.first_column, (own.first_column if large else own.last_column) + 1):
            head = cell(plan, plan.cell_mask + 1 if large else _bucket(plan, column, row))
            new = entry(plan, plan.entry_count)
            new.next, new.item, new.version = head.value, i, own.entry_version
            head.value = plan.entry_count
            plan.entry_count += 1


@inner()
def _cell(plan: Record, place: float) -> int:
    return math.floor(min(max(place * plan.per_cell, -1e18), 1e18))


@inner()
def _bucket(plan: Record, column: int, row: int) -> int:
    return (((row * 0x1E3779B97F4A7C15) >> 24) + column) & plan.cell_mask


@inner()
def _is_large(own: Record) -> bool:
    columns, rows = own.last_column - own.first_column, own.last_row - own.first_row
    return (columns + 1.0) * (rows + 1.0) > MAX_CELLS


@inner()
def _overlap(one: Record, other: Record) -> bool:
    across = (one.left <= other.right) & (other.left <= one.right)
    return across & (one.low <= other.high) & (other.low <= one.high)
