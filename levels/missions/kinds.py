"""The goals about places, contacts and masses."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np

from ...components.outlines import distance
from ...components.placed import corners_of, shape_of
from ..model.keys import Scope, key
from ..model.values import BodyName, Duration, Kilograms, Speed
from .goal import Contact, Goal
from .situation import Situation
from .zone import Zone

TOUCHING_DISTANCE = 1.01
"""In Earth mode, balls touch if they are within this multiple of their radii added."""


class Enter(Goal):
    """Be in a zone. With `around` and `below`, it is a rendezvous."""

    zone: Zone = key(..., "The zone to be in.")
    below: Speed | None = key(None, "The greatest speed relative to the zone.")

    def met(self, now: Situation, row: int) -> bool:
        gap, speed = self._approach(now, row)
        return gap <= 0 and speed <= (self.below or inf)

    def describe(self, now: Situation) -> str:
        return "Reach the zone" + _speed_limit_words(now, self.below)

    def reading(self, now: Situation, row: int) -> str:
        gap, speed = self._approach(now, row)
        where = f"{now.say(gap, 'length')} to go" if gap > 0 else "Inside"
        return f"{where}, at {now.say(speed, 'speed')}" if self.below else where

    def settled_for(self, now: Situation, row: int) -> float:
        return self.zone.at(now).settled_for(now, row)

    def _approach(self, now: Situation, row: int) -> tuple[float, float]:
        area, place = self.zone.at(now), now.place(row)
        return area.outside(place), abs(now.motion(row) - area.flow(place))


class Hit(Goal):
    """Touch a body, at any speed."""

    target: BodyName | None = key(
        None, "Required in Space. Left out in Earth mode, anything that is fixed."
    )
    zone: Zone | None = key(None, "Where the contact must be.")

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        if "target" not in given and scope.environment and not scope.environment.has_ground:
            yield "target", "is missing; name a body"
        if "hold" in given:
            yield "hold", "a contact takes no time; leave this out"

    def met(self, now: Situation, row: int) -> bool:
        """Check for a resting contact, since a ball that lands very gently gives no event."""
        if not now.rules.environment.solid_bodies:
            return False
        gap, reach, speed = self._gap(now, row)
        contact = Contact(now.bodies.label(row), self.target, speed, now.place(row))
        return gap <= TOUCHING_DISTANCE * reach and self.touched(now, contact) is True

    def touched(self, now: Situation, contact: Contact) -> bool | str:
        return contact.other == self.target and self._within(now, contact)

    def describe(self, now: Situation) -> str:
        return f"Hit {self.target or 'the ground'}" + " in the zone" * bool(self.zone)

    def reading(self, now: Situation, row: int) -> str:
        gap, reach, _ = self._gap(now, row)
        away = self.zone.at(now).outside(now.place(row)) if self.zone else 0.0
        return f"{now.say(max(gap - reach, away, 0), 'length')} to go"

    def needs(self) -> list[str]:
        return [*filter(None, [self.target]), *super().needs()]

    def _within(self, now: Situation, contact: Contact) -> bool:
        return self.zone is None or self.zone.at(now).outside(contact.place) <= 0

    def _gap(self, now: Situation, row: int) -> tuple[float, float, float]:
        """The distance from the target, that distance at a touch, and the relative speed."""
        bodies, motion = now.bodies, now.motion(row)
        corners, rows = corners_of(bodies, row), [row]
        if self.target is None:
            gaps = [distance(corners, np.array(piece)) for piece in now.rules.ground]
            gap = min([*gaps, corners[:, 1].min().item() if now.rules.floor else inf])
        else:
            rows.append(other := now.row(self.target))
            motion -= now.motion(other)
            if now.rules.environment.solid_bodies:
                gap = distance(corners, corners_of(bodies, other))
            else:
                gap = abs(now.place(row) - now.place(other))
        # A ball is measured from its centre, and a shape from its outline. Count a shape's half
        # width on both sides of the comparison, to give a touch a tolerance that suits its size.
        shapes = [shape for each in rows if (shape := shape_of(bodies, each))]
        margin = sum(shape.half_width for shape in shapes)
        reach = sum(bodies.radius.item(each) for each in rows if not shape_of(bodies, each))
        return gap + margin, reach + margin, abs(motion)


class Land(Hit):
    """Touch a body gently. A harder touch, or one outside the zone, is a failure."""

    below: Speed = key(..., "The greatest speed of the contact.")

    def touched(self, now: Situation, contact: Contact) -> bool | str:
        if contact.other != self.target:
            return False
        if contact.speed > self.below:
            speed, most = now.say(contact.speed, "speed"), now.say(self.below, "speed")
            return f"{contact.body} came down at {speed}, and can take only {most}"
        return self._within(now, contact) or f"{contact.body} came down outside the zone"

    def describe(self, now: Situation) -> str:
        where = "in the zone" if self.zone else f"on {self.target or 'the ground'}"
        return f"Land {where}{_speed_limit_words(now, self.below)}"

    def reading(self, now: Situation, row: int) -> str:
        gap, reach, speed = self._gap(now, row)
        return f"{now.say(max(gap - reach, 0), 'length')} up, at {now.say(speed, 'speed')}"


class Avoid(Goal):
    """Never touch a body, or never be in a zone. If a level has no other kind of goal,
    it is won when its time is up.
    """

    target: BodyName | None = key(None, "What not to touch.")
    zone: Zone | None = key(None, "Where not to be.")

    forbids = True
    exclusive = (("target", "zone"),)
    alternatives = (("target",), ("zone",))

    @classmethod
    def check_keys(cls, given: dict[str, Any], scope: Scope) -> Iterator[tuple[str, str]]:
        yield from super().check_keys(given, scope)
        if "target" in given and "hold" in given and not scope.saved:
            yield "hold", "a contact takes no time; leave this out"

    def met(self, now: Situation, row: int) -> bool:
        return self.zone is not None and self.zone.at(now).outside(now.place(row)) <= 0

    def touched(self, now: Situation, contact: Contact) -> bool:
        return self.target is not None and contact.other == self.target

    def describe(self, now: Situation) -> str:
        who = f"Keep {self.body}" if self.body else "Stay"
        return f"{who} clear of {self.target or 'the red zone'}"

    def breach(self, name: str) -> str:
        return f"{name} hit {self.target}" if self.target else f"{name} entered the red zone"

    def settled_for(self, now: Situation, row: int) -> float:
        return self.zone.at(now).settled_for(now, row) if self.zone else inf

    def needs(self) -> list[str]:
        return [*filter(None, [self.target]), *super().needs()]


class Survive(Goal):
    """Go on existing. A launched body counts from its launch."""

    time: Duration = key(..., "For how long.")

    shorthand = "time"
    exclusive = (("time", "hold"),)

    @property
    def lasting(self) -> float:
        return self.time

    def met(self, now: Situation, row: int) -> bool:
        return True

    def describe(self, now: Situation) -> str:
        return f"Keep {self.body} whole" if self.body else "Survive"


class Grow(Goal):
    """Reach a mass, by absorbing lighter bodies."""

    mass: Kilograms = key(..., "The mass to reach.")

    shorthand = "mass"
    only = "space"

    def met(self, now: Situation, row: int) -> bool:
        return now.bodies.mass.item(row) >= self.mass

    def describe(self, now: Situation) -> str:
        return f"Grow to a mass of {now.say(self.mass, 'mass')}"

    def reading(self, now: Situation, row: int) -> str:
        return f"Mass {now.say(now.bodies.mass.item(row), 'mass')} of {now.say(self.mass, 'mass')}"


class Shrink(Goal):
    """Break a body, so that its largest piece has no more than a mass."""

    body: BodyName | None = key(..., "What is to be broken.")
    mass: Kilograms = key(..., "The most that may be left in one piece.")

    only = "space"

    def met(self, now: Situation, row: int) -> bool:
        return now.bodies.mass.item(row) <= self.mass

    def describe(self, now: Situation) -> str:
        return f"Break {self.body} up"

    def requirement(self, now: Situation) -> str:
        return f"Leave at most {now.say(self.mass, 'mass')}"

    def reading(self, now: Situation, row: int) -> str:
        return f"{now.say(now.bodies.mass.item(row), 'mass')} is left"


def _speed_limit_words(now: Situation, speed: float | None) -> str:
    return f" at under {now.say(speed, 'speed')}" if speed else ""
