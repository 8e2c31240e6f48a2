"""Two bodies that merge flow together like drops, though the physics joined them at once."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ..canvas import Canvas, table
from ..fire import affordable
from ..impacts import FLOW_TIME, MERGE, SWALLOW
from ..layer import DOT, Layer, Picture
from ..shader import Shader

MIN_SHARE = 0.1  # of the volume; a smaller body hardly moves the one that it hits
MAX_RADIUS = 4000.0  # window units: the edge of a larger body is as good as straight


class MergerLayer(Layer):
    name = "mergers"

    def warm_up(self, canvas: Canvas) -> None:
        canvas.blend("over")
        canvas.draw(_shader(canvas), np.ones((1, 21)))

    def draw(self, picture: Picture) -> None:
        if not len(impacts := picture.impacts):
            return
        camera, axes = picture.camera, picture.world.bodies.axes
        ages = (picture.seconds - impacts["started"]) / FLOW_TIME
        flowing = np.isin(impacts["kind"], (MERGE, SWALLOW)) & np.isfinite(impacts["color"][:, 0])
        flowing &= ages < 1
        impacts, ages = impacts[flowing], ages[flowing]
        if not len(impacts):
            return
        origins, offsets = impacts["origin"][:, :axes], impacts["offset"][:, :axes]
        scales, middles = camera.scale_at(origins), as_complex(camera.to_screen(origins))
        towards = offsets @ camera.basis[:, :axes].T * np.reshape(scales, (-1, 1))
        ways = as_complex(towards[:, :2])
        whole = np.maximum(impacts["host_radius"] * scales, DOT)
        radii = np.clip(impacts["radius"] * scales, DOT, MAX_RADIUS)

        # Both start where they touched. The absorbed body sinks in, and the other swells.
        shares, sunk = np.minimum(radii / whole, 0.5 ** (1 / 3)) ** 3, ages**2 * (3 - 2 * ages)
        shares *= (impacts["kind"] == MERGE) & (shares >= MIN_SHARE)
        radii = radii * np.where(impacts["kind"] == SWALLOW, 1 - 0.9 * sunk, 1)
        inside = np.maximum(whole - 1.1 * radii, 0) / np.maximum(np.linalg.norm(towards, axis=1), 1)
        guests = middles + ways * (1 - sunk * (1 - np.minimum(inside, 1)))
        hosts = middles - ways * shares / (1 - shares) * (1 - sunk)
        host_radii = whole * np.cbrt(1 - shares * (1 - sunk))
        excess = np.maximum(whole - MAX_RADIUS, 0)
        nearer = excess * ways / np.maximum(abs(ways), 1e-300)

        lobes = np.array([2.5 * radii, np.where(shares > 0, 1.2 * host_radii, 0)])
        centers = as_pairs([guests, np.where(shares > 0, hosts, guests)])
        lows, highs = (centers - lobes[..., None]).min(0), (centers + lobes[..., None]).max(0)
        hidden = (towards[:, 2] < -radii) & (abs(guests - middles) < whole)
        shown = picture.within(as_pairs(guests), lobes.sum(0)) & ~hidden
        shown &= affordable(picture, shown * (highs - lows).max(1) / 2)
        molten = np.where(impacts["kind"] == MERGE, 0.6 + 0.4 * impacts["strength"], 0)
        rows = table(
            *((lows, 2), (highs, 2), (as_pairs(guests), 2), (radii, 1)),
            *((as_pairs(hosts + nearer), 2), (host_radii - excess, 1)),
            *((as_pairs(middles + nearer), 2), (whole - excess, 1)),
            *((picture.theme.paint(impacts["color"]), 3), (molten, 1)),
            *((picture.theme.paint(impacts["host_color"]), 3), (ages, 1)),
        )
        picture.canvas.blend("over")
        picture.canvas.draw(_shader(picture.canvas), rows[shown])


def _shader(canvas: Canvas) -> Shader:
    discs = {"guest_disc": 3, "host_disc": 3, "merged_disc": 3}
    return canvas.shader("merger", True, box=4, **discs, guest_style=4, host_style=4)
