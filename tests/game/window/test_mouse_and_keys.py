"""The mouse alone reaches everything, and the keys of the manual keep their meanings."""

import subprocess

import pytest
from pytest import approx
from screen import screen, xvfb  # noqa: F401 (fixtures)

from gravbox.game import Simulation
from gravbox.game.window.model.pace import Pace
from gravbox.game.window.ui.icons import glyph

# ruff: noqa: F811

# The table of controls in the first release's docs/playing.md, and the binding that does each.
RELEASED_KEYS = {
    "q": "orbit", "e": "ring", "delete": "delete", "c": "clear", "b": "brush", "k": "material",
    "v": "color", "bracketleft": "smaller", "bracketright": "larger", "x": "symmetry",
    "left": "left", "right": "right", "up": "up", "down": "down", "f": "fit", "home": "home",
    "t": "follow", "n": "names", "o": "orbits", "m": "center_of_mass", "a": "swept_areas",
    "g": "graphs", "j": "world", "y": "view", "u": "ruler", "space": "pause", "r": "reset",
    "plus": "faster", "minus": "slower", "ctrl+z": "undo", "ctrl+y": "redo", "comma": "step back",
    "period": "step", "d": "3d", "p": "screenshot", "f11": "fullscreen", "tab": "switch",
    "pageup": "previous", "pagedown": "next", "l": "levels", "i": "description", "h": "help",
    "ctrl+s": "save", "ctrl+o": "open", "escape": "quit",
    **{str(n): f"level {n}" for n in range(1, 7)},
}  # fmt: skip

OWN_THINGS = """
    from gravbox.game import Binding, Tool

    class Brake(Tool):
        label, tooltip = "Brake", "Stops things"

        def on_release(self, session, drag):
            session.heard.append("brake")

    session.heard = []
    session.tools["brake"] = Brake()
    session.bindings["hoist"] = Binding("f8", "Hoist", lambda s: s.heard.append("down"),
        release=lambda s: s.heard.append("f8"))
"""


@pytest.mark.slow
def test_the_menus_hold_every_binding_and_the_released_keys_stay(screen):
    game = screen("sandbox")
    game.run("window.renderer.layers.clear()")  # which makes the frames quick
    game.run(OWN_THINGS + "    scene.paused = True")
    game.resize(1024, 576)
    for level in ("sandbox", "earth"):
        game.run(f"session.open({level!r})")
        game.wait(f"{level!r} in str(scene.source)")
        chords = {name: (x.split("+")[-1], "ctrl+" in x) for x, name in RELEASED_KEYS.items()}
        taken = f"[n for n, x in {chords}.items() if table.find(*x) is not table[n]]"
        assert game.read(f"(lambda table: {taken})(session.bindings)") == []

    entries = {}
    game.click("menu file")
    for menu in game.read("[name for name in ui.controls if name.startswith('menu ')]"):
        game.move(menu)
        entries |= game.read("{n[6:]: at for n, at in ui.controls.items() if n[:6] == 'entry '}")
    actions = game.read("[n for n, x in session.bindings.items() if x.keys or not x.cap]")
    assert sorted(entries) == sorted(actions) and len(actions) > len(RELEASED_KEYS)
    assert all(0 < x < 1024 and 0 < y < 566 for x, y in entries.values())

    game.click("entry hoist")
    game.key("Escape")  # an entry that is held leaves its menu open
    game.click("brake")
    game.click((600, 300))
    assert game.read("session.heard") == ["down", "f8", "brake"]
    icons = game.read("[tool.icon for name, tool in session.tools.items() if name != 'brake']")
    assert all(map(glyph, icons))

    game.click("menu file")
    game.key("Escape")  # it closes the menu, and not the game
    assert not game.read("session.finished or 'entry exit' in ui.controls")
    game.click("menu file")
    game.press("entry exit")
    subprocess.run(["xdotool", "mouseup", "1"], env=game.env, check=True)
    assert game.process.wait(60) == 0


@pytest.mark.slow
def test_one_button_flies_a_ship_and_moves_the_view(screen):
    game = screen("hohmann")
    game.run("window.renderer.layers.clear()")  # which makes the frames quick
    game.press("hold up")
    game.wait("sim.mission.engine.spent > 0")
    game.release()
    spent, now = game.read("[sim.mission.engine.spent, sim.time]")
    game.wait(f"sim.time > {now}")
    assert game.read("sim.mission.engine.spent") == spent

    game.click("pause")
    earth = "camera.to_screen(sim.positions[0])"
    x, y = game.read(earth)
    game.drag((800, 300), (860, 340))
    assert game.read(earth) == approx([x + 60, y + 40], abs=1)
    game.click("3d")
    before = game.read("camera.perspective.elevation")
    game.click("shelf look")
    game.click("turn view")
    game.drag((800, 340), (800, 300))
    assert game.read("camera.perspective.elevation") != before


@pytest.mark.parametrize(
    ("level", "warp", "words"),
    [
        ("earth", 1, "Real time"),
        ("earth", 0.2, "5× slower"),
        ("geo", 500, "500× faster"),
        ("solar-system", 2 * 86400, "2 days/s"),
        ("sandbox", 1, "Normal speed"),
    ],
)
def test_the_warp_in_words(level, warp, words):
    pace = Pace(Simulation.load(level).level, 1)
    pace.warp = warp
    assert pace.in_words() == words


@pytest.mark.parametrize(("method", "pressing"), [("rk4", set()), ("euler", {"Energy drift"})])
def test_a_drift_comes_out_of_the_fold_once_it_has_grown(sit, method, pressing):
    """The semi-implicit Euler method errs in the energy by h/2 · v·a, about 1% in this fall."""
    bodies = [{"mass": 1}, {"mass": 1e-3, "position": [1, 0], "velocity": [0, 0.5]}]
    session = sit(G=1, warp=1, integrator=method, step=0.01, bodies=bodies)
    session.readings.update(1e9)
    session.scene.sim.advance(0.8)
    session.readings.update(1e9)
    assert session.readings.pressing == pressing
