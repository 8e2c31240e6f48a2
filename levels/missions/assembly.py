"""Turns the placements of a kit's parts into bodies and joints, or says why one cannot go there."""

from __future__ import annotations

import cmath
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...components import Bodies, Hinge, Pinned
from ...components.axes import as_complex, as_pairs
from ...components.overlaps import depths, overlap
from ...components.placed import corners_of, place_of, shape_of
from ..building.assembling import Assembler
from ..building.checks import body_mistakes
from ..building.placing import place_bodies
from ..errors import LevelError, Mistake, describe_value, key_error, under_key
from ..model.body import Body
from ..model.keys import Scope
from ..model.parts import JointEntry
from ..model.settings import Settings
from .kit import Kit, KitBall, KitHinge, KitLink, KitMotor, KitPart, KitSolid, Placement
from .situation import Situation

_MAX_OVERLAP = 0.05
"""How deep a part may sink into another thing, as a share of its half width."""
_MAX_LIFTS = 4
"""How often a loose part is raised, to get it out of what it stands on."""


def names_of(kit: Kit, layout: Sequence[Placement]) -> list[str]:
    """The name of the body or joint that each placement makes: Ramp 1, Ramp 2 and so on."""
    used, names = Counter[str](), []
    for title in (kit.part(placement.part).title for placement in layout):
        used[title] += 1
        names.append(f"{title} {used[title]}")
    return names


def footprint(part: KitSolid, placement: Placement) -> tuple[np.ndarray, float]:
    """A solid's corners as x + iy, and how far it reaches beyond them. A ball has one corner."""
    center = placement.points[0]
    if isinstance(part, KitBall):
        return np.array([center]), part.radius
    assert part.outline
    return center + as_complex(part.outline.points) * cmath.rect(1, placement.angle), 0.0


def loose_at(bodies: Bodies, point: complex) -> list[int]:
    """The rows of the loose bodies on a point, the smallest first."""
    near = (abs(as_complex(bodies.position) - point) <= bodies.radius) & ~bodies.has(Pinned)
    spot = as_pairs(np.array([point]))
    rows = [
        row
        for row in np.flatnonzero(near).tolist()
        if not shape_of(bodies, row) or depths(corners_of(bodies, row), spot)[0] >= 0
    ]
    return sorted(rows, key=bodies.radius.item)


