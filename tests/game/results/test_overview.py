"""A simulation as a table, and its bodies in pandas."""

import copy
import math
from xml.etree import ElementTree

import cloudpickle
import esper
import numpy as np
import pandas
import pytest
from scenes import bits, orbiter, space, swarm

from gravbox.components import Bodies, Columnar, Mass, Position
from gravbox.game import Simulation


class Sail(Columnar):
    area: float = 0.0
    tilt: float = 0.0


class Remark(Columnar):
    text: str = ""


class Wanted(Columnar):
    pass


def shown(thing):
    """The page, and the text of each cell of its table."""
    page = ElementTree.fromstring(thing._repr_html_())
    return page, [[cell.text or "" for cell in row] for row in page.iter("tr")]


def test_the_table_has_the_name_the_date_and_units():
    sim = Simulation(name="Home", date="2027-08-02 10:07")
    sim.spawn(name="Sun", mass="1 Msun", radius="696 000 km")
    sim.spawn(mass="2 kg", position=("1.5 AU", 0, "-0.25 AU"), velocity=(0, "30 km/s", 0))
    page, (head, sun, rock) = shown(sim)
    title = "Home: 2 bodies, t = 0 s, 2 August 2027 10:07:00 UTC"
    assert "".join(page.find("p").itertext()) == repr(sim).splitlines()[0] == title
    assert head[:5] == ["name", "x (AU)", "y (AU)", "z (AU)", "vx (km/s)"]
    assert (sun[0], sun[-2:]) == ("Sun", ["1 Msun", "696 000 km"])
    assert rock[:8] == ["body 2", "1.500", "0.000", "-0.250", "0.000", "30.000", "0.000", "2 kg"]
    assert "color" not in sim._repr_html_()


@pytest.mark.parametrize("settings", [{}, {"G": 1}, {"mode": "earth"}])
def test_no_bodies_make_no_table(settings):
    sim = Simulation(**settings)
    assert shown(sim)[1] == shown(sim.bodies)[1] == []
    assert "0 bodies" in repr(sim) and "0 bodies" in repr(sim.bodies)
    assert not sim.bodies and pandas.DataFrame(sim.bodies).empty


@pytest.mark.parametrize("text", ["<b onclick='x'>A</b>", "$x^2$ & \\(y\\)", '</table>"&lt;'])
def test_a_users_text_stays_text(text):
    sim = space(name=text)
    sim.spawn(Remark(text), name=text, mass=1)
    for thing in (sim, sim.bodies):
        page, (_, row) = shown(thing)
        assert row[0] == row[-1] == text
        assert {"tex2jax_ignore", "mathjax_ignore"} <= set(page.get("class").split())
    assert shown(sim)[0].find("p/strong").text == text


def test_control_characters_and_long_text_are_not_shown():
    sim = space()
    sim.spawn(Remark("\x1b[2J\n" + "x" * 10_000), mass=1)
    assert "\x1b" not in repr(sim) and repr(sim).count("\n") == 2 and len(repr(sim)) < 400


def test_many_bodies_show_only_their_ends():
    bodies = Bodies()
    bodies.append(1_000_000)
    names = [row[0] for row in shown(bodies)[1][1:]]
    serials = [*range(1, 6), *range(999_996, 1_000_001)]
    assert names.pop(5) == "…" and names == [f"body {serial}" for serial in serials]
    assert len(shown(swarm(20))[1]) == 21 and len(shown(swarm(21))[1]) == 12


def test_showing_changes_neither_the_run_nor_the_current_world():
    watched, alone = swarm(15, radius=0.1), swarm(15, radius=0.1)
    for frame in range(1, 11):
        watched.advance_to(frame / 10)
        repr(watched), watched._repr_html_(), repr(watched.bodies), list(watched.bodies)
    alone.advance_to(1)
    assert bits(watched) == bits(alone)
    current = orbiter(1)
    repr(watched)
    esper.create_entity(Position(5, 0), Mass(0))
    assert "3 bodies" in repr(current)


@pytest.mark.parametrize("position", [(1, 2), (1, 2, 3)])
def test_a_data_frame_has_the_columns_of_record_and_the_programs_own(position):
    sim = space((2, (0, 0), (0, 0), 0.5))
    sim.spawn(Sail(3, 4), Remark("hi"), Wanted(), name="Kite", mass=0, position=position, spin=1)
    own = ["Sail.area", "Sail.tilt", "Remark.text", "Wanted"]
    frame, recorded = pandas.DataFrame(sim.bodies), sim.record(0, columns=own)
    del recorded["time"]
    pandas.testing.assert_frame_equal(frame, pandas.DataFrame(recorded), check_like=True)
    assert frame.loc[1, ["name", "x", "y", *own]].tolist() == ["Kite", 1, 2, 3, 4, "hi", 1]
    assert math.isnan(frame.loc[0, "Sail.area"]) and frame.loc[0, "name"] == "body 1"
    assert [(body.name, body.mass) for body in sim.bodies] == [("body 1", 2), ("Kite", 0)]


def test_the_columns_are_copies():
    sim = orbiter(1)
    table, frame = sim.bodies.to_dict(), pandas.DataFrame(sim.bodies)
    table["mass"][:] = table["y"][:] = 7
    sim.advance(1)
    assert frame.x.tolist() == [0, 1]
    assert sim.positions[1] == pytest.approx((math.cos(1), math.sin(1)))
    assert len(sim.bodies) == 2 and sim.bodies == sim.bodies != copy.copy(sim.bodies)


def test_cloudpickle_keeps_the_values_of_a_class_that_it_sends_whole():
    class Charge(Columnar):  # like one of a notebook, it cannot be imported
        amount: float = 0.0

    sim = orbiter(1)
    sim.spawn(Charge(2), mass=0, position=(3, 0))
    clone = cloudpickle.loads(cloudpickle.dumps(sim))
    for each in (sim, clone):
        np.testing.assert_equal(each.bodies.to_dict()["Charge.amount"], [np.nan, np.nan, 2])
