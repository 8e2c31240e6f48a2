"""Dates, as people write them and as astronomers do.

A calendar date is UTC, and a Julian date is TDB, as JPL gives them.
"""

from __future__ import annotations

import datetime
import re
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import LevelError, describe_value
from ..sky.time_scales import (
    DAY,
    J2000,
    MJD_ZERO,
    Calendar,
    calendar_of,
    ends_with_leap_second,
    seconds_of,
)
from .keys import Scope
from .values import ValueType, quantity

FIRST_YEAR, LAST_YEAR = 1800, 2200
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_NOON_2000 = datetime.datetime(2000, 1, 1, 12)
_FORMS = "give a date such as 2027-08-02, 2027-08-02 10:07, JD 2461406.5 or today"

_MONTH, _DAY = r"(?P<month>[a-z]{3,9})\.?", r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_CLOCK = (
    r"(?:(?:t|,? |,? at )(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r"(?: ?(?P<half>[ap]m))?)?"
    r"(?: ?(?:(?P<tdb>tdb|tt)|z|ut|utc|gmt)? ?(?P<offset>[-+]\d\d?(?::?[0-5]\d)?)?)"
)
_CALENDARS = (
    r"(?:a\.d\. )?(?P<year>\d{4})[-/.](?P<month>\d{1,2}|[a-z]{3,9})[-/.](?P<day>\d{1,2})",
    rf"(?P<year>\d{{4}}) {_MONTH} {_DAY}",
    rf"{_DAY}[- ]{_MONTH},?[- ](?P<year>\d{{4}})",
    rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})",
)
_JULIAN = r"(?P<kind>m?jd) ?(?P<days>\d+(?:\.\d*)?)(?: tdb| tt)?"
_BARE_JULIAN = r"2[345]\d{5}([.,]\d*)?"
"""A number that is far more likely a Julian date than so many seconds."""
_YEAR_LAST = r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}\b"
_LIKE_A_DATE = (
    rf"today|now|m?jd|a\.d\.|\d{{4}}[-/]\w|\d+[-/.]\d+[-/.]\d|"
    rf".*\b(?:{'|'.join(f'{month[:3]}|{month}'.lower() for month in _MONTHS)}|sept)\b"
)


class Date(str):
    """An instant. As text it is a date that a level can hold.

    >>> date = read_date("2 August 2027, 10:07")
    >>> date, round(date.julian, 5)
    ('2027-08-02 10:07', 2461619.92233)
    >>> date.plus(90.5)
    '2027-08-02 10:08:30.5'
    """

    @cached_property
    def seconds(self) -> float:
        """Seconds of TDB since JD 2451545, which is noon of 1 January 2000."""
        if self.startswith("JD"):
            whole, _, fraction = self[3:].partition(".")
            return ((int(whole) - J2000) + float(f"0.{fraction}")) * DAY
        *whole, second = [*re.split("[- :]", self.removesuffix(" TDB")), 0, 0, 0][:6]
        return seconds_of(Calendar._make([*map(int, whole), float(second)]), self.endswith("TDB"))

    @property
    def julian(self) -> float:
        """The Julian date, in TDB."""
        return J2000 + self.seconds / DAY

    def plus(self, seconds: float) -> Date:
        """The date so much later, with its text rounded to a millisecond."""
        later = self.seconds + seconds
        fields = calendar_of(later, 3)
        date = Date(_as_text(fields) if fields else f"JD {J2000 + later / DAY:.1f}")
        date.seconds = later
        return date

    def in_words(self) -> tuple[str, str]:
        """The day and the time of day, as ("2 August 2027", "10:07:00 UTC")."""
        if not (at := calendar_of(self.seconds, 0)):
            return str(self), ""
        day = f"{at.day} {_MONTHS[at.month - 1]} {at.year}"
        return day, f"{at.hour:02}:{at.minute:02}:{at.second:02.0f} UTC"


def is_date(value: Any) -> bool:
    """Whether a value is meant as a date, rightly written or not, and not as a length of time."""
    if isinstance(value, str):
        return bool(re.match(_LIKE_A_DATE, _tidy(value)))
    return isinstance(value, datetime.date | np.datetime64)


