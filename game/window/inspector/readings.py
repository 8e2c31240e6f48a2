"""What the HUD says, as text."""

import math
from time import perf_counter

from ....components import LaunchPoint, Rules
from ....components.camera import CENTER_OF_MASS
from ....levels import format_quantity
from ....levels.units import Dimension
from ....systems.core import massless
from ....systems.physics.orbits import orbit_of, primary_of
from ..model.motion import without_noise
from ..model.scene import Attachment, Scene
from ..model.session import Session
from ..preview.path_preview import PathPreview
from .joints import joint_readings
from .throws import Throws

REFRESH = 0.1  # seconds; faster digits cannot be read
DRIFT_SHARE = 0.005  # of the time, the most that summing the energy may take
CRAWL = 0.05  # of the level's own warp; a scene that is slower than this looks frozen
CRAWL_TOLD = 2.0  # seconds of that, after which the player is told why
LARGE_DRIFT = 1e-3  # a greater relative error begins to show in an orbit


def add_readings(session: Session) -> None:
    """Keep the readings of the current scene up to date."""
    session.on_scene(Throws.of)
    session.after_frame.append(lambda elapsed: Readings.of(session.scene).update(elapsed))


class Readings(Attachment):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.general: dict[str, str] = {}
        self.pressing: set[str] = set()
        """The names of those general readings that call for a look now."""
        self.date = ""
        """The calendar, if the level has one."""
        self.subject = ""
        """The name of the selected or watched body, if there is one."""
        self.details: dict[str, str] = {}
        """The readings of that body."""
        self.joints: list[tuple[str, dict[str, str]]] = []
        """A title and the numbers of each joint on the selected body."""
        self.notes: list[str] = []
        self._drifts: dict[str, str] = {}
        self._large: set[str] = set()
        self._astray = False
        self._due = self._drift_due = self._crawled = 0.0
        self._shown: object = None
        self.update(0.0)

    def update(self, elapsed: float) -> None:
        self._due, self._drift_due = self._due - elapsed, self._drift_due - elapsed
        pace = self.scene.pace
        crawls = pace.achieved is not None and pace.achieved < CRAWL * min(pace.warp, pace.start)
        self._crawled = self._crawled + min(elapsed, REFRESH) if crawls else 0.0
        shown = self.scene.overlays.selected, self.scene.history.revision
        if self._due <= 0 or shown != self._shown:
            self._due, self._shown = REFRESH, shown
            self.refresh()

    def refresh(self) -> None:
        scene, sim = self.scene, self.scene.sim
        bodies, pace = sim.bodies, scene.pace
        self.general = {"Time": self.quantity(sim.time, "time"), "Warp": pace.text(pace.warp)}
        self.date = ", ".join(filter(None, date.in_words())) if (date := sim.date) else ""
        if pace.achieved is not None and not sim.halted:
            self.general["Achieved"] = pace.text(pace.achieved if pace.lagging else pace.warp)
        else:
            self.general["Achieved"] = "paused" if scene.paused else "–"
        self.general["Bodies"] = f"{len(bodies):,}".replace(",", " ")
        if sim.random:
            self.general["Seed"] = str(sim.level.seed)
        self.general |= self._drift_readings()
        behind = pace.lagging and not (scene.paused or sim.halted)
        self.pressing = self._large | ({"Achieved"} if behind else set())
        row = bodies.find(scene.camera.follow)
        if row is not None or scene.camera.follow == CENTER_OF_MASS:
            self.general["Following"] = "centre of mass" if row is None else bodies.label(row)
        self.notes = ["Forces are approximate"] if sim.approximate else []
        if behind and self._crawled > CRAWL_TOLD:
            advice = " Undo, or delete some bodies" * bool(scene.history.undos)
            self.notes.append(f"Time crawls: this is a lot to compute.{advice}")
        if self._astray and "Massless drift" in self.general:
            self.notes.append("The step is too long for the massless bodies; use a shorter one")
        if (forecast := PathPreview.of(scene).shown) and forecast.caveat:
            self.notes.append(forecast.caveat)
        row = bodies.find(scene.overlays.subject or 0)
        self.subject = "" if row is None else bodies.label(row)
        selected = row is not None and scene.overlays.selected
        self.joints = joint_readings(bodies, selected, self.quantity) if selected else []
        self.details = {} if row is None else self._details(row)

    def quantity(self, value: float, dimension: Dimension) -> str:
        """Four digits, with the trailing zeros that keep a running number from jumping."""
        number, *unit = format_quantity(value, dimension, self.scene.sim.level.si).split(" ")
        number, e, power = number.partition("e")
        digits = sum(map(str.isdigit, number.lstrip("-0.")))
        if digits and not (unit and unit[0].isdigit()) and digits < 4:
            number += "." * ("." not in number) + "0" * (4 - digits)
        return " ".join([number + e + power, *unit])

    def _details(self, row: int) -> dict[str, str]:
        bodies, rules = self.scene.sim.bodies, self.scene.sim.world.rules
        details = {}
        primary = primary_of(bodies, row) if rules.environment.has_orbits else None
        orbit = None if primary is None else orbit_of(bodies, rules, row, primary)
        if primary is None or orbit is None:
            if rules.environment.has_ground:
                details["Height"] = self.quantity(bodies.position[row, 1], "length")
            velocity = without_noise(self.scene.sim.world, bodies.velocity[row], bodies.radius[row])
            details["Speed"] = self.quantity(math.hypot(*velocity), "speed")
            return details | self._throw(row)
        details |= {
            "Around": bodies.label(primary),
            "Orbit": orbit.kind,
            "Eccentricity": f"{orbit.eccentricity:.4f}",
            "Energy": self.quantity(orbit.energy, "specific_energy"),
            "Ang. momentum": self.quantity(orbit.angular_momentum, "specific_angular_momentum"),
            "Distance": self.quantity(math.hypot(*orbit.position), "length"),
            "Speed": self.quantity(math.hypot(*orbit.velocity), "speed"),
        }
        if bodies.axes == 3 and not self.scene.overlays.selected:  # the inspector has a field
            details["Inclination"] = self.quantity(float(orbit.elements.inclination), "angle")
        closed = orbit.kind in ("circular", "elliptical")
        if closed:
            details["Period"] = self.quantity(orbit.period, "time")
        if self.scene.overlays.selected:
            details["Periapsis"] = self.quantity(orbit.periapsis, "length")
            details["Apoapsis"] = self.quantity(orbit.apoapsis, "length") if closed else "none"
        return details

    def _throw(self, row: int) -> dict[str, str]:
        scene, throws = self.scene, Throws.of(self.scene).system
        is_thrown = scene.sim.bodies.has(LaunchPoint)[row]  # by a slider
        if not (throws and scene.ready and (scene.overlays.selected or is_thrown)) or self.joints:
            return {}
        if (throw := throws.measure(row)) is None:
            return dict.fromkeys(("Range", "Peak height", "Flight time"), "–")
        return {
            "Range": self.quantity(throw.range, "length"),
            "Peak height": self.quantity(throw.peak, "length"),
            "Flight time": self.quantity(throw.duration, "time"),
        }

    def _drift_readings(self) -> dict[str, str]:
        """There are none unless the level chose a fixed step or a looser accuracy."""
        sim, rules = self.scene.sim, self.scene.sim.world.rules
        if not self.scene.ready or (rules.step is None and rules.accuracy <= Rules.accuracy):
            return {}
        if self._drift_due <= 0:
            began, self._drifts = perf_counter(), {}
            figure = None
            if (drift := sim.energy_drift()) is not None:
                self._drifts["Energy drift"] = format_quantity(abs(drift), "number", digits=2)
            if accuracy := massless.accuracy(sim.world):
                figure = accuracy.drift
                self._drifts["Massless drift"] = (
                    "not covered" if figure is None else format_quantity(figure, "number", digits=2)
                )
            drifts = {"Energy drift": drift, "Massless drift": figure}
            self._large = {name for name, x in drifts.items() if abs(x or 0) > LARGE_DRIFT}
            self._astray = bool(accuracy and accuracy.astray)
            self._drift_due = max(1.0, (perf_counter() - began) / DRIFT_SHARE)
        return self._drifts
