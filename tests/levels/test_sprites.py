"""The key `sprite`: which pictures a level may name, and how a save keeps them."""

import pytest
from PIL import Image

from gravbox.components import Sprite
from gravbox.game import Simulation
from gravbox.levels import LevelError

STAR = ":resources:images/items/star.png"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("shp.png", "did you mean 'ship.png'"),
        ("../ship.png", "in or below its own folder"),
        (":resources:../../__init__.py", "in or below its own folder"),
        ("level.yaml", "no picture"),
        ("cut.png", "damaged"),
        ("wide.png", "over 2,048 pixels"),
    ],
)
def test_a_bad_picture_is_refused_with_its_line(tmp_path, name, cause):
    Image.effect_noise((64, 64), 50).save(tmp_path / "ship.png")
    Image.new("L", (2049, 1)).save(tmp_path / "wide.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "ship.png").read_bytes()[:500])
    (tmp_path / "level.yaml").write_text(f'bodies:\n  - {{mass: 1, sprite: "{name}"}}\n')
    with pytest.raises(LevelError, match=f"level.yaml:2.*{cause}"):
        Simulation.load(tmp_path / "level.yaml")


@pytest.mark.parametrize("count", [3, 250])  # a large save is a table
def test_a_save_keeps_the_sprites_of_bodies_and_of_generators(tmp_path, count):
    given = {"file": STAR, "scale": (2, -1), "angle": 0.5, "color": "red"}
    ring = {"count": count, "distance": 5, "around": "Sun", "sprite": STAR}
    sim = Simulation(G=1, bodies=[{"name": "Sun", "mass": 1, "sprite": given}, {"ring": ring}])
    sim.save(tmp_path / "save.yaml")
    sprites = Simulation.load(tmp_path / "save.yaml").bodies.objects(Sprite)
    assert sprites == sim.bodies.objects(Sprite) and sprites[count] == Sprite(STAR)
    assert (sprites[0].scale, sprites[0].angle) == ((2, -1), 0.5)