def read_date(value: Any) -> Date:
    """A date from text, or from Python's or numpy's own types. Raises LevelError."""
    if isinstance(value, Date):
        return value
    found, text = f"found {describe_value(value)}", _tidy(str(value))
    if text in ("today", "now"):
        now = datetime.datetime.now(datetime.UTC)
        text = f"{now:%Y-%m-%d}" if text == "today" else f"{now:%Y-%m-%d %H:%M:%S}"
    if julian := re.fullmatch(_JULIAN, text):
        is_modified = julian["kind"] == "mjd"
        date = Date(f"JD {float(julian['days']) + MJD_ZERO if is_modified else julian['days']}")
        first, last = (
            (datetime.datetime(year, 1, 1) - _NOON_2000).total_seconds()
            for year in (FIRST_YEAR, LAST_YEAR + 1)
        )
        if not ("e" not in date and first <= date.seconds < last):
            raise _out_of_range(found)
        return date
    if match := next(
        filter(None, (re.fullmatch(each + _CLOCK, text) for each in _CALENDARS)), None
    ):
        return _calendar_date(match, found)
    if re.match(_YEAR_LAST, text):
        raise LevelError(
            f"{found}, in which the day and the month could be either way round; "
            "give the year first, as 2027-08-02"
        )
    if re.fullmatch(r"2\d{6}(\.\d*)?", text):
        raise LevelError(f"{found}; for a Julian date write JD {text}")
    raise LevelError(f"{found}; {_FORMS}")


def _tidy(text: str) -> str:
    return " ".join(re.sub("[−–‑]", "-", text[:100].lower()).split())


def _out_of_range(found: str) -> LevelError:
    return LevelError(f"{found}; give a date from {FIRST_YEAR} to {LAST_YEAR}")


def _calendar_date(match: re.Match[str], found: str) -> Date:
    year, day, hour, minute = (int(match[name] or 0) for name in ("year", "day", "hour", "minute"))
    second, month = float(match["second"] or 0), match["month"]
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise _out_of_range(found)
    if not month.isdecimal():
        numbers = (n for n, name in enumerate(_MONTHS, 1) if name.lower().startswith(month))
        if not (month := next(numbers, 0)):
            raise LevelError(f"{found}; give the month as a number or in English, as 2027-08-02")
    if match["half"] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "pm")
    try:
        at = datetime.datetime(year, int(month), day, hour, minute)
    except ValueError as error:
        raise LevelError(f"{found}, but {error}; give year-month-day hour:minute") from None
    if offset := match["offset"]:
        hours, minutes = divmod(int(offset[1:].replace(":", "")), 100)
        east = hours * 60 + minutes if len(offset) > 3 else minutes * 60
        at -= datetime.timedelta(minutes=-east if offset[0] == "-" else east)
    is_last_minute = (at.hour, at.minute) == (23, 59) and not match["tdb"]
    if second >= 60 and not (second < 61 and is_last_minute and ends_with_leap_second(at.date())):
        raise LevelError(f"{found}, but that minute has no such second; give less than 60")
    text = _as_text(Calendar(at.year, at.month, at.day, at.hour, at.minute, second))
    return Date(f"{text} TDB" if match["tdb"] else text)


def _as_text(at: Calendar) -> str:
    """The date, with no more of its time of day than it needs."""
    text = f"{at.year}-{at.month:02}-{at.day:02}"
    if at.hour or at.minute or at.second:
        text += f" {at.hour:02}:{at.minute:02}"
    return f"{text}:{at.second:09.6f}".rstrip("0").rstrip(".") if at.second else text


DATE = ValueType(lambda value, _: read_date(value), "date", {"type": "string"})


def _instant(value: Any, scope: Scope) -> Date | float:
    if is_date(value) or (scope.si and re.fullmatch(_BARE_JULIAN, str(value))):
        return read_date(value)  # for a bare Julian date, this says what to write
    return quantity("time").read(value, scope)


INSTANT = ValueType(_instant, "time or date", {"type": ["number", "string"]})
"""A date, or a time on the level's clock."""
