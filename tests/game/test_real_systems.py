"""Each system of Space does its own job, and a user's system may do anything anywhere."""

import math
import pickle
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from scenes import bits, orbiter, space

from gravbox.components import BlackHole, Columnar
from gravbox.game import Force, ForceSystem, Simulation, System
from gravbox.game.world_copy import WorldCopy
from gravbox.levels import LevelError, register_outcome
from gravbox.systems.physics.contacts.outcomes import BUILT_IN, OUTCOMES

SPACE = ["gravity", "relativity", "oblateness", "atmosphere"]
SPACE += ["engines", "integration", "turning", "collisions", "tides", "borders", "wrapping"]
SPACE += ["sensors", "lifetimes", "trails"]
EVERYDAY = ["gravity", "integration", "collisions", "borders", "trails"]  # the rest need a key


def effects(sim):
    """Which systems' effects show, in a scene that gives each something to do."""
    sim.spawn(name="Sun", mass=0.01, position=(0, -9))
    sim.spawn(name="Falling", mass=1e-9, position=(0, -8))
    sim.spawn(name="Runner", mass=0, position=(9, 9), velocity=(1.5, 0))
    sim.spawn(name="Target", mass=0, position=(-9, 9), radius=0.1)
    sim.spawn(name="Bullet", mass=0, position=(-9.1, 9), radius=0.01)
    sim.advance(1)
    row = sim.bodies.named
    seen = {
        "gravity": sim.velocities[row("Falling"), 1] == pytest.approx(-0.01, rel=0.02),
        "integration": sim.positions[row("Runner"), 0] != 9,
        "collisions": row("Bullet") is None,
        "borders": sim.velocities[row("Runner"), 0] < 0,
        "trails": sim.world.trails.written.any(),
    }
    return {name for name, shows in seen.items() if shows}


def box():
    return space(borders={"width": 20, "height": 20})


@pytest.mark.parametrize("name", EVERYDAY)
def test_removing_a_system_takes_just_its_effect(name):
    sim = box()
    sim.remove_system(name)
    # What does not move is not pulled anywhere, and meets no wall.
    gone = {"gravity", "integration", "borders"} if name == "integration" else {name}
    assert effects(sim) == set(EVERYDAY) - gone
    falling = sim.bodies.named("Falling")
    assert sim.accelerations()[falling].any() == (name != "gravity")
    assert (sim.energy() < 0) == (name != "gravity")


@pytest.mark.parametrize(
    ("name", "settings", "keys"),
    [
        ("relativity", {"relativity": True, "c": 30}, {}),
        ("oblateness", {}, {"j2": 0.1}),
        ("atmosphere", {}, {"atmosphere": {"density": 1e-3, "scale_height": 0.5}}),
        ("tides", {"collisions": "shatter"}, {}),
    ],
)
def test_removing_a_system_that_a_key_asks_for_leaves_keplers_orbit(name, settings, keys):
    def misses_circle(remove):
        sim = Simulation(G=1, **settings)
        sim.spawn(name="Planet", mass=1, radius=0.5, pinned=True, **keys)
        sim.spawn(mass=1e-3, radius=0.1, position=(1, 0), velocity=(0, 1))
        if remove:
            sim.remove_system(name)
        sim.advance(1)
        return len(sim.bodies) > 2 or math.dist(sim.positions[1], (math.cos(1), math.sin(1))) > 1e-6

    assert misses_circle(remove=False) and not misses_circle(remove=True)


class Newton(ForceSystem):
    conserves_energy = True

    def forces(self):
        return [Force(self.pull)]

    def pull(self, stage):
        gap = stage.position[None] - stage.position[:, None]
        cubes = np.linalg.norm(gap, axis=2) ** 3 + np.eye(len(gap))
        stage.acceleration += stage.G * (gap * (stage.mass / cubes)[..., None]).sum(1)

    def potential_energy(self, bodies):
        first, second = np.triu_indices(len(bodies), 1)
        distance = np.linalg.norm(bodies.position[first] - bodies.position[second], axis=1)
        return -self.world.rules.G * (bodies.mass[first] * bodies.mass[second] / distance).sum()


