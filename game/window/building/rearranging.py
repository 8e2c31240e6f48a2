"""Moving, turning and resizing things, with the joints that follow them. Points are x + iy."""

import cmath
import copy
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ....components import (
    GROUND,
    Anchor,
    BlackHole,
    Bodies,
    Drain,
    Emitter,
    Hinge,
    Joint,
    Part,
    Pinned,
    Rod,
    Rope,
    Rules,
    Shape,
    Spin,
    Spring,
    Weld,
)
from ....components.axes import as_complex, as_pairs
from ....components.placed import turn_headings
from ....levels.model.scenery import Fixture
from ....levels.model.shapes import Ground
from ...simulation import Simulation
from ..editing.outlines import Outlines, body_lines, outlet_lines
from ..editing.things import Things
from ..tools.room import way_inside
from .pieces import DIGITS, Pieces, ground, obstacle, pair

Pose = tuple[complex, float]


@dataclass(frozen=True)
class Transform:
    """A stretch and then a turn, both about one point, and then a shift."""

    shift: complex = 0j
    about: complex = 0j
    turn: float = 0.0
    stretch: tuple[float, float] = (1.0, 1.0)
    """The two factors may differ only for one piece of ground, or one shape along its own axes."""
    axes: float = 0.0
    """The angle of the first axis of the stretch."""
    rise: float = 0.0
    """The shift along z."""

    def __call__(self, points: Any) -> Any:
        if not (self.turn or self.resizes):  # which keeps every digit
            return points + self.shift
        arms = points - self.about
        if self.resizes:
            own = arms * cmath.rect(1, -self.axes)
            own = own.real * self.stretch[0] + 1j * own.imag * self.stretch[1]
            arms = own * cmath.rect(1, self.axes)
        return self.about + self.shift + arms * cmath.rect(1, self.turn)

    @cached_property
    def resizes(self) -> bool:
        return self.stretch != (1, 1)

    @property
    def factor(self) -> float:
        """What a radius or a thickness grows by."""
        return (self.stretch[0] * self.stretch[1]) ** 0.5


class Rearrangement:
    """Some things as they are now, from which each moment of a drag is worked out afresh.

    A body carries those that are hinged or welded to it, as a car does its wheels. A hinge goes
    with its second body. The fixed end of a link stays, unless that link is among the things.
    """

    def __init__(self, rules: Rules, pieces: Pieces, chosen: Things, scene: Bodies) -> None:
        """`pieces` are all that changes. `scene` has every body that their joints hold."""
        self.pieces, self.things = pieces, pieces.things
        self._rules, self._chosen, self._moving = rules, chosen, self.things.bodies
        self._poses = _poses(scene) if pieces.parts else {}

    @classmethod
    def of(cls, sim: Simulation, things: Things) -> Self:
        bodies = sim.bodies
        moving = with_carried(bodies, things.bodies)
        held = {key for key, part in bodies.parts.items() if not moving.isdisjoint(part.serials)}
        pieces = Pieces.of(sim, replace(things, bodies=moving, parts=things.parts | held))
        return cls(sim.world.rules, pieces, things, bodies)

    def pieces_after(self, transform: Transform) -> Pieces:
        """It is shifted further if a body would be in the floor or a wall."""
        old, bodies = self.pieces, self._bodies_after(transform)
        outlets = {
            k: _outlet_after(x, transform) for k, x in old.parts.items() if not isinstance(x, Joint)
        }
        lines = body_lines(bodies)
        lines = lines[~np.isin(lines["key"], bodies.serial[bodies.has(Pinned)])]
        emitters = outlet_lines({key: x for key, x in outlets.items() if isinstance(x, Emitter)})
        if len(lines := np.concatenate([lines, emitters])):
            way = way_inside(self._rules, *Outlines(lines).bounds())
            transform = replace(transform, shift=transform.shift + way)
            bodies = self._bodies_after(transform) if abs(way) > 10**-DIGITS else bodies
        poses = self._poses | _poses(bodies) if self._poses else {}
        return Pieces(
            bodies,
            {key: self._part_after(key, part, transform, poses) for key, part in old.parts.items()},
            {index: _obstacle_after(entry, transform) for index, entry in old.obstacles.items()},
            {index: _ground_after(piece, transform) for index, piece in old.ground.items()},
        )

    def _bodies_after(self, transform: Transform) -> Bodies:
        bodies, solid = self.pieces.bodies.copy(), self._rules.environment.solid_bodies
        places = as_pairs(transform(as_complex(bodies.position[:, :2])))
        bodies.position[:, :2] = places.round(DIGITS) + 0 if solid else places
        if transform.rise:
            bodies.position[:, 2] += transform.rise
        if transform.turn:
            turned = as_complex(bodies.velocity[:, :2]) * cmath.rect(1, transform.turn)
            bodies.velocity[:, :2] = as_pairs(turned)
            turn_headings(bodies, transform.turn, every=solid)  # a joint may hold any ball
        if transform.resizes:  # each keeps its density
            chosen = np.isin(bodies.serial, list(self._chosen.bodies))
            for row, shape in bodies.objects(Shape).items():
                if chosen[row]:
                    corners = (shape.points * transform.stretch).tolist()
                    new = replace(shape, corners=tuple(map(tuple, corners)))
                    if shape.depth and transform.stretch[0] == transform.stretch[1]:
                        new = replace(new, depth=shape.depth * transform.factor)
                    bodies.extras[bodies.serial.item(row)][Shape], chosen[row] = new, False
                    bodies.mass[row] *= new.volume / shape.volume
                    bodies.radius[row] = new.radius
            bodies.radius[chosen] *= transform.factor
            bodies.mass[chosen] *= transform.factor ** np.where(bodies.has(BlackHole)[chosen], 1, 3)
        return bodies

    def _part_after(
        self, key: int, part: Part, transform: Transform, poses: dict[int, Pose]
    ) -> Part:
        if not isinstance(part, Joint):
            return _outlet_after(part, transform)
        moves = part.first.body in self._moving, part.second.body in self._moving
        if all(moves) and not transform.resizes:
            return part
        joint, chosen = copy.copy(part), key in self._chosen.parts
        if chosen and moves[1] and part.first.body == GROUND and not transform.resizes:
            # It goes along as a whole, so only its end on the ground changes.
            joint.first = Anchor(GROUND, pair(transform(complex(*part.first.at))))
        else:
            self._refit(joint, chosen, transform, poses)
        twist = transform.turn * (moves[1] - moves[0])
        if isinstance(joint, Weld):
            joint.angle += twist
        elif isinstance(joint, Hinge) and joint.limits:
            joint.limits = joint.limits[0] + twist, joint.limits[1] + twist
        return joint

    def _refit(
        self, joint: Joint, chosen: bool, transform: Transform, poses: dict[int, Pose]
    ) -> None:
        """Put the ends of a joint where they are after the move, and give a link its new length."""
        ends = joint.first, joint.second
        old = [_place(self._poses, end) for end in ends]
        new = [
            transform(place)
            if end.body in self._chosen.bodies or (chosen and end.body == GROUND)
            else _place(poses, end)
            for end, place in zip(ends, old, strict=True)
        ]
        if isinstance(joint, Hinge | Weld):
            moving = (k for k in (1, 0) if ends[k].body in self._moving)
            new = [next((new[k] for k in moving), transform(old[1]))] * 2
        elif isinstance(joint, Rod | Rope | Spring):
            joint.length = refitted(joint, abs(old[1] - old[0]), abs(new[1] - new[0]))
        joint.first, joint.second = _anchor(poses, ends[0], new[0]), _anchor(poses, ends[1], new[1])


