"""A solution as a hand would play it, at the level's own camera and warp."""

import cmath
import math
import re

from gravbox.game.missions.aim import FULL_PULL, aimed_angle, thrown
from gravbox.levels.missions import Action

PIXELS = 3  # the greatest error of a press or a release, along x and along y
SECONDS = 0.15  # of real time: the greatest error of each press and release
WINDOW = 1280  # pixels across


def by_hand(level, random):
    """The level's solution with errors drawn evenly within those bounds."""

    def slip():
        return complex(*random.uniform(-PIXELS, PIXELS, 2))

    def mistimed(time):
        return max(time + random.uniform(-SECONDS, SECONDS) * level.warp.start, 0)

    actions = []
    for action in level.solution:
        if action.place:
            pixel = level.camera.width / WINDOW
            points = [point + slip() * pixel for point in drag_for(level, action.place)]
            actions.append(action.model_copy(update={"place": _placed(level, action, points)}))
            continue
        changes = {"at": mistimed(action.at)}
        if action.thrust:
            changes["duration"] = mistimed(action.at + action.duration) - changes["at"]
        else:
            launcher = level.launcher
            pull = complex(*action.launch) / launcher.speed * FULL_PULL
            if abs(pull) > 0.999 * FULL_PULL:  # for full power, one drags well past the mark
                pull *= 1.1
            velocity = thrown(launcher, pull + slip())
            changes["launch"] = velocity.real, velocity.imag
            if launcher.zone.radius or launcher.zone.width:
                start = complex(*action.offset) + slip() * level.camera.width / WINDOW
                changes["offset"] = start.real, start.imag
        actions.append(action.model_copy(update=changes))
    return actions


def drag_for(level, placement):
    """Where the mouse goes down and comes up to place a part. A click has only one point."""
    center, arm = placement.points[0], getattr(level.kit.part(placement.part), "arm", 0)
    half = cmath.rect(arm, placement.angle)
    return [center - half, center + half] if arm else placement.points


def _placed(level, action, points):
    if not (arm := getattr(level.kit.part(action.place.part), "arm", 0)):
        return action.place.at(*points)
    angle = aimed_angle(points[1] - points[0])
    return action.place.at(points[0] + cmath.rect(arm, angle)).turned_to(angle)


def by_the_words(level, line):
    """The action that a line of a hint asks for, from its words alone."""
    warp = level.warp.start
    if burn := re.fullmatch(r"• Thrust (\w+) from stopwatch (\S+) to (\S+)\.", line):
        start, end = float(burn[2]) * warp, float(burn[3]) * warp
        return Action.model_construct(at=start, thrust=burn[1], duration=end - start)
    shot = re.fullmatch(r"• Launch with (\d+)% power at (\d+)°(?:, at stopwatch (\S+))?\.", line)
    velocity = cmath.rect(int(shot[1]) / 100 * level.launcher.speed, math.radians(int(shot[2])))
    at = float(shot[3] or 0) * warp
    return Action.model_construct(at=at, launch=(velocity.real, velocity.imag))
