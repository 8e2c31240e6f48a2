"""The queue of events: a tournament tree with one leaf for each body.

Each node holds the earlier event of its two children, so node 1 holds the next event of all. At a
tie the lower row wins.
"""

from ..compiler import inner
from .layout import Record, node


@inner()
def schedule(plan: Record, i: int, time: float) -> None:
    """Set the time of body i's next event, which is infinite if it has none."""
    k = plan.leaves + i
    if node(plan, k).time == time:
        return
    node(plan, k).time, node(plan, k).item = time, i
    while k > 1:
        k >>= 1
        parent = node(plan, k)
        winner = node(plan, 2 * k + (node(plan, 2 * k + 1).time < node(plan, 2 * k).time))
        if parent.time == winner.time and parent.item == winner.item:
            return
        parent.time, parent.item = winner.time, winner.item
