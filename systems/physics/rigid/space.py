"""pymunk's space, and the bodies, shapes and constraints in it.

They are made with pymunk's C functions and not with its classes, because kernels add them to the
space and step it, behind the back of anything that the classes would remember.
"""

import weakref
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....components import Hinge, Joint, Obstacle, Rod, Rope, Shape, Spring, Weld
from ....components.layers import EVERYTHING
from .chipmunk import address_of, ffi, lib
from .contacts import admission
from .fixtures import Fixtures, Point
from .layout import FIXED, MARGIN, SKIN, Record
from .outlines import convex_pieces

PUSH_OUT = 0.2  # the share of an overlap that is undone in a step


class _Body(NamedTuple):
    body: Any
    shapes: list[Any]
    constraints: list[Any]


class Space:
    def __init__(self, fixtures: Fixtures | None, has_brakes: bool) -> None:
        """Without fixtures nothing is solid, so no body gets a shape. Brakes resist rolling."""
        self.fixtures, self.has_brakes = fixtures, has_brakes
        self.bodies: dict[int, _Body] = {}
        """By serial. The ground is 0, and -1 is what joints to the ground are fixed to."""
        self.joints: dict[int, list[Any]] = {}
        """The constraints of each, by the joint's key."""
        self.ends: dict[int, set[int]] = {}
        """The serials of each joint's bodies."""
        self.handles: dict[int, tuple[int, int]] = {}
        """For each joint, the addresses of the constraint that holds its ends and of its motor."""
        self._space = space = lib.cpSpaceNew()
        self.address = address_of(space)
        weakref.finalize(self, _free, space, self.bodies, self.joints).atexit = False
        lib.cpSpaceSetCollisionPersistence(space, 1)  # an older impulse would count for friction
        lib.cpSpaceSetSleepTimeThreshold(space, 1e300)  # `sleeping` says when
        self._handler = lib.cpSpaceAddCollisionHandler(space, 0, 0)
        self._handler.preSolveFunc = ffi.cast("cpCollisionPreSolveFunc", admission().address)
        for serial in (0, -1):
            self.bodies[serial] = _Body(lib.cpSpaceAddBody(space, lib.cpBodyNewStatic()), [], [])
        ground, shapes, _ = self.bodies[0]
        self.ground = address_of(ground)
        for line, neighbours in _with_neighbours(fixtures.segments if fixtures else []):
            if line.start == line.end:
                shapes.append(lib.cpCircleShapeNew(ground, line.radius, line.start))
            else:
                shapes.append(lib.cpSegmentShapeNew(ground, line.start, line.end, line.radius))
                lib.cpSegmentShapeSetNeighbors(shapes[-1], *neighbours)
            lib.cpSpaceAddShape(space, shapes[-1])

    def follow(self, plan_address: int, gravity: float, step: float, slop: float) -> None:
        self._handler.userData = ffi.cast("void *", plan_address)
        if lib.cpSpaceGetGravity(self._space).y != -gravity:  # to set it wakes every body
            lib.cpSpaceSetGravity(self._space, (0, -gravity))
        lib.cpSpaceSetCollisionSlop(self._space, slop)
        # pymunk wants the share that is left after a second, which must not round to 0.
        lib.cpSpaceSetCollisionBias(self._space, max((1 - PUSH_OUT) ** (1 / step), 1e-300))

    def add_ball(
        self, serial: int, mass: float, moment: float, radius: float, solid: bool
    ) -> tuple[int, ...]:
        """Returns the addresses of its body, shape and brake. A kernel adds them to the space."""
        body = lib.cpBodyNew(mass, moment)
        self.bodies[serial] = made = _Body(body, [], [])
        shape = brake = ffi.NULL
        if self.fixtures and solid:
            made.shapes.append(
                shape := lib.cpCircleShapeNew(body, (1 + SKIN + MARGIN) * radius, (0, 0))
            )
        if self.has_brakes:
            made.constraints.append(brake := lib.cpSimpleMotorNew(body, self.bodies[-1].body, 0))
            lib.cpConstraintSetMaxForce(brake, 0)
        return address_of(body), address_of(shape), address_of(brake)

    def add_placed(self, item: Record, shape: Shape | None) -> int:
        """Add a polygon or a pinned ball. Returns the address of its body."""
        if item["state"] == FIXED:
            body = lib.cpBodyNewStatic()
        else:
            body = lib.cpBodyNew(item["mass"], 1 / item["inverse_moment"])
        lib.cpBodySetPosition(body, (item["x"], item["y"]))
        lib.cpBodySetAngle(body, item["angle"])
        lib.cpSpaceAddBody(self._space, body)
        self.bodies[int(item["serial"])] = made = _Body(body, [], [])
        skin, unmoved = (SKIN + MARGIN) * item["size"], (1, 0, 0, 1, 0, 0)
        solid = self.fixtures and item["passes"] != EVERYTHING
        if solid and shape:
            for piece in convex_pieces(shape):
                made.shapes.append(lib.cpPolyShapeNew(body, len(piece), piece, unmoved, skin))
        elif solid:
            made.shapes.append(lib.cpCircleShapeNew(body, item["pad"] + skin, (0, 0)))
        for part in made.shapes:
            lib.cpSpaceAddShape(self._space, part)
        return address_of(body)

    def remove_body(self, serial: int) -> None:
        """Its joints must have been removed. Whatever touched it wakes."""
        body, shapes, constraints = self.bodies.pop(serial)
        if lib.cpBodyGetSpace(body):
            for constraint in constraints:
                lib.cpSpaceRemoveConstraint(self._space, constraint)
            for shape in shapes:
                lib.cpSpaceRemoveShape(self._space, shape)
            lib.cpSpaceRemoveBody(self._space, body)
        _free_body(_Body(body, shapes, constraints))

    def wake(self, serial: int) -> None:
        lib.cpBodyActivate(self.bodies[serial].body)

    def add_joint(self, key: int, joint: Joint) -> None:
        pair = [self.bodies[end.body or -1].body for end in (joint.first, joint.second)]
        ends = *pair, tuple(joint.first.at), tuple(joint.second.at)
        motor, others = ffi.NULL, []
        if isinstance(joint, Spring):
            main = lib.cpDampedSpringNew(*ends, joint.length, 0, 0)
        elif isinstance(joint, Rope) and joint.length:
            main = lib.cpSlideJointNew(*ends, 0, joint.length)
        elif isinstance(joint, Rod) and joint.length:
            main = lib.cpPinJointNew(*ends)
            lib.cpPinJointSetDist(main, joint.length)
        else:
            main = lib.cpPivotJointNew2(*ends)
        lib.cpConstraintSetErrorBias(main, 0)  # `links` limits the speed of this correction
        lib.cpConstraintSetCollideBodies(main, not isinstance(joint, Hinge | Weld))
        if isinstance(joint, Weld):
            others.append(lib.cpGearJointNew(*pair, joint.angle, 1))
        if isinstance(joint, Hinge) and joint.torque:
            others.append(motor := lib.cpSimpleMotorNew(*pair, -joint.spin))
            lib.cpConstraintSetMaxForce(motor, joint.torque)
        if isinstance(joint, Hinge) and joint.limits:
            others.append(lib.cpRotaryLimitJointNew(*pair, *joint.limits))
        self.joints[key] = [*others, main]
        for constraint in self.joints[key]:
            lib.cpSpaceAddConstraint(self._space, constraint)
        self.ends[key], self.handles[key] = (
            set(joint.serials),
            (address_of(main), address_of(motor)),
        )

    def remove_joint(self, key: int) -> None:
        del self.ends[key], self.handles[key]
        for constraint in self.joints.pop(key):
            lib.cpSpaceRemoveConstraint(self._space, constraint)
            lib.cpConstraintFree(constraint)


def _with_neighbours(lines: list[Obstacle]) -> Iterator[tuple[Obstacle, list[Point]]]:
    """Each line, with where the outline goes on from each of its ends; or else that end itself.

    pymunk then leaves a corner alone unless it sticks out.
    """
    far_ends: dict[tuple[Point, float], list[Point]] = defaultdict(list)
    for line in lines:
        far_ends[line.start, line.radius].append(line.end)
        far_ends[line.end, line.radius].append(line.start)
    for line in lines:
        ends = (line.start, line.end), (line.end, line.start)
        yield (
            line,
            [
                next((far for far in far_ends[own, line.radius] if far != other), own)
                for own, other in ends
            ],
        )


def _free(space: Any, bodies: dict[int, _Body], joints: dict[int, list[Any]]) -> None:
    lib.cpSpaceFree(space)  # first, since it still visits the bodies
    for constraints in joints.values():
        for constraint in constraints:
            lib.cpConstraintFree(constraint)
    for body in bodies.values():
        _free_body(body)


def _free_body(made: _Body) -> None:
    for constraint in made.constraints:
        lib.cpConstraintFree(constraint)
    for shape in made.shapes:
        lib.cpShapeFree(shape)
    lib.cpBodyFree(made.body)
