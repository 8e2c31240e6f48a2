"""The true state in Earth mode: the plan, its tables, and pymunk's space, kept in step with edits.

An edit does not end the open step. The bodies that it leaves alone go on as they were, asleep or
awake, and pymunk keeps what it knows of their contacts.
"""

from collections.abc import Mapping, Sequence
from math import inf, sqrt
from typing import Any

import numpy as np

from ....components import Bodies, Drain, Joint, Shape
from ....components.layers import EVERYTHING
from ...core.world import World
from ..compiler import Floats
from . import chipmunk, layout, linkage, loop
from .fixtures import Solids, fixtures
from .grid import MAX_CELLS, SPARE_ENTRIES
from .items import (
    BUILD,
    as_bytes,
    carry_over,
    column_state,
    differ,
    free_sensors,
    item_table,
    lift_out_of_ground,
    start_bodies,
)
from .layout import ASLEEP, BALL, FIXED, FREE, HELD, ITEM, SLOP, Table
from .space import Space
from .step_forces import StepForces

LONGEST_STEP = 1 / 240  # s
MAX_HALVINGS = 7  # of the step, for small bodies and for stiff or short joints
SAG = 0.01  # g h² is at most this share of the smallest size
MANY = 64  # where more bodies than this go, and most of them, a new space is quicker
_LAWS = "gravity", "density", "surface", "wind_x", "wind_y", "rolling_resistance"
"""The numbers of the plan whose change wakes every body."""


