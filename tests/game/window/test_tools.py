"""Tools are objects in a dictionary, which a program may add to or empty. No OpenGL is needed."""

import numpy as np
import pytest

from gravbox.components import LeastFragment
from gravbox.game import Tool
from gravbox.game.modes import MODES
from gravbox.game.window.editing.commands import Spawn
from gravbox.game.window.preview.path_preview import PathPreview


class Probe(Tool):
    key, tooltip = "w", "Drop a probe"

    def __init__(self):
        self.calls = []

    def on_press(self, session, drag):
        self.calls.append(("press", drag.start))

    def on_drag(self, session, drag):
        self.calls.append(("drag", drag.end))

    def on_hold(self, session, drag, elapsed):
        self.calls.append(("hold", elapsed))

    def on_cancel(self, session, drag):
        self.calls.append(("cancel", drag.end))

    def on_release(self, session, drag):
        session.scene.submit(self.planned_spawn(session, drag))

    def planned_spawn(self, session, drag):
        place = session.scene.camera.to_world([drag.end])
        return Spawn(place, np.array([[0, 0.5]]), 1e-6, 0.01, np.ones(3))


def test_one_assignment_gives_a_tool_its_key_help_hooks_preview_and_undo(star):
    probe = star.tools["probe"] = Probe()
    assert star.bindings.rows()["Make"]["Drop a probe"] == ["W"]
    star.press("w")
    star.gestures.press((100, 100), "left")
    star.gestures.move((1040, 360))
    star.frame(0.02)
    assert PathPreview.of(star.scene).shown.serials == [3]
    star.gestures.release((1040, 360), "left")
    star.frame(0)
    assert probe.calls == [("press", (100, 100)), ("drag", (1040, 360)), ("hold", 0.02)]
    assert star.scene.sim.positions[2] == pytest.approx([2, 0])
    star.undo()
    assert len(star.scene.sim.bodies) == 2
    star.press("w")
    assert star.tools.current.name == "fling"


@pytest.mark.parametrize("end", ["escape", "r", "q", "1", "removal"])
def test_a_drag_that_is_called_off_is_cancelled_once_and_makes_nothing(star, end):
    probe = star.tools["probe"] = Probe()
    star.press("w")
    star.gestures.press((100, 100), "left")
    star.tools.pop("probe") if end == "removal" else star.press(end)
    star.gestures.release((200, 100), "left")
    star.frame(0)
    assert probe.calls == [("press", (100, 100)), ("cancel", (100, 100))]
    assert len(star.scene.sim.bodies) == 2


@pytest.mark.parametrize("button", ["left", "right", "middle"])
def test_with_no_tools_the_mouse_changes_no_body(star, button):
    star.tools.clear()
    assert not any(star.bindings.find(key) for key in "qebu")
    for start, end in [((100, 100), (200, 100)), ((640, 360), (700, 400))]:
        star.click(start, button)
        star.drag(start, end, button)
    assert star.scene.sim.positions.tolist() == [[0, 0], [1, 0]] and not star.scene.modified


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_offers_the_tools_that_it_names_and_a_programs_own(sit, mode):
    session = sit(MODES[mode].playground)
    session.tools["probe"] = Probe()
    assert session.scene.sim.level.mode == mode
    assert [tool.name for tool in session.tools.available] == [*MODES[mode].tools, "probe"]


def test_the_tool_in_hand_outlasts_a_reload_but_no_change_of_level(sit):
    session = sit("sandbox")
    session.tools.select("bomb")
    session.navigator.reload()
    assert session.tools.current.name == "bomb"
    session.press("tab")
    assert session.tools.current.name == "fling"
    session.tools.select("select")
    session.press("tab")
    assert session.tools.current.name == "fling"


def test_a_click_with_the_orbit_tool_among_debris_makes_a_body(star):
    bodies = star.scene.sim.bodies
    star.scene.sim.spawn(mass=1e-6, radius=0.02, position=(0, 1))
    bodies.put(LeastFragment, 2, 1e-6)
    star.tools.select("orbit")
    star.click((640, 560))
    assert len(bodies) == 4 and not star.scene.overlays.selected
    star.click((640, 360))
    assert len(bodies) == 4 and star.scene.overlays.selected == 1