class Assembly:
    """Adds a kit's parts to a table of bodies. Give it a copy, since it may stop half-way."""

    def __init__(self, level: Settings, bodies: Bodies) -> None:
        self.level, self.bodies, self.rules = level, bodies, level.rules()
        self.kit: Kit = level.kit
        self.now = Situation(bodies, self.rules, level.time)

    def remove(self, layout: Sequence[Placement]) -> None:
        """Take out what these placements made."""
        bodies, names = self.bodies, names_of(self.kit, layout)
        for key in [key for key, part in bodies.parts.items() if part.name in names]:
            bodies.remove_part(key)
        bodies.remove(np.array([x for x in map(bodies.named, names) if x is not None], np.intp))

    def add(self, layout: Sequence[Placement]) -> tuple[Placement, ...]:
        """Add the solids, and then the joints. Returns the placements as they came to stand.

        Raises LevelError. The place of its mistake starts with the index of the placement.
        """
        parts = []
        for index, placement in enumerate(layout):
            with under_key(index):
                parts.append(part := self.kit.part(placement.part))
                _check_keys(part, placement)
                if parts.count(part) > part.count:
                    raise LevelError(f"no {part.title} is left; the kit has {part.count}")
        names, placed = names_of(self.kit, layout), list(layout)
        for index in sorted(range(len(parts)), key=lambda k: not isinstance(parts[k], KitSolid)):
            with under_key(index):
                if isinstance(part := parts[index], KitSolid):
                    placed[index] = self._add_solid(part, layout[index], names[index])
                elif isinstance(part, KitLink):
                    placed[index] = self._add_link(part, layout[index], names[index])
                else:
                    placed[index] = self._add_hinge(part, layout[index], names[index])
        return tuple(placed)

    def _add_solid(self, part: KitSolid, placement: Placement, name: str) -> Placement:
        keys, (corners, radius) = part.body_keys(), footprint(part, placement)
        slack = _MAX_OVERLAP * (part.outline.half_width if part.outline else radius)
        depth, what = self._deepest(corners, radius)
        lift, most = 0.0, 0.0 if keys["pinned"] else np.ptp(np.imag(corners)) / 2 + radius
        for _ in range(_MAX_LIFTS):  # nobody can stand a domino on the floor to the pixel
            if depth > slack and lift + depth <= most:
                lift += depth
                depth, _ = self._deepest(corners + 1j * lift, radius)
        if depth > slack:
            raise LevelError(f"{what} is in the way")
        area = self.kit.zone_of(part).at(self.now)
        if max(map(area.outside, (corners + 1j * lift).tolist())) + radius > slack:
            raise LevelError(f"all of the {part.title} must lie inside the blue zone")
        placement = placement.at(placement.points[0] + 1j * lift)
        pose = {"position": placement.position, "angle": placement.angle}
        entry = Body.read({"name": name, "trail": 0, **pose, **keys}, Scope("earth"))
        new, mistakes = place_bodies(self.level, [entry], self.bodies)
        if mistakes := mistakes or body_mistakes(self.level, new, self.bodies, started=True):
            raise LevelError(mistakes[0].message)
        self.bodies.extend(new)
        return placement

    def _deepest(self, corners: np.ndarray, radius: float) -> tuple[float, str]:
        """How far a solid reaches into whatever it overlaps most, and what that is."""
        return max(self._overlaps(corners, radius), default=(0.0, ""))

    def _overlaps(self, corners: np.ndarray, radius: float) -> Iterator[tuple[float, str]]:
        rules, bodies, outline = self.rules, self.bodies, as_pairs(corners)
        low, high = outline.min(0) - radius, outline.max(0) + radius
        if rules.floor or rules.borders:
            yield -low[1], "the floor"
        if rules.borders:
            width, height = rules.borders
            yield max(-low[0] - width / 2, high[0] - width / 2, high[1] - height), "a wall"
        others = [(np.array([x.start, x.end]), x.radius, "an obstacle") for x in rules.obstacles]
        others += [(np.array(piece), 0.0, "the ground") for piece in rules.ground]
        gaps = np.maximum(low - bodies.position, bodies.position - high).max(1)
        for row in np.flatnonzero(gaps < bodies.radius).tolist():
            padding = 0.0 if shape_of(bodies, row) else bodies.radius.item(row)
            others.append((corners_of(bodies, row), padding, bodies.label(row)))
        for other, padding, name in others:
            if np.maximum(low - other.max(0), other.min(0) - high).max() < padding:
                yield overlap(outline, other) + radius + padding, name

    def _add_link(self, part: KitLink, placement: Placement, name: str) -> Placement:
        rows = [next(iter(loose_at(self.bodies, point)), None) for point in placement.points]
        if rows[0] == rows[1]:
            remedy = "one end must be on a loose body" if rows[0] is None else "join two things"
            raise LevelError(f"the {part.title} would hold nothing; {remedy}")
        points = list(map(self._grip, rows, placement.points))
        for row, point in zip(rows, points, strict=True):
            if row is None:
                self._check_inside(part, point, f"the fixed end of the {part.title}")
        if part.longest and abs(points[1] - points[0]) > part.longest:
            longest = self.now.say(part.longest, "length")
            raise LevelError(f"the {part.title} reaches only {longest}")
        first, second = map(_end, rows, points)
        keys = {"name": name, "from": first, "to": second, **part.joint_keys()}
        self._add_joint(part.kind, keys)
        return placement.at(*points)

    def _add_hinge(self, part: KitPart, placement: Placement, name: str) -> Placement:
        assert isinstance(part, KitHinge)
        point = placement.points[0]
        if not (rows := loose_at(self.bodies, point)):
            raise LevelError(f"the {part.title} must go on a loose body")
        driven, base, point = rows[0], next(iter(rows[1:]), None), self._grip(rows[0], point)
        if isinstance(part, KitMotor) and (axles := self._axles(driven)):
            point, base = min(axles, key=lambda axle: abs(axle[0] - placement.points[0]))
        self._check_inside(part, point, f"the {part.title}")
        ends = {"from": _end(base, point), "to": _end(driven, point)}
        self._add_joint("hinge", {"name": name, **ends, **part.joint_keys()})
        return placement.at(point)

    def _add_joint(self, kind: str, keys: dict[str, Any]) -> None:
        try:
            Assembler(self.level, self.bodies).add(JointEntry.read({kind: keys}, Scope("earth")))
        except LevelError as error:
            raise LevelError(error.mistakes[0].message) from None

    def _axles(self, row: int) -> list[tuple[complex, int | None]]:
        """The spot of each hinge on a body, and the row of its other body; None for the ground."""
        bodies, serial = self.bodies, self.bodies.serial.item(row)
        return [
            (complex(*place_of(bodies, own)), bodies.find(other.body))
            for hinge in bodies.parts.values()
            if isinstance(hinge, Hinge)
            for own, other in ((hinge.first, hinge.second), (hinge.second, hinge.first))
            if own.body == serial
        ]

    def _grip(self, row: int | None, point: complex) -> complex:
        """A joint holds a ball by its centre, and anything else where it is put."""
        return point if row is None or shape_of(self.bodies, row) else self.now.place(row)

    def _check_inside(self, part: KitPart, point: complex, what: str) -> None:
        if self.kit.zone_of(part).at(self.now).outside(point) > 0:
            raise LevelError(f"{what} must lie inside the blue zone")


