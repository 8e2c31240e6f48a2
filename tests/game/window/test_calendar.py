"""Typing a date, and opening a level that must first be run to its date."""

import math
import time

import pytest
from level_files import write

from gravbox.game.window.editing.calendar import Calendar

DAY = 86400
EARTH = {"name": "Earth", "gm": 3.986e14, "radius": 6e6}
MOON = {"name": "Moon", "mass": 1, "radius": 1, "orbit": {"around": "Earth", "period": 8 * DAY}}


def frames_while(session, condition):
    while condition():
        session.frame()
        time.sleep(0.001)
    session.frame(0.2)


def go_to(session, text):
    calendar = Calendar.of(session.scene)
    assert calendar.go_to(text) is None
    frames_while(session, lambda: calendar.goal)
    return math.degrees(math.atan2(*session.scene.sim.positions[1, ::-1]))


def test_a_typed_date_leads_on_and_back(sit):
    session = sit(date="2020-01-10", bodies=[EARTH, MOON])
    assert session.readings.date == "10 January 2020, 00:00:00 UTC"
    for text, degrees in (("13 Jan 2020", 135), ("2020-01-11", 45), ("2020-01-07", -135)):
        assert go_to(session, text) == pytest.approx(degrees, abs=1e-4)
    assert session.readings.date == "7 January 2020, 00:00:00 UTC" and session.scene.paused
    assert go_to(session, "2020-01-09") == pytest.approx(-45, abs=1e-4)
    assert "year first" in Calendar.of(session.scene).go_to("1/2/2020")
    session.undo()
    assert session.scene.sim.date == "2020-01-11"
    go_to(session, "2019-12-01")
    session.reset()
    assert session.scene.sim.date == "2020-01-10"


def test_air_bars_the_way_back(sit):
    air = {"atmosphere": {"density": 1, "scale_height": 8000}}
    session = sit(date="2020-01-10", bodies=[EARTH | air, MOON])
    assert go_to(session, "2020-01-07") == 0
    assert "cannot be run backwards" in session.scene.notices["calendar"].text


def test_a_level_is_run_to_its_date_behind_the_scene(star, tmp_path):
    moon = "{mass: 0, orbit: {around: Earth, period: 8 days}}"
    text = f"epoch: 2020-01-10\ndate: 2020-01-12\nbodies: [{{name: Earth, gm: 4e14}}, {moon}]"
    path, first = write(tmp_path, text), star.scene
    star.open(path)
    assert star.scene is first and star.navigator.opening
    frames_while(star, lambda: star.navigator.opening)
    assert star.scene.source == path and star.scene.sim.positions[1, 1] > 1e8

    star.open(path)
    star.open("leo")  # which takes its place
    assert not star.navigator.opening and star.scene.source.stem == "leo"
