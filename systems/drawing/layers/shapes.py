"""Boxes and polygons, all in one draw call."""

import numpy as np

from ....components import Spin
from ....components.axes import as_complex, as_pairs
from ..layer import DOT, Layer, Picture

BEVEL = 1.25  # window units, half the width of the lit edge of a large shape
MIN_BEVEL = 0.6  # so that a shape which is thinner than a pixel still shows as a line


class ShapeLayer(Layer):
    """The fill stops short of the outline. A smooth, bevelled edge covers its jagged border."""

    name = "shapes"

    def draw(self, picture: Picture) -> None:
        mesh, bodies, camera = picture.shapes, picture.world.bodies, picture.camera
        if not len(mesh.serials):
            return
        rows = mesh.rows(bodies)
        scales = np.maximum(camera.scale, DOT / mesh.radii)
        centers = camera.to_screen(bodies.position[rows])
        turns = np.exp(1j * bodies.column(Spin)[rows, 0]) * camera.turn / camera.scale
        widths = mesh.widths * scales
        bevels = np.clip(0.14 * widths, MIN_BEVEL, BEVEL)
        insets = np.minimum(bevels, 0.4 * widths)
        # The columns are `pose`, `look` and `form` of polygon.glsl.
        looks = [
            centers,
            as_pairs(turns),
            picture.colors(rows),
            bevels,
            mesh.radii * scales,
            widths,
        ]

        # With solid bodies, `picture.rows` holds every row.
        shown = picture.within(centers, mesh.radii * scales + 1) & ~picture.claimed[rows]
        seen = np.flatnonzero(shown[mesh.owners])
        owners = mesh.owners[seen]
        corners = mesh.corners.take(seen, 0) * (turns * scales)[owners, None]
        corners += mesh.inwards.take(seen, 0) * (turns * insets)[owners, None]
        corners += as_complex(centers)[owners, None]
        data = np.empty((len(seen), 17), np.float32)
        data[:, :6], data[:, 6] = corners.view(float), mesh.is_edge[seen]
        data[:, 7:] = np.column_stack(looks).astype(np.float32).take(owners, 0)
        canvas = picture.canvas
        canvas.blend("over")
        canvas.draw(canvas.shader("polygon", True, ends=4, third=3, pose=4, look=4, form=2), data)
