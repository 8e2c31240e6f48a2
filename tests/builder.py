"""Builds in a session that has no window. The view is 100 window units to the metre."""


class Builder:
    """A player's hand, which points at places in the world."""

    def __init__(self, session):
        self.session, self.scene, self.sim = session, session.scene, session.scene.sim

    def at(self, place):
        return tuple(self.scene.camera.to_screen(place).tolist())

    def use(self, tool, *places, button="left"):
        """One place is a click, and more are a drag. Returns what is said at the pointer."""
        gestures = self.session.gestures
        if self.session.tools.selected != tool:
            self.session.tools.select(tool)
        gestures.press(self.at(places[0]), button)
        for place in places[1:]:
            gestures.move(self.at(place))
            if len(places) < 9:
                self.session.frame(0)
        gestures.release(self.at(places[-1]), button)
        self.session.frame(0)
        return getattr(self.session.tools[tool], "remark", "")

    @property
    def parts(self):
        return list(self.sim.bodies.parts.values())

    def car(self):
        self.use("box", (-1, 0.3), (1, 0.7))
        for x in (-0.7, 0.7):
            self.use("ball", (x, 0.3), (x + 0.3, 0.3))
        self.use("hinge", (0.72, 0.27))
        self.use("motor", (-0.68, 0.33))


def builder(sit, **keys):
    camera = {"center": [0, 3], "width": 12.8}
    return Builder(sit(**{"mode": "earth", "fluid_density": 0, "camera": camera} | keys))
