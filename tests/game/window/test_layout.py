"""Where the cards and labels lie, in the real window."""

import numpy as np
import pytest
from screen import screen, xvfb  # noqa: F401 (fixtures)

# ruff: noqa: F811


def boxes(game):
    """Left, bottom, right and top of each card, with y up."""
    game.frames(4)
    height = game.read("camera.size[1]")
    found = game.read(
        "{w.name: [*w.pos, *w.size] for w in window.interface._context.windows if w.active}"
    )
    return {name: (x, height - y - h, x + w, height - y) for name, (x, y, w, h) in found.items()}


@pytest.mark.slow
def test_the_speed_label_leaves_the_path_in_sight(screen):
    game = screen("geo")
    game.key("space")
    game.press((500, 400))
    for tip in ((540, 490), (460, 310), (590, 480), (440, 480)):
        game.move(tip)
        left, bottom, right, top = boxes(game)["speed"]
        path = "preview.shown.path(preview.shown.serials[0], sim.world)"
        x, y = np.transpose(game.read(f"camera.to_screen({path})"))
        assert len(x) > 10 and not np.any((left < x) & (x < right) & (bottom < y) & (y < top))


@pytest.mark.slow
def test_a_mission_locks_the_laws_and_no_cards_overlap_in_the_smallest_window(screen):
    game = screen("newtons-cannon")
    game.resize(768, 432)
    game.key("j", "shift+h")
    game.click("collisions bounce")
    assert game.read("[sim.level.collisions, list(scene.notices)]") == ["merge", ["mission hint"]]
    game.key("shift+s", *["plus"] * 4)
    game.wait("sim.mission.attempt.state == 'won'")
    cards = boxes(game)
    assert {"verdict", "mission", "corner", "world", "message mission hint"} <= set(cards)
    cards.pop("##Tooltip_00", None)
    for name, (left, bottom, right, top) in cards.items():
        others = (box for other, box in cards.items() if other != name)
        assert not any(left < r and x < right and bottom < t and y < top for x, y, r, t in others)


@pytest.mark.slow
def test_panels_leave_the_middle_free_and_never_overlap(screen):
    game = screen("sandbox")
    game.run("window.renderer.layers.clear()")  # which makes the frames quick
    for level in ("sandbox", "earth", "pendulum", "solar-system", "basket", "hohmann"):
        game.run(f"session.open({level!r})")
        game.wait(f"{level!r} in str(scene.source) and scene.ready")
        assert game.read("__import__('layouts').all_faults(window)") == {}, level
