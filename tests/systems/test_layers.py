"""Collision layers, in both modes."""

import pickle

import numpy as np
import pytest

from gravbox.components import CollisionLayer
from gravbox.components.layers import CollisionFilter
from gravbox.game import Simulation
from gravbox.levels import LevelError
from gravbox.systems.physics.contacts.filtering import can_merge_in_turn, choose_searchers

VACUUM = {"mode": "earth", "fluid_density": 0}


def layers_of(sim):
    return sim.bodies.column(CollisionLayer).tolist()


@pytest.mark.parametrize("outcome", ["merge", "bounce", "halt", "shatter"])
def test_a_shot_passes_through_its_ship_and_hits_the_next(outcome):
    sim = Simulation(G=0, collisions=outcome, pass_through={"shot": ["shot", "red"]})
    sim.spawn(mass=1, radius=1, layer="red")
    sim.spawn(mass=1, radius=0.5, position=(-3, 0), velocity=(1, 0), layer="shot")
    sim.spawn(mass=1, radius=0.5, position=(-2.5, 0), layer="shot")
    sim.spawn(mass=1, radius=1, position=(6, 0), layer="blue")
    sim.advance(7.4)
    assert sim.velocities[:, 0].tolist() == [0, 1, 0, 0] and not sim.halted
    sim.advance(0.2)
    if outcome == "halt":
        assert sim.time == pytest.approx(7.5)
    else:
        assert sim.velocities[:, 0].tolist() != [0, 1, 0, 0]


def test_a_body_falls_through_what_it_rested_on_once_its_layer_changes():
    sim = Simulation(G=1, collisions="bounce", pass_through={"ghost": "rock"})
    sim.spawn(mass=1, radius=1, pinned=True, layer="rock")
    sim.spawn(mass=0, radius=0.1, position=(0, 1.1))
    sim.advance(1)
    assert sim.positions[1, 1] == pytest.approx(1.1)
    sim.bodies.put(CollisionLayer, 1, "ghost")
    sim.advance(0.1)
    assert sim.positions[1, 1] == pytest.approx(1.1 - 0.5 * 0.1**2 / 1.1**2, abs=1e-5)


def test_the_searchers_cover_every_pair_that_can_touch():
    random = np.random.default_rng(1)
    for _ in range(30):
        pairs = {name: list(random.choice(list("abc"), random.integers(3))) for name in "abc"}
        sim = Simulation(pass_through=pairs)
        sim.spawn_many(mass=0, position=np.zeros((30, 2)))
        sim.bodies.put(CollisionLayer, slice(None), random.choice(["", *"abc"], 30))
        layers, rows = CollisionFilter.of_layers(sim.bodies, sim.world.rules), np.arange(30)
        solid = random.random(30) < 0.7
        searchers = choose_searchers(layers, solid)
        touch = layers.meet(rows[:, None], rows) & (solid[:, None] | solid)
        assert not (touch & ~searchers[:, None] & ~searchers).any()


def test_a_belt_is_swept_up_by_a_planet_but_never_searched_against_itself():
    sim = Simulation(G=0, step=0.5, pass_through={"asteroid": "asteroid"})
    sim.spawn(mass=1, radius=1, position=(-5, 0), velocity=(1, 0))
    places = np.random.default_rng(2).uniform(-3, 3, (600, 2))
    sim.spawn_many(mass=0, position=places, radius=1e-3)
    sim.spawn_many(mass=0, position=np.full((20, 2), 9.0), radius=1)
    sim.bodies.put(CollisionLayer, slice(1, None), "asteroid")
    layers = CollisionFilter.of_layers(sim.bodies, sim.world.rules)
    assert np.flatnonzero(choose_searchers(layers, sim.bodies.radius > 0)).tolist() == [0]
    sim.advance(10)
    assert len(sim.masses) == 21 + np.count_nonzero(abs(places[:, 1]) > 1.001)


def test_a_chain_of_merges_joins_no_bodies_that_do_not_meet():
    sim = Simulation(pass_through={"a": "b"})
    for mass, layer in (2, "a"), (1, ""), (1, "b"), (1, ""):
        sim.spawn(mass=mass, layer=layer)
    layers, pairs = CollisionFilter.of(sim.bodies, sim.world.rules), [[0, 1], [1, 2], [2, 3]]
    assert can_merge_in_turn(sim.bodies, layers, np.array(pairs)).tolist() == [True, False, True]


