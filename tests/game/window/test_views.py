"""The window shows one arcade view at a time: the game's, or a program's own."""

import pytest
from pytest import approx
from screen import ctx, screen, xvfb  # noqa: F401 (fixtures)

# ruff: noqa: F811

TITLE = """
    class Title(arcade.View):
        heard = []

        def on_update(self, delta_time):
            self.updated = True

        def on_draw(self):
            self.clear((0, 0, 255))
            arcade.draw_lrbt_rectangle_filled(self.width - 50, self.width, 0, 50, (255, 0, 0))

        def on_key_press(self, symbol, modifiers):
            self.heard.append(chr(symbol))

        def on_mouse_press(self, x, y, button, modifiers):
            self.heard.append([x, y])

    window.show_view(Title())
"""


@pytest.mark.slow
def test_a_programs_own_view_has_the_window_to_itself(screen):
    game = screen("sandbox")
    game.run("session.settings.set('scale', 1.25)")
    game.drag((800, 300), (800, 380))
    game.move("pause")
    game.run(TITLE)
    state = "[sim.time, len(sim.bodies), scene.paused]"
    before = game.read(state)
    game._xdotool("click", 1)  # where the button "Pause" was
    game.key("c", "space")
    game._xdotool("mousemove", "--window", game.id, 1000, 220, "click", 1)
    assert game.read("window.current_view.heard")[1:] == ["c", " ", approx([1000, 500], abs=1)]
    assert game.read(state) == before and game.read("window.current_view.updated")
    game.resize(1400, 800)
    image = game.screenshot()
    assert sorted(image.getcolors()) == [(2500, (255, 0, 0)), (1400 * 800 - 2500, (0, 0, 255))]
    assert image.getpixel((1399, 799)) == (255, 0, 0)

    game.run("window.show_view(window.sandbox)")
    game.wait(f"sim.time > {before[0]}")
    game.click("pause")
    assert game.read(state)[1:] == [before[1], True]

    game.run(TITLE)
    game.run("window.dispatch_event('on_close')")
    assert game.process.wait(60) == 0
    assert len(list(game.home.glob("data_home/gravbox/kept/sandbox/*.yaml"))) == 1


@pytest.mark.slow
def test_menus_are_views_and_a_bare_sandbox_ignores_the_mouse(screen):
    game = screen("sandbox")
    showing = "type(window.current_view).__name__"
    for key, view in [("h", "HelpView"), ("l", "BrowserView"), ("Escape", "SandboxView")]:
        game.key(key)
        assert game.read(showing) == view
    game.key("space", "h")
    before = game.read("sim.positions")
    game.click((3, 3))
    assert game.read(showing) == "SandboxView"
    game.run("session.tools.clear(), session.bindings.clear()")
    game.frames()  # the panels must cope with that
    game.run("window.interface.panels.clear()")
    game.drag((1100, 400), (1100, 500))
    assert game.read("sim.positions") == before
