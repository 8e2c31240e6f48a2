"""A solution as a hand would play it, at the level's own camera and warp."""

from gravbox.game.missions.aim import FULL_PULL, thrown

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