@pytest.mark.parametrize("mass", [0, 0.5])
def test_inside_a_body_gravity_is_that_of_a_uniform_sphere(mass):
    sim = Simulation(G=1, pass_through={"shot": "ship"})
    sim.spawn(mass=1, radius=1, layer="ship")
    sim.spawn(mass=mass, radius=0.1, velocity=(0.5, 0), layer="shot")
    sim.advance(4)  # from the centre, and through it again
    rate = np.sqrt(1 + mass)
    assert np.diff(sim.positions[:, 0]) == pytest.approx(0.5 / rate * np.sin(4 * rate), abs=1e-8)
    assert sim.accelerations()[1, 0] == pytest.approx(-np.diff(sim.positions[:, 0])[0])
    assert not mass or abs(sim.energy_drift()) < 1e-9


def test_fragments_keep_their_layer():
    sim = Simulation(G=1, collisions="shatter", pass_through={"rock": "ship"})
    sim.spawn(mass=1, radius=1, layer="rock")
    sim.spawn(mass=1, radius=1, position=(2.1, 0), velocity=(-8, 0), layer="rock")
    sim.advance(0.02)
    assert len(sim.masses) > 10 and set(layers_of(sim)) == {"rock"}


@pytest.mark.parametrize("form", [{"radius": 0.25}, {"shape": {"box": [0.5, 0.5]}}])
@pytest.mark.parametrize("shelf", [{"radius": 0.5}, {"shape": {"box": [3, 1]}}])
def test_in_earth_mode_a_body_falls_through_a_shelf_and_lands_on_the_floor(form, shelf):
    sim = Simulation(**VACUUM, bounce=0, pass_through={"ghost": ["ghost", "shelf"]})
    sim.spawn(mass=1, position=(0, 2), pinned=True, layer="shelf", **shelf)
    sim.spawn(mass=1, position=(0, 2.75), **form)
    sim.spawn(mass=1, position=(0, 0.25), layer="ghost", **form)
    sim.advance(1)
    assert sim.positions[1, 1] == pytest.approx(2.75, abs=0.01)
    sim.bodies.put(CollisionLayer, 1, "ghost")
    sim.advance(0.5)
    assert sim.positions[1, 1] == pytest.approx(2.75 - 9.81 * 0.5**2 / 2, abs=0.02)
    sim.advance(1)
    assert sim.positions[1:] == pytest.approx(np.array([[0, 0.25]] * 2), abs=0.01)


@pytest.mark.parametrize("count", [2, 300])
def test_layers_survive_a_save_and_a_pickle(tmp_path, count):
    ring = {"count": count, "distance": 5, "around": "Sun", "layer": "dust"}
    bodies = [{"name": "Sun", "mass": 1}, {"ring": ring}]
    sim = Simulation(G=1, pass_through={"dust": "dust", "7": []}, bodies=bodies)
    sim.save(tmp_path / "save.yaml")
    for other in Simulation.load(tmp_path / "save.yaml"), pickle.loads(pickle.dumps(sim)):
        assert layers_of(other) == ["", *["dust"] * count]
        assert other.world.rules.pass_through == (("dust", "dust"),)


def test_a_misspelt_layer_gets_a_suggestion():
    with pytest.raises(LevelError, match="did you mean 'asteroid'"):
        Simulation(pass_through={"asteroid": "asteriod"})
    sim = Simulation(pass_through={"red shot": ["red ship", "shot 1"], "shot 2": []})
    with pytest.raises(LevelError, match="did you mean 'red shot'"):
        sim.spawn(mass=0, layer="red shto")
    sim.spawn(mass=0, layer="coin")
    assert layers_of(sim) == ["coin"]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (["a", "b"], "give each layer with those"),
        ({"a": "b, c"}, r"in brackets: \[b, c\]"),
        ({f"layer {k}": [] for k in range(51)}, "the limit is 50"),
    ],
)
def test_a_bad_pass_through_is_explained(value, message):
    with pytest.raises(LevelError, match=message):
        Simulation(pass_through=value)