class Scene:
    def __init__(self, origin: float, clock: float) -> None:
        self.plans: Table = np.zeros(1, layout.PLAN)
        plan = self.plan
        plan["origin"], plan["began"], plan["last_review"], plan["end"] = origin, clock, clock, inf
        plan["cut_credit"], plan["report_credit"] = loop.CUT_BURST, loop.REPORT_BURST
        self.items: Table = np.zeros(0, ITEM)
        self.links: Table = np.zeros(0, layout.LINK)
        self.reports: Table = np.zeros(0, layout.REPORT)
        self.shown = 0.0
        """The time in the step that the columns show."""
        self.space: Space | None = None
        self._shapes: dict[int, Shape] = {}
        self._joints: Mapping[int, object] = {}
        self._laws: object = None
        self._tables: dict[str, Table] = {}  # all that the plan has the addresses of
        self._point_at(items=self.items)

    @property
    def plan(self) -> Any:
        return self.plans[0]

    @property
    def bodies(self) -> Table:
        return self.items[: self.plan["bodies"]]

    def saved(self) -> dict[str, Any]:
        """All but pymunk's space, whose memory of the contacts cannot be copied."""
        reports = self.reports[: self.plan["report_count"]]
        tables = {
            "plans": self.plans,
            "items": self.bodies,
            "links": self.links,
            "reports": reports,
        }
        return {name: _copy(table) for name, table in tables.items()} | {"shown": self.shown}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "Scene":
        """It needs `follow` before it can go on."""
        scene = cls(0.0, 0.0)
        for name, value in saved.items():
            setattr(scene, name, _copy(value) if isinstance(value, np.ndarray) else value)
        scene._point_at(items=scene.items)
        return scene

    def show(self, time: float, position: Floats, velocity: Floats, spin: Floats) -> None:
        self.shown = time
        loop.show(self.address, time, position, velocity, spin)

    def follow(
        self,
        world: World,
        forces: StepForces,
        solids: Solids | None,
        joints: Mapping[int, Joint],
        drains: Sequence[Drain],
        edited: bool,
    ) -> None:
        """Go on from the columns. Unless they may have been `edited`, the open paths are kept."""
        plan, bodies, fluid, now = self.plan, world.bodies, forces.fluid, self.shown
        still = solids.fixtures if solids else fixtures()
        items, corners = item_table(bodies, fluid, solids, still, drains)
        links = linkage.link_table(joints, bodies, items)
        joined = linkage.joined_table(joints, links, items)
        own = items[: len(bodies)]
        if not (tangible := own["passes"] != EVERYTHING).all():
            free_sensors(own)
        step = _choose_step(own, links, items, forces, world.rules.step)
        linkage.soften(links, items, step)
        plan["stiffness"] = linkage.stiffness(links, items) if len(links) else 0.0

        start_bodies(own, now, fluid, forces.gravity)
        rolling = solids.rolling_resistance if solids else 0.0
        self._follow_bodies(bodies, own, solids, rolling > 0)
        assert self.space
        items["body"][len(bodies)] = self.space.ground
        started = (own["travel"] == inf) & (own["since"] == now) & (own["state"] != FIXED)
        lift_out_of_ground(own, np.flatnonzero(started & tangible), still)
        new_joints = self._follow_joints(joints, links)

        numbers = forces.gravity, fluid.density, fluid.surface, *fluid.wind, rolling
        laws = numbers, bool(forces.others), [(*drain.position, drain.radius) for drain in drains]
        if laws != self._laws:
            _note_awake(own, own["state"] == ASLEEP, now, step)
        self._laws = laws
        for name, number in zip(_LAWS, numbers, strict=True):
            plan[name] = number
        plan["solid"], plan["sleepy"], plan["step"] = bool(solids), not forces.others, step
        plan["bodies"], plan["item_count"], plan["link_count"] = len(own), len(items), len(links)
        plan["woken"], plan["calm"], plan["draining"] = True, False, bool(drains)
        plan["sensors"] = np.count_nonzero(~tangible & (own["state"] == FREE))
        if not forces.others:
            plan["window"] = inf
            own["push_x"] = own["push_y"] = own["kick_x"] = own["kick_y"] = 0
        if edited:
            # Leapfrog starts with half a kick, so a new polygon or joint needs a solve at once.
            starts = new_joints or (started & (own["state"] == HELD) & (own["kicked"] == now)).any()
            plan["now"], plan["end"] = now, now if starts else max(min(plan["end"], step), now)
            plan["phase"], plan["window"] = layout.FORCES, step if forces.others else inf
            plan["per_cell"] = 1 / _cell_width(own if tangible.all() else own[tangible], step)
        elif plan["phase"] == layout.RUN:
            plan["phase"] = layout.PREDICT
        self.items, self.links = items, links
        self._allocate(items=items, links=links, corners=corners, joined=joined)
        smallest = own["size"].min(initial=1e9)
        self.space.follow(self.address, forces.gravity, step, SLOP * float(smallest))
        loop.adopt(self.address)

    def _follow_bodies(
        self, bodies: Bodies, new: Table, solids: Solids | None, brakes: bool
    ) -> None:
        """Carry over what is known of each body, and remove and add pymunk's."""
        old, now = self.bodies, self.shown
        shown = [np.empty((len(old), 2)) for _ in range(3)]
        loop.show(self.address, now, *shown)
        _, old_rows, rows = np.intersect1d(old["serial"], new["serial"], True, True)
        before, state = np.hstack(shown)[old_rows], column_state(bodies)[rows]
        old_kept, new_kept = (as_bytes(t)[k].view(ITEM) for t, k in ((old, old_rows), (new, rows)))
        shapes = {bodies.serial.item(row): shape for row, shape in bodies.objects(Shape).items()}
        reshaped = [s for s in shapes.keys() & self._shapes.keys() if shapes[s] != self._shapes[s]]
        rebuilt = differ(old_kept, new_kept, BUILD) | np.isin(old_kept["serial"], reshaped)
        rebuilt |= (old_kept["state"] == FIXED) & (before != state).any(1)
        kept = np.flatnonzero(~rebuilt)
        old_kept = as_bytes(old_kept)[kept].view(ITEM)
        asleep = old_kept["state"] == ASLEEP
        edited = carry_over(new, rows[kept], old_kept, before[kept], state[kept], now)

        gone = np.delete(old["serial"], old_rows[kept]).tolist()
        space, still = self.space, solids.fixtures if solids else None
        if not space or (space.fixtures, space.has_brakes) != (still, brakes):
            space = None
        if space and len(gone) <= max(MANY, len(kept)):
            for key in [key for key, ends in space.ends.items() if not ends.isdisjoint(gone)]:
                space.remove_joint(key)
            for serial in gone:
                space.remove_body(serial)
            for serial in old_kept["serial"][edited & asleep].tolist():
                space.wake(serial)
        else:
            self.space = space = Space(still, brakes)
            new["body"] = new["shape"] = new["brake"] = new["supported"] = 0
            new["listed"], new["moved"], self._laws, self.plan["hard"] = False, True, None, True
            self.plan["contact_count"] = 0
        self._shapes = shapes
        _add_bodies(space, new, shapes)

    def _follow_joints(self, joints: Mapping[int, Joint], links: Table) -> bool:
        """Remove and add pymunk's joints. Returns whether any is new."""
        assert self.space
        space, keys = self.space, links["key"].tolist()
        wanted = {key: (type(joints[key]), *vars(joints[key]).values()) for key in keys}
        for key in [key for key in space.joints if wanted.get(key) != self._joints[key]]:
            space.remove_joint(key)
        kicked = dict(zip(self.links["key"].tolist(), self.links["kicked"].tolist(), strict=True))
        for key in keys:
            if key not in space.joints:
                space.add_joint(key, joints[key])
        if keys:
            links["constraint"], links["motor"] = np.array([space.handles[key] for key in keys]).T
            links["kicked"] = [kicked.get(key, self.shown) for key in keys]
        self._joints = wanted
        return not kicked.keys() >= wanted.keys()

    def _allocate(self, **given: Table) -> None:
        """Make the working tables, and tell the plan where all the tables are."""
        plan, count = self.plan, len(self.items)
        cells, leaves = (1 << size.bit_length() for size in (2 * count, int(plan["bodies"])))
        pieces = count + int(self.bodies["edges"].sum())
        plan["cell_mask"], plan["leaves"] = cells - 1, leaves
        plan["contact_room"] = 8 * pieces + 256
        plan["contact_count"] = min(plan["contact_count"], plan["contact_room"])
        waiting = self.reports[: plan["report_count"]]
        plan["report_room"] = 8 * count + 1024 + len(waiting)
        self.reports = np.empty(plan["report_room"], layout.REPORT)
        self.reports[: len(waiting)] = waiting
        nodes = np.zeros(2 * leaves, layout.NODE)
        nodes["time"] = inf
        self._point_at(
            **given,
            reports=self.reports,
            nodes=nodes,
            boxes=np.zeros(count, layout.BOX),
            entries=np.empty((MAX_CELLS + SPARE_ENTRIES) * (count + 1), layout.ENTRY),
            cells=np.empty(cells + 1, np.int64),
            found=np.empty(count + 1, np.int64),
            contacts=np.empty(plan["contact_room"], layout.CONTACT),
            islands=np.empty(count, layout.ISLAND),
        )

    def _point_at(self, **tables: Table) -> None:
        plan = self.plan
        for name, table in tables.items():
            plan[name] = table.ctypes.data
        plan["space"] = self.space.address if self.space else 0
        self._tables = tables | {"buffer": chipmunk.connect(plan)}
        self.address: int = self.plans.ctypes.data


