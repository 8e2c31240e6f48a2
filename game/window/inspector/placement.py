"""Where the inspector goes, so that it covers none of the selection's handles."""

import numpy as np

from ..building.handles import REACH, handles_of
from ..building.select_tool import SelectTool
from ..editing.things import Things
from ..model.scene import Attachment
from ..ui.widgets import Widgets

_SIDES = "left", "right", "middle"  # in order of preference


class Placement(Attachment):
    side = _SIDES[0]
    _chosen_for: object = None

    def side_for(self, ui: Widgets, things: Things) -> str:
        """It stays during a drag and under the pointer, and does not dodge a body that flies by."""
        scene, camera, height = self.scene, self.scene.camera, ui.height_of("inspector")
        tool = ui.session.tools.current
        now = things, tool, height, scene.history.revision, camera.center, camera.scale, ui.size
        is_busy = ui.session.gestures.drag or (height and ui.is_pointing_at("inspector"))
        if now != self._chosen_for and not is_busy:
            handles = handles_of(scene, things) if isinstance(tool, SelectTool) else []
            places = np.array([handle.at for handle in handles], complex)
            self._chosen_for = now
            self.side = min(_SIDES, key=lambda side: _covered(ui, side, height, places))
        return self.side


def _covered(ui: Widgets, side: str, height: float, places: np.ndarray) -> int:
    """How many places of the screen a card of this height would cover."""
    left, width = ui.span(side)
    x, y = np.real(places) - left, ui.size[1] - np.imag(places) - ui.tops[side]
    return int(((x > -REACH) & (x < width + REACH) & (y > -REACH) & (y < height + REACH)).sum())