def refitted(link: Rod | Rope | Spring, old_span: float, span: float) -> float:
    """The length of a link whose ends have moved. It keeps its share of slack or of stretch."""
    length = span if isinstance(link, Rod) or not old_span else link.length * span / old_span
    return link.length if abs(span - old_span) < 10**-DIGITS else round(length, 12)


def with_carried(bodies: Bodies, serials: frozenset[int]) -> frozenset[int]:
    """Some bodies, and all that hang on them as the second body of a hinge or a weld."""
    carried = defaultdict(list)
    for joint in bodies.parts.values():
        if isinstance(joint, Hinge | Weld) and joint.second.body != GROUND:
            carried[joint.first.body].append(joint.second.body)
    found, waiting = set(serials), list(serials & carried.keys())
    while waiting:
        waiting += (new := set(carried[waiting.pop()]) - found)
        found |= new
    return frozenset(found)


def _poses(bodies: Bodies) -> dict[int, Pose]:
    places, angles = as_complex(bodies.position).tolist(), bodies.column(Spin)[:, 0].tolist()
    poses = zip(bodies.serial.tolist(), zip(places, angles, strict=True), strict=True)
    return {GROUND: (0j, 0.0), **dict(poses)}


def _place(poses: dict[int, Pose], end: Anchor) -> complex:
    center, angle = poses[end.body]
    return center + complex(*end.at) * cmath.rect(1, angle)


def _anchor(poses: dict[int, Pose], end: Anchor, place: complex) -> Anchor:
    """The end, moved to a place. If it is there apart from rounding, it stays as it is."""
    if abs(place - _place(poses, end)) < 10**-DIGITS:
        return end
    center, angle = poses[end.body]
    return Anchor(end.body, pair((place - center) * cmath.rect(1, -angle)))


def _outlet_after(part: Part, transform: Transform) -> Part:
    assert isinstance(part, Emitter | Drain)
    position, factor = pair(transform(complex(*part.position))), transform.factor
    part = replace(part, position=position, radius=part.radius * factor)
    if isinstance(part, Emitter):
        part.mass *= factor**3
        part.velocity = pair(complex(*part.velocity) * cmath.rect(1, transform.turn))
    return part


def _obstacle_after(entry: Fixture, transform: Transform) -> Fixture:
    """A grid of pegs stays level."""
    if bar := entry.ramp:
        start, to = transform(complex(*bar.start)), transform(complex(*bar.to))
        keys: dict[str, Any] = {"start": pair(start), "to": pair(to)}
        keys |= {"thickness": bar.thickness * transform.factor} if transform.resizes else {}
        return entry.model_copy(update={"ramp": bar.model_copy(update=keys)})
    kind, pegs = next(iter(entry.given().items()))
    keys = pegs.given() | {"position": pair(transform(complex(*pegs.position)))}
    for name in ("radius", "spacing", "row_spacing") if transform.resizes else ():
        if size := getattr(pegs, name, None):
            keys[name] = size * transform.factor
    return obstacle(kind, **keys)


def _ground_after(piece: Ground, transform: Transform) -> Ground:
    if piece.profile and not transform.turn:
        smooth = {"smooth": True} if piece.smooth else {}
        return ground("profile", transform(as_complex(piece.profile)), **smooth)
    return ground("polygon", transform(as_complex(piece.polygon or piece.corners)))