class Euler(System):
    period = 0.01

    def process(self, dt):
        bodies = self.world.bodies
        bodies.velocity[:] += dt * self.world.accelerations()
        bodies.position[:] += dt * bodies.velocity


class Swallow(System):
    stepping = True

    def process(self):
        if (row := self.world.bodies.named("Bullet")) is not None:
            self.world.bodies.remove(row)


class Mirror(System):
    period = 0.01

    def process(self):
        position, velocity = self.world.bodies.position, self.world.bodies.velocity
        velocity[(abs(position) > 10) & (position * velocity > 0)] *= -1


class Crumbs(System):
    period = 0.1

    def process(self):
        world, bodies = self.world, self.world.bodies
        world.trails.fit(bodies, None)
        world.trails.record(world.time, bodies, bodies.position, bodies.velocity)


REPLACEMENTS = dict(zip(EVERYDAY, (Newton, Euler, Swallow, Mirror, Crumbs), strict=True))


@pytest.mark.parametrize("names", [*([name] for name in EVERYDAY), EVERYDAY], ids=" ".join)
def test_the_others_work_on_when_a_system_is_replaced(names):
    sim = box()
    for name in names:
        sim.add_system(REPLACEMENTS[name](), replace=name)
    assert sim.systems == SPACE
    assert effects(sim) == set(EVERYDAY)


def test_a_system_removed_through_esper_is_gone_too():
    sim = orbiter(1)
    sim.advance(math.pi / 2)
    esper.remove_processor(type(sim.world.physics.force_systems[0]))
    sim.advance(1)
    assert sim.positions[1] == pytest.approx([-1, 1])


def test_without_gravity_a_black_hole_does_not_pull_and_a_merge_loses_no_potential():
    sim = space((1, (0, 0), (0, 0), 0.5), (1, (3, 0), (-2, 0), 0.5), c=1e3)
    sim.spawn(BlackHole(), mass=1, position=(0, 5))
    sim.remove_system("gravity")
    assert not sim.accelerations().any()
    sim.advance(2)
    assert (sim.energy(), sim.world.lost, sim.energy_drift()) == pytest.approx((1, 1, 0))


def test_a_force_system_shows_in_the_readings_and_in_previews():
    ours, theirs = (space((1, (0, 0)), (0.5, (1, 0), (0, 1))) for _ in range(2))
    theirs.add_system(Newton(), replace="gravity")
    np.testing.assert_allclose(theirs.accelerations(), ours.accelerations())
    assert theirs.energy() == pytest.approx(ours.energy())
    preview = WorldCopy(theirs.world)
    for each in (ours, theirs, preview):
        each.advance_to(1)
    np.testing.assert_allclose(theirs.positions, ours.positions, atol=1e-7)
    np.testing.assert_array_equal(preview.world.bodies.position, theirs.positions)
    assert abs(theirs.energy_drift()) < 1e-7


class Drift(System):
    period = 0.5

    def process(self, dt):
        self.world.bodies.position[:] += dt * self.world.bodies.velocity


def drifting(*bodies, **settings):
    sim = space(*bodies, G=0, **settings)
    sim.add_system(Drift(), replace="integration")
    return sim


def test_nothing_tunnels_when_a_plain_system_moves_the_bodies():
    pair = (3, (0, 0), (0, 0), 0.5), (1, (-2, 0), (40, 0), 0.5)
    merging, bouncing = drifting(*pair), drifting(*pair, collisions="bounce")
    walled = drifting((1, (0, 0), (31, 0)), borders={"width": 4, "height": 2})
    for sim in (merging, bouncing, walled):
        sim.advance(1)
    assert merging.positions.tolist() == [pytest.approx([-0.5 + 10, 0])]
    assert bouncing.positions[:, 0] == pytest.approx([20 * 0.975, -1 - 20 * 0.975])
    assert walled.positions[0, 0] == pytest.approx(-1)


def test_a_body_that_is_put_somewhere_meets_nothing_on_the_way():
    class Jump(System):
        period = 1

        def process(self):
            self.world.bodies.position[1] *= -1

    sim = space((1, (0, 0), (0, 0), 0.5), (1, (-9, 0), (1, 0), 0.5), G=0)
    sim.add_system(Jump(), replace="integration")
    sim.advance(1)
    assert sim.positions[:, 0].tolist() == [0, 9]


