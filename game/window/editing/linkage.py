"""Moving a body as its joints allow. Points are x + iy, and a pose is a row of x, y and angle."""

import numpy as np

from ....components import GROUND, Bodies, Hinge, Rod, Rope, Spin, Weld
from ....components.axes import as_complex
from ....components.checks import SMALLEST
from ....systems.drawing.part_table import HINGE, ROD, ROPE, joint_table
from ....systems.physics.compiler import Floats
from ...joined import joined_to

RIGID = Rod, Rope, Hinge, Weld  # a spring allows any move
MAX_MOVED = 40  # bodies of an anchored machine; those farther along the joints stay where they are
MAX_ITERATIONS = 20
TOLERANCE = 1e-9  # of a joint's error, as a share of the machine's `scale`
FOLLOWING = 30.0  # the other bodies give way this many times as easily as the one that is moved


class Linkage:
    """A body, with the bodies that must move when it does. The first row is the body's own."""

    def __init__(self, bodies: Bodies, row: int) -> None:
        serials = joined_to(bodies, [bodies.serial.item(row)], RIGID)
        own, parts = set(serials), (x for x in bodies.parts.values() if isinstance(x, RIGID))
        joints = joint_table([x for x in parts if x.first.body in own or x.second.body in own])
        held = np.isin(joints["serials"], serials)
        self.is_anchored = bool((held[:, 0] != held[:, 1]).any())
        """Whether a joint holds it to the ground or to a pinned body."""
        self.is_joined = bool(held.any())
        self.serials = np.array(serials[:MAX_MOVED] if self.is_anchored else serials)
        self.rows = bodies.serial.searchsorted(self.serials)
        every = np.column_stack([bodies.position, bodies.column(Spin)[:, 0]])
        self.poses = every[self.rows]
        """As they are now."""
        self.radii = bodies.radius[self.rows]

        moved = self.serials[:MAX_MOVED]
        self._joints = joints = joints[np.isin(joints["serials"], moved).any(1)]
        matches = joints["serials"][..., None] == moved
        self._moves, self._indices = matches.any(2), matches.argmax(2)
        ends = np.where(
            joints["serials"] == GROUND, -1, bodies.serial.searchsorted(joints["serials"])
        )
        self._ends = np.vstack([every, np.zeros(3)])[ends]
        sizes = np.append(bodies.radius, 0)[ends].max(1, initial=0)
        sizes = np.where(joints["kind"] <= ROPE, joints["length"], sizes)
        self.scale = float(sizes.min() if len(sizes) else self.radii[0])
        """The shortest lever. Over a move much shorter than this, the joints are about linear."""
        radii = np.maximum(self.radii[:MAX_MOVED], SMALLEST)
        self._ease = np.column_stack([np.ones((len(radii), 2)), 3 / radii**2])
        self._ease[1:] *= FOLLOWING

    def pulled(self, poses: Floats, grip: complex, target: complex) -> Floats | None:
        """The poses after a short pull on a point of the body, given in the body's own frame."""
        arm = grip * np.exp(1j * poses[0, 2])
        pull = target - complex(*poses[0, :2]) - arm
        pull /= max(abs(pull) / (0.3 * self.scale), 1) * (1 + self._ease[0, 2] * abs(arm) ** 2)
        poses = poses.copy()
        poses[0] += self._ease[0] * (pull.real, pull.imag, (arm.conjugate() * pull).imag)
        return self.mended(poses)

    def mended(self, poses: Floats) -> Floats | None:
        """The nearest poses that all joints allow, by Newton's method, or None if it finds none."""
        poses, weights = poses.copy(), np.sqrt(self._ease.ravel())
        for _ in range(MAX_ITERATIONS):
            errors, gradients = self._errors(poses)
            if not np.isfinite(errors).all():
                return None
            if abs(errors).max(initial=0) <= TOLERANCE * self.scale:
                return poses
            step = np.linalg.lstsq(gradients * weights, errors, rcond=1e-9)[0] * weights
            poses[:MAX_MOVED] -= step.reshape(-1, 3)
        return None

    def _errors(self, poses: Floats) -> tuple[Floats, Floats]:
        """How far each condition of the joints is from being met, and its gradient in the poses."""
        joints, kinds = self._joints, self._joints["kind"]
        ends = np.where(self._moves[..., None], poses[self._indices], self._ends)
        arms = joints["at"] * np.exp(1j * ends[..., 2])
        gaps = np.diff(as_complex(ends[..., :2]) + arms)[:, 0]
        turns = np.diff(ends[..., 2])[:, 0]
        beyond = self.scale * (turns - np.clip(turns, *joints["limits"].T))

        # Each joint has three conditions: two on its gap along a direction, and one on its angle.
        along = np.where(kinds <= ROPE, np.exp(1j * np.angle(gaps)), 1)
        directions = along[:, None] * np.array([1, 1j, 0])
        errors = (gaps[:, None] * directions.conj()).real
        errors[:, 0] -= joints["length"]
        errors[:, 2] = beyond
        # A rope that is just taut still counts, or the next step would stretch it again.
        taut = errors[:, 0] > -TOLERANCE * self.scale
        used = np.column_stack(
            [(kinds >= HINGE) | (kinds == ROD) | taut, kinds >= HINGE, abs(beyond) > 0]
        )
        used[:, 2] |= joints["limits"][:, 0] == joints["limits"][:, 1]
        gradients = np.zeros((len(joints), 3, len(self._ease), 3))
        for end, sign in enumerate((-1, 1)):
            levers = np.imag(arms[:, end, None].conj() * directions)
            levers[:, 2] = self.scale
            own = np.stack([np.real(directions), np.imag(directions), levers], -1)
            own *= sign * self._moves[:, end, None, None]
            gradients[np.arange(len(joints)), :, self._indices[:, end]] += own
        return errors[used], gradients[used].reshape(-1, self._ease.size)


def set_poses(bodies: Bodies, rows: np.ndarray, poses: Floats) -> None:
    bodies.position[rows] = poses[:, :2]
    turned = poses[:, 2] != bodies.column(Spin)[rows, 0]
    spins = bodies.column(Spin)[rows[turned]]
    spins[:, 0] = poses[turned, 2]
    bodies.put(Spin, rows[turned], spins)
