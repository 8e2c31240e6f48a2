"""Where a part of a kit could go, as a few coordinates between 0 and 1."""

import math

import numpy as np

from gravbox.components.axes import as_complex
from gravbox.components.placed import corners_of
from gravbox.levels import populate
from gravbox.levels.missions.assembly import loose_at
from gravbox.levels.missions.kit import KitWeight


class Freedom:
    """The choices in one action of a solution. An end of a joint stays on its body, and a loose
    part stays at its height, since a player would not choose otherwise.
    """

    def __init__(self, level, action):
        self.action, placement = action, action.place
        part, bodies = level.kit.part(placement.part), populate(level)
        zone = level.kit.zone_of(part)
        width, height = zone.width or 2 * zone.radius, zone.height or 2 * zone.radius
        self.turns = bool(getattr(part, "arm", 0))
        self.ranges = []
        """For each of its points: where the coordinates are 0, and the line along each."""
        for point in placement.points:
            low = complex(*zone.center) - complex(width, height) / 2
            if rows := loose_at(bodies, point):
                corners = as_complex(corners_of(bodies, rows[0]))
                edge = max(corners - np.roll(corners, 1), key=abs)
                self.ranges.append((corners.mean() - edge / 2, [edge] if edge else []))
            elif isinstance(part, KitWeight) and not part.pinned:
                self.ranges.append((complex(low.real, point.imag), [width]))
            else:
                self.ranges.append((low, [width, 1j * height]))

    def coordinates(self):
        """Those of the solution's own placement."""
        placement, found = self.action.place, []
        for point, (origin, lines) in zip(placement.points, self.ranges, strict=True):
            found += [((point - origin) / line).real for line in lines]
        return found + [math.remainder(placement.angle, math.pi) / math.pi + 0.5] * self.turns

    def action_at(self, coordinates):
        shares = iter(coordinates)
        points = [origin + sum(next(shares) * x for x in lines) for origin, lines in self.ranges]
        angle = (next(shares) - 0.5) * math.pi if self.turns else 0.0
        placement = self.action.place.at(*points).turned_to(angle)
        return self.action.model_copy(update={"place": placement})