PLACES = [{"before": "gravity"}, *({"after": name} for name in SPACE)]
TIMINGS = [{}, {"period": 0.05}, {"stepping": True}]


@pytest.mark.parametrize("timing", TIMINGS, ids=str)
@pytest.mark.parametrize("place", PLACES, ids=str)
def test_a_system_may_write_add_and_remove_wherever_it_stands(place, timing):
    class Meddler(System):
        at = None

        def process(self, dt):
            bodies = self.world.bodies
            if self.at is None and self.world.time > 0.2:
                self.at = self.world.time
                bodies.remove(1)
                bodies.velocity[2] *= -1
                rows = bodies.append(9)
                bodies.position[rows] = [(0, 5 + k) for k in range(9)]

    vars(meddler := Meddler()).update(timing)
    sim = space((1, (0, 0), (0, 0), 0.1), *[(0, (r, 0), (0, r**-0.5), 0.01) for r in (2, 1, 4)])
    sim.add_system(meddler, **place)
    for frame in range(1, 11):
        sim.advance_to(frame / 10)
    back = (2 * meddler.at - 1) / 8
    assert len(sim.entities) == 12
    assert sim.positions[1] == pytest.approx((math.cos(1), math.sin(1)), abs=1e-9)
    assert sim.positions[2] == pytest.approx((4 * math.cos(back), 4 * math.sin(back)), abs=1e-9)
    assert sim.velocities[3, 1] == pytest.approx(-(1 - meddler.at) / 25, rel=0.01)


class Damping(System):
    stepping = True

    def process(self, dt):
        self.world.bodies.velocity[:] *= math.exp(-dt)


@pytest.mark.parametrize("mode", ["space", "earth"])
def test_a_stepping_system_runs_after_each_step_whatever_the_frames(mode):
    results = set()
    for frames in (1, 7, 120):
        sim = Simulation(mode=mode, **({"fluid_density": 0} if mode == "earth" else {}))
        sim.spawn(mass=1, radius=0.1, position=(0, 50), velocity=(1, 0))
        sim.add_system(Damping())
        for time in np.linspace(0, 1, frames + 1):
            sim.advance_to(time)
        results.add(bits(sim))
    assert len(results) == 1
    assert sim.velocities[0, 0] == pytest.approx(math.exp(-1), rel=0.04)  # one step may be open


class Wind(Columnar):
    physical = True
    push: float = 0.0


def test_a_write_to_a_physical_component_is_an_edit():
    class Blowing(ForceSystem):
        def forces(self):
            push = self.world.bodies.column(Wind).copy()

            def blow(stage):
                stage.acceleration[:, 0] += push

            return [Force(blow)]

    sim = space(G=0)
    leaf = sim.spawn(Wind(1), mass=1)
    sim.add_system(Blowing())
    sim.advance(1)
    esper.component_for_entity(leaf, Wind).push = -1
    sim.advance(1)
    assert [sim.positions[0, 0], sim.velocities[0, 0]] == pytest.approx([1, 0], abs=1e-9)


class Charge(Columnar):
    on_merge = "sum"
    amount: float = 0.0


class Heat(Columnar):
    on_merge = "mean"
    kelvin: float = 0.0


class Armour(Columnar):
    on_merge = "max"
    front: float = 0.0
    back: float = 0.0


class Story(Columnar):
    text: str = ""

    def on_merge(self, absorbed):
        self.text += f" ate {absorbed.text}"


class Paint(Columnar):
    coats: float = 0.0


@dataclass
class Cargo:
    goods: list

    def on_merge(self, absorbed):
        self.goods += absorbed.goods


