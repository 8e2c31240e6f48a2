"""The marks on a ship's path, the planned burn with its handles, and the path that it gives."""

import numpy as np

from ....components.axes import as_pairs
from ....levels import format_quantity
from ....levels.units import Dimension
from ....systems.drawing.layer import FAR, Layer, Picture
from ....systems.drawing.theme import Rgba, Theme, faded
from ...burns import AXES
from ...course import Course, Mark
from ...forecast import jumps_at
from ..missions.ship_layer import MIN_SIZE
from ..model.scene import Scene
from ..preview.layer import drawable_part
from ..ui.widgets import Widgets
from .labels import Box, place_label
from .node_tool import ARM, NodeTool, handle_under, handles, is_on_node, on_screen, time_under
from .planner import Planner

LINE = 21.0  # window units, the height of a label
MAX_AVOIDED, MAX_AVOIDED_RADIUS = 6, 90.0  # bodies that labels keep clear of, and window units


def say(scene: Scene, value: float, dimension: Dimension, digits: int = 3) -> str:
    return format_quantity(value, dimension, scene.sim.level.si, digits=digits)


def axis_colors(theme: Theme) -> tuple[Rgba, ...]:
    """Of the prograde, the outward and the normal part of a burn."""
    return theme.barycenter, theme.warning, theme.text


def words_for(scene: Scene, mark: Mark, named: bool) -> list[str]:
    """The lines of a mark's label. With `named`, a height says what it is over."""
    wait = f"in {say(scene, mark.time - scene.sim.time, 'time', 2)}"
    height = say(scene, mark.height, "length")
    if mark.kind == "impact":
        return [f"Hits {mark.other} {wait}"]
    if mark.kind == "closest":
        return [
            f"Closest to {mark.other} {height}",
            f"{wait}, at {say(scene, mark.speed, 'speed')}",
        ]
    return [f"{mark.kind.capitalize()} {height}{f' over {mark.other}' * named}, {wait}"]


