"""Dates: the forms that are read, and the time scales behind them."""

import datetime
import pickle
import random

import numpy as np
import pytest
from level_files import mistakes

from gravbox.levels import LevelError, is_date, make_level, read_date

pytestmark = pytest.mark.filterwarnings("error")
CAIRO = datetime.timezone(datetime.timedelta(hours=3))


@pytest.mark.parametrize(
    "written",
    [
        *("2027-08-02 10:07", "2027-08-02T10:07:00Z", " 2027-8-2  10:07 UTC", "2027/08/02 10:07"),
        *("2027-08-02T13:07+03:00", "2027-08-02 04:37 -0530", "2027-08-02 12:07 UTC+2"),
        *("2 August 2027 10:07", "2 aug 2027, 10:07", "August 2nd, 2027 at 10:07 am"),
        *("2027-Aug-02 10:07:00.0000", "2027 Aug 02 10:07", "2027‑08‑02\u00a010:07"),
        datetime.datetime(2027, 8, 2, 10, 7),
        datetime.datetime(2027, 8, 2, 13, 7, tzinfo=CAIRO),
        np.datetime64("2027-08-02T10:07"),
    ],
    ids=str,
)
def test_a_date_as_people_write_it(written):
    assert is_date(written) and read_date(written) == "2027-08-02 10:07"


@pytest.mark.parametrize("text", ["2027", "2 days", "3 decades", "1e-3", "1 000 s", "2000 years"])
def test_a_length_of_time_is_no_date(text):
    assert not is_date(text)


@pytest.mark.parametrize(
    ("utc", "tdb", "ahead"),
    [  # TT is 32.184 s ahead of atomic time, and that is the leap seconds ahead of UTC
        ("1972-01-01", "JD 2441317.5", 42.184),
        ("2000-01-01 12:00", "JD 2451545", 64.184),
        ("2027-01-01", "MJD 61406", 69.184),
        ("2200-12-31", "2200-12-31 00:00 TDB", 69.184),
        ("1900-01-01", "JD 2415020.5", -2.0),
    ],
)
def test_a_calendar_date_is_utc_and_a_julian_date_tdb(utc, tdb, ahead):
    assert read_date(utc).seconds - read_date(tdb).seconds == pytest.approx(ahead, abs=2e-3)


def test_a_leap_second_has_a_name():
    before = read_date("2016-12-31 23:59:59")
    assert [before.plus(1), before.plus(2)] == ["2016-12-31 23:59:60", "2017-01-01"]
    assert read_date("2016-12-31 23:59:60").seconds - before.seconds == pytest.approx(1, abs=1e-6)
    start_of_utc = read_date("1960-01-01").seconds
    assert start_of_utc - read_date("1959-12-31 23:59:59").seconds == pytest.approx(1, abs=0.01)


def test_any_date_goes_to_seconds_and_back():
    draw, start = random.Random(1), datetime.datetime(1800, 1, 1)
    for _ in range(300):
        date = read_date(start + datetime.timedelta(seconds=draw.randrange(401 * 365 * 86400)))
        assert date.plus(0) == date == pickle.loads(pickle.dumps(date))


def test_today_and_far_beyond():
    before = datetime.datetime.now(datetime.UTC).date()
    today = make_level(date="Today").date
    assert today in (str(before), str(datetime.datetime.now(datetime.UTC).date()))
    assert read_date("JD 2451545").plus(1e9 * 86400) == "JD 1002451545.0"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("02/08/2027", "year first"),
        ("2027-02-30", "day is out of range"),
        ("2027-08-02 25:00", "hour must be"),
        ("2027-08-02 23:59:60", "no such second"),
        ("2 Brumaire 2027", "month"),
        ("1799-12-31", "from 1800 to 2200"),
        ("2201-01-01", "from 1800 to 2200"),
        ("JD 5", "from 1800 to 2200"),
        ("MJD " + "9" * 90, "from 1800 to 2200"),
        ("2461406.5", "write JD 2461406.5"),
        ("2027", "such as 2027-08-02"),
        ("[2027, 8]", "such as 2027-08-02"),
    ],
)
def test_a_bad_date_is_refused_with_its_line(tmp_path, text, words):
    (found,) = mistakes(tmp_path, f"name: A\ndate: {text}")
    assert found.startswith("level.yaml:2: date: ") and words in found


def test_the_clock_at_a_date():
    level = make_level(date="2016-12-31")
    assert level.time_at("2017-01-01") == pytest.approx(86401, abs=1e-3)
    assert level.time_at("2 h") == 7200
    with pytest.raises(LevelError, match="calendar stands at 2016-12-31"):
        level.time_at("2016-12-30")
    with pytest.raises(LevelError, match="has no `date`"):
        make_level().time_at("2016-12-30")