@pytest.mark.parametrize("crowd", [0, 500])
def test_each_component_combines_as_it_says(crowd):
    sim = space(G=0, step=10)
    parts = Charge(1), Heat(100), Armour(1, 5), Story("Big"), Cargo(["ore"]), Paint(1)
    big = sim.spawn(*parts, mass=3, radius=1)
    parts = Charge(-1), Heat(500), Armour(4, 2), Story("Small"), Cargo(["ice"]), Paint(9)
    sim.spawn(*parts, mass=1, radius=0.1, position=(2, 0), velocity=(-1, 0))
    sim.spawn_many(mass=0, position=[(0, 9 + k) for k in range(crowd + 1)], radius=0.1)
    sim.advance(2)
    assert [esper.component_for_entity(big, type(part)).values() for part in parts[:4]] == [
        (0,),
        (200,),
        (4, 5),
        ("Big ate Small",),
    ]
    assert esper.component_for_entity(big, Cargo).goods == ["ore", "ice"]
    assert esper.component_for_entity(big, Paint).coats == 1


def test_a_survivor_gains_a_component_that_combines():
    sim = space(G=0)
    big = sim.spawn(mass=3, radius=1)
    sim.spawn(Charge(2), Cargo(["ice"]), Paint(1), mass=1, position=(0.5, 0))
    sim.advance(0)
    assert esper.component_for_entity(big, Charge).amount == 2
    assert esper.component_for_entity(big, Cargo).goods == ["ice"]
    assert not esper.has_component(big, Paint)


@pytest.mark.parametrize("seed", range(3))
def test_a_sum_is_kept_through_any_chain_of_merges(seed):
    random, sim = np.random.default_rng(seed), space()
    sim.spawn_many(mass=random.random(200), position=random.random((200, 2)), radius=0.03)
    sim.bodies.put(Charge, slice(0, 150), charges := random.integers(-5, 5, 150))
    sim.advance(0.05)
    assert len(sim.masses) < 50 and sim.bodies.column(Charge).sum() == charges.sum()


def test_an_unknown_rule_of_merging_is_refused():
    with pytest.raises(TypeError, match="one of sum, mean, max, min, or a method"):

        class Wrong(Columnar):
            on_merge = "total"


@pytest.fixture(autouse=True)
def own_outcomes():
    """Each test registers its outcomes for itself alone."""
    yield
    for name in OUTCOMES.keys() - BUILT_IN:
        del OUTCOMES[name]


PAIR = (1, (0, 0), (0, 0), 0.5), (1, (-2, 0), (1, 0), 0.5)


def test_a_user_s_outcome_may_remove_bodies_and_is_saved(tmp_path):
    @register_outcome
    def annihilate(world, pairs):
        world.bodies.remove(pairs.ravel())

    sim = space(*PAIR, (1, (0, 9), (1, 0), 0.5), G=0, collisions="annihilate")
    sim.save(tmp_path / "saved.yaml")
    for each in (pickle.loads(pickle.dumps(sim)), Simulation.load(tmp_path / "saved.yaml")):
        each.advance(0.99)
        assert len(each.entities) == 3
        each.advance(1.01)
        assert each.positions.tolist() == [pytest.approx([2, 9])]
    with pytest.raises(LevelError, match="annihilate"):
        space(collisions="anihilate")


def test_an_outcome_that_only_watches_lets_the_pair_through_once():
    times = []

    @register_outcome
    def sense(world, pairs):
        times.append(world.time)

    sim = space(*PAIR, G=0, collisions="sense", borders={"width": 7, "height": 7})
    sim.advance(10)
    assert times == pytest.approx([1, 7])


def test_an_inelastic_outcome_ends_at_rest():
    @register_outcome
    def thud(world, pairs):
        world.bodies.velocity[pairs[:, 1]] *= -0.5

    sim = space((1, (0, 0), (0, 0), 1), (0, (2, 0), (0, 0), 0.1), collisions="thud")
    sim.advance(100, budget=20)
    assert [sim.time, *sim.positions[1]] == pytest.approx([100, 1.1, 0])


def test_a_bad_write_by_an_outcome_is_explained():
    @register_outcome
    def spoil(world, pairs):
        world.bodies.velocity[0] = math.nan

    sim = space(*PAIR, G=0, collisions="spoil")
    with pytest.raises(ValueError, match="velocity is nan"):
        sim.advance(2)
    assert sim.time == pytest.approx(1) and np.isfinite(sim.velocities).all()