def _end(row: int | None, point: complex) -> dict[str, Any]:
    return {"index": None if row is None else row + 1, "at": (point.real, point.imag)}


def _check_keys(part: KitPart, placement: Placement) -> None:
    if isinstance(part, KitLink) and placement.to is None:
        raise key_error("to", f"is missing; a {part.kind} has two ends")
    if placement.to and not isinstance(part, KitLink):
        raise key_error("to", f"a {part.kind} has no second end; leave this out")
    if placement.angle and not (isinstance(part, KitSolid) and part.arm):
        raise key_error("angle", f"the {part.title} cannot be turned; leave this out")


def kit_mistakes(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """Names that the kit needs for itself, and placements that the player could not make."""
    steps = [(index, x.place) for index, x in enumerate(level.solution) if x.place]
    standing = level.progress.parts if level.progress else ()
    if (kit := level.kit) is None:
        places = [("solution", index, "place") for index, _ in steps]
        for place in places + [("progress", "parts")] * bool(standing):
            yield Mistake("there is no `kit`; add one", place)
        return
    try:
        own = names_of(kit, standing)
    except LevelError as error:
        yield Mistake(error.mistakes[0].message, ("progress", "parts"))
        return
    joints = {part.name for part in bodies.parts.values()}
    for index, part in enumerate(kit.stock):
        for name in (f"{part.title} {number + 1}" for number in range(part.count)):
            if name not in own and (name in joints or bodies.named(name) is not None):
                taken = f"the level has a {describe_value(name)} already; give another `name`"
                yield Mistake(taken, ("kit", "parts", index, part.kind))
                return
    if steps and not (level.progress and level.progress.running):
        assembly = Assembly(level, bodies.copy())
        try:
            assembly.remove(standing)
            assembly.add([placement for _, placement in steps])
        except LevelError as error:
            for each in error.mistakes:
                step = steps[int(each.place[0])][0]
                yield Mistake(each.message, ("solution", step, "place", *each.place[1:2]))
