"""Converts between the calendar and TDB, the even time of the planets' equations of motion.

From 1960 the calendar is UTC. No leap second is assumed after the last that pyerfa knows. Before
1960 there was no UTC, and the calendar is Universal Time, which follows the Earth's rotation.

pyerfa is imported on first use. Its bare functions are called, which give a status and never warn.
"""

import datetime
from typing import Any, NamedTuple

import numpy as np

J2000, DAY = 2_451_545, 86_400.0
"""The Julian date from which seconds are counted, and the seconds of a day."""
MJD_ZERO = 2_400_000.5
"""The Julian date from which modified Julian dates are counted."""
_YEAR = 365.25 * DAY
_FIRST_YEAR_OF_UTC = 1960
_START_OF_UTC = (2_436_934.5 - J2000) * DAY + 33.127  # in seconds of TT
# TT less Universal Time, in seconds, in 1800, 1810 and so on up to 1960. The values are those of
# Morrison, Stephenson, Hohenkerk and Zawilski (2021).
_DELTA_T = (
    *(18.4, 15.7, 16.5, 10.8, 7.6, 9.3, 9.0, 2.4, -3.2, -3.9),
    *(-2.0, 11.1, 21.6, 24.4, 24.4, 28.9, 33.127),
)


class Calendar(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int
    second: float


def seconds_of(at: Calendar, is_tdb: bool = False) -> float:
    """Seconds of TDB since J2000. With `is_tdb` the calendar is in TDB already."""
    erfa, is_utc = _erfa(), at.year >= _FIRST_YEAR_OF_UTC and not is_tdb
    day, fraction, _ = erfa.dtf2d("UTC" if is_utc else "", *at)
    if is_utc:
        day, fraction, _ = erfa.taitt(*erfa.utctai(day, fraction)[:2])
    seconds = float((day - J2000) * DAY + fraction * DAY)
    if is_tdb:
        return seconds
    seconds += 0.0 if is_utc else _delta_t(seconds)
    return seconds + _tdb_less_tt(seconds)


def calendar_of(seconds: float, decimals: int) -> Calendar | None:
    """The reverse, with the second rounded. None if the year is not one of four digits."""
    if not -999 * _YEAR < seconds < 7999 * _YEAR:
        return None
    scale, day, fraction = civil_time(seconds)
    year, month, day, clock, _ = _erfa().d2dtf(scale, decimals, day, fraction)
    hour, minute, second, digits = clock.item()
    return Calendar(int(year), int(month), int(day), hour, minute, second + digits / 10**decimals)


def civil_time(seconds: float) -> tuple[str, float, float]:
    """The calendar's scale at an instant, and the Julian date in that scale, as two parts."""
    erfa, terrestrial = _erfa(), seconds - _tdb_less_tt(seconds)
    if terrestrial < _START_OF_UTC:
        days, rest = divmod(terrestrial - _delta_t(terrestrial), DAY)
        return "UT1", J2000 + days, rest / DAY
    days, rest = divmod(terrestrial, DAY)
    day, fraction, _ = erfa.taiutc(*erfa.tttai(J2000 + days, rest / DAY)[:2])
    return "UTC", day, fraction


def ends_with_leap_second(day: datetime.date) -> bool:
    days = day, day + datetime.timedelta(1)
    before, after = (_erfa().dat(each.year, each.month, each.day, 0.0)[0] for each in days)
    return after - before == 1


def _delta_t(seconds: float) -> float:
    years = np.arange(1800, _FIRST_YEAR_OF_UTC + 1, 10)
    return float(np.interp(2000 + seconds / _YEAR, years, _DELTA_T))


def _tdb_less_tt(seconds: float) -> float:
    """At the Earth's centre. It is never more than 2 ms."""
    return float(_erfa().dtdb(J2000, seconds / DAY, 0.0, 0.0, 0.0, 0.0))


def _erfa() -> Any:
    import erfa

    return erfa.ufunc
