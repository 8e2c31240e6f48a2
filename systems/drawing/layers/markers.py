"""Marks: the centre of mass, the selection, and bodies that are off the screen."""

import numpy as np

from ....components.axes import as_complex, as_pairs
from ....components.placed import corners_of, shape_of
from ...physics.orbits import center_of_mass
from ...physics.shattering.roche import is_debris
from ..canvas import table
from ..layer import Layer, Picture
from ..shape_mesh import inward_mitres

MAX_EDGE_MARKS = 12  # marks at the edge, for the heaviest bodies
INSET = 9.0  # window units from the edge
SECTORS = 90  # the edge is split into this many directions, with at most one mark in each


class MarkerLayer(Layer):
    name = "markers"

    def draw(self, picture: Picture) -> None:
        bodies, canvas, theme = picture.world.bodies, picture.canvas, picture.theme
        if "center_of_mass" in picture.overlays.show and len(bodies):
            at = picture.camera.to_screen(center_of_mass(bodies)[0])
            arms = np.array([[8, 0], [0, 8]])
            canvas.bar(at - arms, at + arms, 0.7, theme.barycenter)
            canvas.ring(at, 4.5, theme.barycenter)
        row = bodies.find(picture.overlays.selected or 0)
        if row is not None and (shape := shape_of(bodies, row)) and not shape.flaw:
            corners = as_complex(picture.camera.to_screen(corners_of(bodies, row)))
            if (corners != np.roll(corners, 1)).all():  # from very far out they fall together
                corners = as_pairs(corners - 5 * inward_mitres(corners))
                canvas.bar(corners, np.roll(corners, 1, 0), 0.75, theme.accent)
        elif row is not None and (radius := picture.radius_of(row)) < 1e4:
            at = picture.camera.discs(bodies.position[[row]], bodies.radius[[row]])[0]
            canvas.ring(at, radius + 6, theme.accent)
        self._edge(picture)

    def _edge(self, picture: Picture) -> None:
        bodies, half = picture.world.bodies, complex(*picture.camera.size) / 2
        unseen = np.flatnonzero(~picture.within(picture.places, picture.radii))
        unseen = unseen[~is_debris(bodies, picture.rows[unseen])]  # it would line the whole edge
        if not len(unseen):
            return
        masses = bodies.mass[picture.rows[unseen]]
        if len(unseen) > 8 * MAX_EDGE_MARKS:
            heaviest = np.argpartition(-masses, 8 * MAX_EDGE_MARKS)[: 8 * MAX_EDGE_MARKS]
            unseen, masses = unseen[heaviest], masses[heaviest]
        unseen = unseen[np.argsort(-masses, kind="stable")]
        away = as_complex(picture.places[unseen]) - half
        sectors = np.rint(np.angle(away) * SECTORS / (2 * np.pi)) % SECTORS
        kept = np.sort(np.unique(sectors, return_index=True)[1])[:MAX_EDGE_MARKS]
        away, rows = away[kept], picture.rows[unseen[kept]]
        inner = max(half.real - INSET, 1), max(half.imag - INSET, 1)
        screens = np.maximum(abs(away.real) / inner[0], abs(away.imag) / inner[1])
        tips, heading = half + away / screens, away / abs(away)
        colors = table((picture.colors(rows), 3), (0.35 + 0.6 / screens, 1))  # fainter if distant
        for wing in (-7 + 5j, -7 - 5j):
            picture.canvas.bar(as_pairs(tips), as_pairs(tips + wing * heading), 1.1, colors)
