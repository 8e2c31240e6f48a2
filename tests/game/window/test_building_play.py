"""Building with the real mouse, in the real window."""

import pytest
from screen import screen, xvfb  # noqa: F401 (fixtures)

# ruff: noqa: F811

EMPTY = "{mode: earth, warp: 2, friction: 0.4, bounce: 0.2, camera: {center: [0, 2], width: 12.8}}"
LISTEN = """
    from gravbox.systems.events import Drained
    scene.arrivals = []
    sim.on(Drained, lambda event, times=scene.arrivals: times.append(event.time))
"""


def at(x, y):
    return 640 + 100 * x, 360 + 100 * (y - 2)


@pytest.mark.slow
def test_a_marble_run_is_drawn_runs_is_saved_and_runs_again_when_opened(screen, tmp_path):
    (level := tmp_path / "empty.yaml").write_text(EMPTY)
    game = screen(level)
    for control in ("pause", "shelf draw", "ramp"):
        game.click(control)
    game.drag(at(-2.5, 4), at(0.5, 3.4))
    game.click("ground")
    game.press(at(2.6, 3.4))
    for place in [(2.2, 2.4), (1, 1.9), (-1, 1.5)]:
        game.move(at(*place))
    game.release()
    game.click("emitter")
    game.click(at(-2.2, 4.4))
    game.click("drain")
    game.drag(at(-2, 2.5), at(-1.3, 2.5))
    game.click("shelf select")
    game.drag(at(-2, 2.5), at(-2, 0.6))  # the drain goes to where the marbles leave the track
    assert game.read("[len(scene.history.undos), sim.bodies.parts[2].position]") == [5, [-2, 0.6]]
    built = "repr([sim.world.rules, *sim.bodies.parts.values()])"
    drawn = game.read(built)
    game.key("ctrl+s")
    game.run(LISTEN)
    game.click("pause")
    arrival = game.wait("scene.arrivals")[0]
    assert arrival > 0.5 + (2 * 3 / (5 / 7 * 9.81 * 0.2)) ** 0.5  # it rolled down the whole ramp

    game.key("space", "ctrl+o")
    game.wait("scene.ready and not hasattr(scene, 'arrivals')")
    game.run("scene.paused = True; sim.reset()")
    assert game.read(built) == drawn
    game.run(LISTEN + "    scene.paused = False")
    assert game.wait("scene.arrivals")[0] == pytest.approx(arrival, abs=0.05)
