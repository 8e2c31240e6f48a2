"""The numbers behind the graphs, and their export."""

import csv

import pytest
from pytest import approx

from gravbox.game.window.editing.commands import Configure, Edit
from gravbox.game.window.graphs import recorder as charts
from gravbox.game.window.graphs.recorder import Recorder


@pytest.fixture(autouse=True)
def every_frame(monkeypatch):
    monkeypatch.setattr(charts, "SHARES", (1e9, 1e9))


def graph(session, frames):
    session.drawer = "graphs"
    session.frame(0.01)
    session.scene.paused = False
    for _ in range(frames):
        session.frame(0.05)
    session.scene.paused = True
    return dict(zip(charts.COLUMNS, Recorder.of(session.scene).rows.T, strict=True))


def test_what_a_merge_takes_is_apart_from_drift_and_a_rewind_takes_it_back(sit):
    big = {"mass": 3, "radius": 1, "velocity": [1, 0]}
    small = {"mass": 1, "radius": 0.5, "position": [2.4, 0.5], "velocity": [-2, 0]}
    session = sit(G=0, warp=1, bodies=[big, small])
    seen = graph(session, 20)
    assert seen["kinetic"][[0, -1]] == approx([3.5, 0.125])
    assert seen["lost"][[0, -1]] == approx([0, 3.375])
    assert seen["drift"] == approx(0 * seen["time"], abs=1e-12)
    assert seen["momentum_x"] == approx(1 + 0 * seen["time"])
    assert seen["angular_momentum"][0] == approx(1)
    session.scene.seek(0.1)
    seen = graph(session, 2)
    assert seen["time"][-1] == approx(0.2) and not seen["lost"].any()


def test_a_block_that_friction_holds_has_a_speed_of_exactly_zero(sit):
    session = sit("slope")
    session.scene.perform(Configure({"friction": 0.655}))
    speeds = graph(session, 10)["speed"]
    assert len(speeds) >= 10 and not speeds.any()


def test_drift_is_the_integrators_error_and_never_an_edit(sit):
    moon = {"mass": 0.1, "orbit": {"around": "Sun", "a": 1, "e": 0.5}}
    sun = {"name": "Sun", "mass": 1}
    session = sit(G=1, warp=1, integrator="taylor2", step=0.01, bodies=[sun, moon])
    seen = graph(session, 10)
    drift = seen["drift"][-1]
    assert drift == approx(seen["total"][-1] - seen["total"][0]) and drift > 1e-4
    session.scene.perform(Edit(2, mass=0.5))
    assert graph(session, 0)["drift"][-1] == drift


def test_on_earth_the_loss_is_what_bounces_took(sit):
    ball = {"mass": 2, "radius": 0.1, "position": [0, 1.1]}
    seen = graph(sit(mode="earth", fluid_density=0, bounce=0.5, warp=1, bodies=[ball]), 12)
    assert seen["lost"][-1] == approx(2 * 9.81 * (1 - 0.5**2), rel=1e-2)
    assert not seen["drift"].any()


def test_nothing_is_measured_until_it_is_looked_at_and_the_export_is_exact(star, monkeypatch):
    monkeypatch.setattr(charts, "KEPT", 4)
    star.frame()
    assert not len(Recorder.of(star.scene).rows)
    star.click((840, 360))
    seen = graph(star, 21)
    assert seen["time"] == approx([0.9, 0.95, 1, 1.05])
    assert seen["distance"] == approx([1] * 4) and seen["speed"] == approx([1] * 4)
    star.export_graphs()
    star.export_graphs()
    first, _ = sorted(star.store.saves.glob("*.csv"))
    rows = list(csv.DictReader(first.read_text().splitlines()))
    assert [float(row["speed"]) for row in rows] == seen["speed"].tolist()