class FlightLayer(Layer):
    name = "flight"

    def __init__(self, ui: Widgets) -> None:
        """Labels keep clear of the cards that `ui` drew in the last frame."""
        self.session, self._ui = ui.session, ui
        self._taken: list[Box] = []
        """What a label must keep clear of."""

    def draw(self, picture: Picture) -> None:
        scene = self.session.scene
        planner, self._taken = Planner.of(scene), []
        if not (coast := planner.coast):
            return
        self._taken += [*_boxes_of_bodies(picture), *_boxes_of_cards(self._ui)]
        burn, course = planner.burn, planner.course
        course = course if burn and course and course.frame == coast.frame else None
        if course and course.ship in course.points:
            _draw_planned_path(picture, course)
        if burn and (node := on_screen(scene, planner, burn.time)) is not None:
            self._draw_node(picture, node)
        below_target = self._draw_target(picture, planner.target, course or coast)
        if course:
            self._draw_marks(picture, course, picture.theme.accent, np.inf)
        # Beyond the burn, the old path's marks lose their labels to those of the new one.
        self._draw_marks(
            picture, coast, picture.theme.text, burn.ignition if burn and course else np.inf
        )
        is_met = any(mark.kind in ("closest", "impact") for mark in (course or coast).marks)
        if below_target and (course or coast).target == planner.target and not is_met:
            self._label(
                picture, ["No approach on this path"], below_target, -1j, picture.theme.muted
            )
        self._draw_pointer(picture, planner)

    def _draw_target(self, picture: Picture, target: int | None, course: Course) -> complex | None:
        """Put ticks around it, unless the ship orbits it or it is out of sight. Gives its foot."""
        bodies = picture.world.bodies
        if (row := bodies.find(target or 0)) is None or bodies.label(row) == course.primary:
            return None
        at, reach = (
            picture.camera.to_screen(bodies.position[row]),
            float(picture.radius_of(row)) + 5,
        )
        if not (picture.within(at[None], 0)[0] and reach < FAR):
            return None
        ways = as_pairs(np.exp(0.5j * np.pi * (np.arange(4) + 0.5)))
        picture.canvas.bar(at + reach * ways, at + (reach + 6) * ways, 1, picture.theme.warning)
        self._taken.append(Box(complex(*at), (1 + 1j) * min(reach + 6, ARM)))
        return complex(*at) - 1j * reach

    def _draw_node(self, picture: Picture, node: complex) -> None:
        canvas, theme, grips = picture.canvas, picture.theme, handles(self.session.scene)
        for handle in grips:
            color, at = axis_colors(theme)[handle.axis], as_pairs(handle.place)
            canvas.bar(as_pairs(node + 9 * handle.way), at, 0.6, faded(color, 0.45))
            canvas.bar(at, at, 8, theme.panel)
            canvas.ring(at, 8, color, 1.6)
            arms = as_pairs([4, 4j] if handle.sign > 0 else [4])
            canvas.bar(at - arms, at + arms, 0.9, color)
        canvas.bar(as_pairs(node), as_pairs(node), 4, theme.accent)
        canvas.ring(as_pairs(node), 8, theme.accent, 2)
        self._taken.append(Box(node, (1 + 1j) * (ARM + 8 if grips else 10)))

    def _draw_marks(self, picture: Picture, course: Course, color: Rgba, until: float) -> None:
        """Those before the time `until` get labels."""
        canvas, theme, world = picture.canvas, picture.theme, picture.world

        def seen(place: object) -> np.ndarray:
            return picture.camera.to_screen(course.placed(np.asarray(place), world))

        self._taken += [Box(complex(*seen(mark.place)), 6 + 6j) for mark in course.marks]
        for mark in course.marks:
            at, labelled = seen(mark.place), mark.time < until
            if mark.time <= world.time or not picture.within(at[None], 0)[0]:
                continue
            paint = theme.danger if mark.kind == "impact" else color
            other = at - (1, -1) if mark.other_place is None else seen(mark.other_place)
            if mark.kind == "closest" and labelled and abs(other).max() < FAR:
                row = world.bodies.find(course.target or 0)
                radius = 0.0 if row is None else min(float(picture.radius_of(row)), FAR)
                canvas.bar(at, other, 0.6, faded(theme.warning, 0.6))
                canvas.ring(other, max(radius, 5), theme.warning, 1.5)
            canvas.bar(at, at, 5.5, theme.panel)
            canvas.bar(at, at, 4, faded(paint, 1.0 if labelled else 0.45))
            if labelled:
                lines = words_for(self.session.scene, mark, mark.other != course.primary)
                self._label(picture, lines, complex(*at), complex(*(at - other)), paint)

    def _draw_pointer(self, picture: Picture, planner: Planner) -> None:
        """Say what a press would do here."""
        scene, gestures = self.session.scene, self.session.gestures
        at, theme = gestures.pointer, picture.theme
        if at is None or gestures.drag or gestures.over_panel:
            return
        if not isinstance(gestures.tool_at(at), NodeTool):
            return
        if handle := handle_under(scene, at):
            words = f"Pull for {AXES[handle.axis][handle.sign < 0]}"
            self._label(picture, [words], handle.place, handle.way, axis_colors(theme)[handle.axis])
        elif is_on_node(scene, at):
            self._label(picture, ["Slide along the path"], complex(*at), 1 - 1j, theme.accent)
        elif (time := time_under(scene, at)) and (place := on_screen(scene, planner, time)):
            picture.canvas.ring(as_pairs(place), 8, theme.accent, 2)
            words = "Move the burn here" if planner.burn else "Click to plan a burn"
            self._label(picture, [words], place, 1 - 1j, theme.accent)

    def _label(
        self, picture: Picture, lines: list[str], at: complex, away: complex, color: Rgba
    ) -> None:
        """It lies beside a point, where it covers no body, mark, card or other label."""
        canvas = picture.canvas
        # Widths go in steps, so that a label does not shake as its digits change.
        widest = max(canvas.lettering.measure(line)[0] for line in lines)
        half = complex(8 * np.ceil(widest / 16) + 6, LINE / 2 * len(lines))
        self._taken.append(box := place_label(at, away, half, self._taken, picture.camera.size))
        x, y = box.middle.real, box.middle.imag
        low, high = as_pairs([box.middle - half, box.middle + half])
        nearest = np.clip(as_pairs(at), low, high)
        if abs(complex(*nearest) - at) > LINE:  # a line shows what a displaced label belongs to
            canvas.line([as_pairs(at), nearest], faded(color, 0.5), 1)
        for index, line in enumerate(lines):
            start = x - half.real + 6, y + half.imag - LINE * (index + 0.5)
            canvas.tag(line, start, color, picture.theme.panel)


def _boxes_of_bodies(picture: Picture) -> list[Box]:
    """Boxes round the largest bodies in view, but for one that is too large to step aside from."""
    places, radii = picture.places, picture.radii
    seen = np.flatnonzero(picture.within(places, radii) & (radii < MAX_AVOIDED_RADIUS))
    largest = seen[radii[seen].argsort()[-MAX_AVOIDED:]]
    reach = np.maximum(radii + 3, MIN_SIZE)  # a ship is drawn larger than it is
    return [Box(complex(*places[k]), (1 + 1j) * reach.item(k)) for k in largest.tolist()]


def _boxes_of_cards(ui: Widgets) -> list[Box]:
    """Those at the two top corners, and the toolbar. Each is centred on the window's edge."""
    (width, height), (left, right) = ui.size, ui.between
    return [
        Box(complex(0, height), complex(left, ui.tops["left"])),
        Box(complex(width, height), complex(width - right, ui.tops["right"])),
        Box(complex(width / 2, 0), complex(width / 2, height - ui.floor)),
    ]


def _draw_planned_path(picture: Picture, course: Course) -> None:
    """It is thick while the engine runs."""
    assert course.burn
    world, points = picture.world, course.points[course.ship]
    start = max(course.burn.ignition, world.time)
    for times, width in (((start, course.burn.cutoff), 4.0), ((course.burn.cutoff, np.inf), 2.0)):
        inside = points[(points[:, -1] > times[0]) & (points[:, -1] < times[1])]
        first, last = (course.place_at(course.ship, time) for time in times)
        path = course.placed(np.vstack([first, inside[:, :-1], last]), world)
        jumps = jumps_at(np.r_[-np.inf, inside[:, -1], np.inf], world)
        for piece in np.split(drawable_part(picture, path), jumps):
            if len(piece) > 1:
                picture.lines(piece, faded(picture.theme.accent, 0.85), width)