def _copy(table: Table) -> Table:
    return as_bytes(table).copy().view(table.dtype)


def _note_awake(bodies: Table, which: Any, now: float, step: float) -> None:
    """pymunk wakes them when it is given their forces."""
    for name, value in (("state", HELD), ("since", now), ("kicked", step / 2), ("travel", inf)):
        bodies[name][which] = value


def _add_bodies(space: Space, bodies: Table, shapes: dict[int, Shape]) -> None:
    missing = bodies["body"] == 0
    placed = (bodies["kind"] != BALL) | (bodies["state"] == FIXED)
    for row in np.flatnonzero(missing & placed).tolist():
        own = bodies[row]
        own["body"], own["listed"] = space.add_placed(own, shapes.get(own["serial"])), True
    if len(rows := np.flatnonzero(missing & ~placed)):
        serials, masses, radii = (bodies[name][rows] for name in ("serial", "mass", "pad"))
        moments, solid = 1 / bodies["inverse_moment"][rows], bodies["passes"][rows] != EVERYTHING
        columns = serials, masses, moments, radii, solid
        made = [space.add_ball(*ball) for ball in zip(*(c.tolist() for c in columns), strict=True)]
        bodies["body"][rows], bodies["shape"][rows], bodies["brake"][rows] = np.array(made).T


def _choose_step(
    bodies: Table, links: Table, items: Table, forces: StepForces, longest: float | None
) -> float:
    """It changes only by halves, so that an edit seldom changes it."""
    smallest = bodies["size"][bodies["state"] != FIXED].min(initial=inf)
    wanted = sqrt(SAG * smallest) / sqrt(abs(forces.gravity)) if forces.gravity else inf
    if len(links):
        wanted = min(wanted, linkage.longest_step(links, items, forces.gravity))
    halvings = sum(wanted < LONGEST_STEP / 2**k for k in range(MAX_HALVINGS))
    return min(LONGEST_STEP / 2**halvings, longest or inf, forces.longest_step)


def _cell_width(bodies: Table, step: float) -> float:
    """Two typical diameters, or in a thin gas as much as a ball flies in two steps."""
    if not len(bodies):
        return 1.0
    values = np.sort(
        [bodies["x"], bodies["y"], bodies["reach"], abs(bodies["vx"]) + abs(bodies["vy"])]
    )
    (x0, y0, _, _), (x1, y1, reach, speed) = values[:, [len(bodies) // 4, 3 * len(bodies) // 4]].T
    spacing = 2 * max(x1 - x0, y1 - y0) / sqrt(len(bodies)) or inf
    return float(max(4 * reach, min(spacing, 2 * speed * step)))
