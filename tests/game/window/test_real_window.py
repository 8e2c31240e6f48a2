"""The real window, under Xvfb, with real mouse and key events."""

import numpy as np
import pytest
from pytest import approx
from screen import screen, set_dpi, xvfb  # noqa: F401 (fixtures)

# ruff: noqa: F811


def test_a_newcomer_flings_in_space_and_on_earth_and_finds_it_again(screen):
    game = screen("sandbox")
    assert "gravbox" in game.read("window.caption")
    game.wait("sim.time > 0")
    game.click("pause")
    count = game.read("len(sim.bodies)")
    game.click("star")
    game.click("color")
    game.click("mint")
    game.click((100, 630))  # on the HUD
    assert game.read("len(sim.bodies)") == count

    game.drag((1100, 400), (1100, 500))
    assert game.read("camera.to_screen(sim.positions[-1])") == approx([1100, 400], abs=1.01)
    assert game.read("len(sim.bodies)") == count + 1
    red, green, _ = game.screenshot().getpixel((1100 + 12, 720 - 400))
    assert green > 200 and green > red + 10

    game.key("Tab")
    game.wait("scene.ready and sim.level.mode == 'earth'")
    game.key("c")
    game.click("steel")
    game.click((640, 500))
    game.wait("sim.velocities[0, 1] > 0")  # it has fallen and bounced
    game.key("Tab")
    assert game.read("len(sim.bodies)") == count + 1
    assert game.quit() == 0

    game = screen("sandbox")
    game.click("restore")
    game.wait("sim.masses[-1] > 0.03 * sim.masses[0]")


@pytest.mark.slow
def test_keys_wheel_menu_and_typing(screen):
    game = screen("leo")
    game.key("space", "plus", "plus", "minus")
    assert game.read("[scene.paused, scene.pace.warp / scene.pace.start]") == [True, 2]
    under = game.read("camera.to_world((900, 500))")
    scale = game.read("camera.scale")
    game.wheel((900, 500), 3)
    assert game.read("camera.scale") == approx(scale * 1.2**3)
    assert game.read(f"camera.to_screen({under})") == approx([900, 500], abs=1.01)
    game.key("ctrl+s")
    (saved,) = game.home.glob("documents_dir/gravbox/*.yaml")
    game.click("levels")
    game.click("group Orbits")
    game.click("level geo")
    assert game.read("scene.source.stem") == "geo"

    game.run("""
        from imgui_bundle import imgui

        def form(ui):
            with ui.panel("form", (600, 400), (0, 0)):
                _, window.typed = imgui.input_text("Field", getattr(window, "typed", ""))
                ui.describe("field")

        window.interface.panels.append(form)
    """)
    game.click("field")
    game.type("c 1")
    assert game.read("[len(sim.bodies), scene.paused, scene.source.stem]") == [2, False, "geo"]
    assert game.read("window.typed") == "c 1"

    game.read(f"window.dispatch_event('on_file_drop', 0, 0, [{str(saved)!r}])")
    game.wait("scene.source.stem == 'leo-1'")


@pytest.mark.slow
@pytest.mark.parametrize("ratio", [1, 1.25])
def test_a_click_lands_where_it_looks_after_a_resize(screen, xvfb, tmp_path, ratio):
    path = tmp_path / "empty.yaml"
    path.write_text("G: 0\n")
    set_dpi(xvfb, 96 * ratio)
    game = screen(path)
    assert game.read("window.get_pixel_ratio()") == ratio
    game.resize(round(800 * ratio), round(600 * ratio))
    game.read("vars(camera).update(center=(10, -5), scale=50, extent=None)")
    game.resize(round(1600 * ratio), round(900 * ratio))
    game.click((1200, 650))
    assert game.read("sim.positions") == approx(np.array([[18, -1]]), abs=0.021)
    assert sum(game.screenshot().getpixel((round(1200 * ratio), round(250 * ratio)))) > 300
