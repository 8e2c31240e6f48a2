"""Rods, ropes and springs, and the pins, hinges, welds and anchors that hold them."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ...physics.compiler import Floats
from ..canvas import table
from ..layer import Layer, Picture
from ..part_table import HINGE, ROD, ROPE, SPRING, WELD
from ..theme import faded
from .fittings import draw_fittings

ROPE_POINTS = 25
TAUT = 0.998  # a rope whose ends are this share of its length apart is drawn straight
COILS = 5, 14  # the fewest and the most turns of a spring


class SupportLayer(Layer):
    """What explains a joint, but is not solid. It is faint, and behind the bodies.

    A joint's end that lies outside its body gets a bracket. A fixed hinge near the floor, such as
    a seesaw's, gets a stand.
    """

    name = "supports"

    def draw(self, picture: Picture) -> None:
        joints, bodies, camera = picture.parts.joints, picture.world.bodies, picture.camera
        if not len(joints):
            return
        (places, _, rows), sizes = picture.joint_ends, picture.joint_sizes
        radii, color = np.append(bodies.radius, 0)[rows], picture.theme.wall
        outside = (rows >= 0) & (abs(joints["at"]) > 1.01 * radii)
        centers = camera.to_screen(bodies.position[rows[outside]])
        widths = np.maximum(0.3 * sizes[outside.nonzero()[0]], 0.7)
        picture.canvas.bar(
            centers, camera.to_screen(as_pairs(places[outside])), widths, faded(color, 0.8)
        )
        if picture.world.rules.floor:
            heights = np.imag(places[:, 0])
            standing = (joints["kind"] == HINGE) & (rows.min(1) < 0)
            standing &= (heights > 0) & (heights < 1.5 * radii.max(1))
            tops, widths = places[standing, 0], np.maximum(0.4 * sizes[standing], 0.7)
            for side in (-0.45, 0.45):
                ends = camera.to_screen(as_pairs([tops, tops + (side - 1j) * heights[standing]]))
                picture.canvas.bar(ends[0], ends[1], widths, faded(color, 0.35))


class LinkLayer(Layer):
    """Rods, ropes and springs. They are drawn in front of shapes, and behind balls."""

    name = "links"

    def draw(self, picture: Picture) -> None:
        joints, canvas, theme = picture.parts.joints, picture.canvas, picture.theme
        if not len(joints):
            return
        places, sizes, kinds = picture.joint_ends.places, picture.joint_sizes, joints["kind"]
        ends = picture.camera.to_screen(as_pairs(places))
        spans = abs(places[:, 1] - places[:, 0])
        slack = (kinds == ROPE) & (spans < TAUT * joints["length"])
        if slack.any():
            points = hanging(places[slack], TAUT * joints["length"][slack])
            if picture.world.rules.floor:  # what is too long lies on the floor
                lowest = np.minimum(np.imag(places[slack]).min(1), 0)[:, None]
                points = np.real(points) + 1j * np.maximum(np.imag(points), lowest)
            on_screen = picture.camera.to_screen(as_pairs(points))
            canvas.lines(on_screen, theme.rope, _rope_widths(sizes[slack]))
        taut = (kinds == ROPE) & ~slack
        canvas.bar(ends[taut, 0], ends[taut, 1], _rope_widths(sizes[taut]) / 2, theme.rope)
        rods = kinds == ROD
        radii = np.maximum(0.36 * sizes[rods], 0.7)
        canvas.bar(ends[rods, 0], ends[rods, 1], radii + 0.6, theme.iron)
        canvas.bar(ends[rods, 0], ends[rods, 1], radii - 0.1, theme.steel)
        if (springs := kinds == SPRING).any():
            radii = 1.5 * sizes[springs]
            # The number of turns must not change as it stretches or as the view zooms.
            coils = np.rint(joints["length"][springs] / (0.7 * picture.joint_scales[springs]))
            data = table((ends[springs], 4), (radii, 1), (np.clip(coils, *COILS), 1))
            canvas.blend("over")
            shader = canvas.shader("spring", True, ends=4, form=2)
            canvas.draw(shader, data, steel=theme.steel, iron=theme.iron)


class PivotLayer(Layer):
    """What holds a joint: plates on fixed points, pins on bodies, hinges and welds."""

    name = "pivots"

    def draw(self, picture: Picture) -> None:
        joints, camera = picture.parts.joints, picture.camera
        if not len(joints):
            return
        (places, angles, rows), sizes = picture.joint_ends, picture.joint_sizes
        spots = as_complex(camera.to_screen(as_pairs(places)))
        angles, kinds = angles + np.angle(camera.turn), joints["kind"]
        end_sizes, fixed = np.column_stack([sizes, sizes]), rows < 0
        # A link needs no pin where it disappears behind a ball.
        shaped = np.isin(joints["serials"], picture.shapes.serials)
        pinned = (kinds <= SPRING)[:, None] & (fixed | shaped | (joints["at"] != 0))
        hinge, weld = kinds == HINGE, kinds == WELD
        motor, limited = np.isfinite(joints["drive"]), hinge & np.isfinite(joints["limits"][:, 0])
        # The needle of a limited hinge points to the second body's centre of mass.
        needles = np.angle(-joints["at"][:, 1] + 0)  # adding 0 turns -0 into 0
        low, high = joints["limits"][limited].T
        ranges = angles[limited, 0] + needles[limited] + (low + high) / 2, (high - low) / 2
        spot, pointing = spots[:, 1], angles[:, 1] + needles
        senses = np.sign(joints["drive"][motor])
        draw_fittings(picture, "limits", spot[limited], 3.6 * sizes[limited], *ranges)
        draw_fittings(picture, "needle", spot[limited], 3.6 * sizes[limited], pointing[limited])
        draw_fittings(picture, "plate", spots[fixed], 1.45 * end_sizes[fixed])
        draw_fittings(picture, "pin", spots[pinned], 0.6 * end_sizes[pinned])
        draw_fittings(picture, "weld", spot[weld], sizes[weld], angles[weld, 1])
        draw_fittings(picture, "motor", spot[motor], 2.3 * sizes[motor], angles[motor, 1], senses)
        draw_fittings(picture, "hinge", spot[hinge], sizes[hinge])


def hanging(ends: np.ndarray, lengths: Floats) -> np.ndarray:
    """Points along slack ropes: parabolas that sag until they have these lengths.

    `ends` has shape (k, 2), and the result (k, ROPE_POINTS). Both hold x + iy.
    """
    along = np.linspace(0, 1, ROPE_POINTS)
    chords, dip = ends[:, 1:] - ends[:, :1], -4j * along * (1 - along)
    sags, dips = lengths[:, None].copy(), np.diff(dip)
    # Newton's method. The length is convex in the sag, so from this start it never overshoots.
    for _ in range(8):
        steps = chords / (ROPE_POINTS - 1) + sags * dips
        sizes = np.maximum(abs(steps), 1e-300)
        rates = (steps.imag * dips.imag / sizes).sum(1)
        sags[:, 0] -= (sizes.sum(1) - lengths) / np.maximum(rates, 1e-9)
    return ends[:, :1] + chords * along + sags * dip


def _rope_widths(sizes: Floats) -> Floats:
    return np.maximum(0.42 * sizes, 1.2)
