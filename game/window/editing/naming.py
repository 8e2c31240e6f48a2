"""Names for the worlds and stars that the player makes."""

from collections.abc import Container
from itertools import count
from math import prod
from zlib import crc32

# Each start ends in a consonant and each middle begins with a vowel, so any three can be spoken.
_STARTS = (
    "Ald Alt Ard Bel Bor Bren Cael Cal Cer Cor Dar Del Dor Eld Esk Fen Gal Hal Hel Ith Jor Kal Kel "
    "Lir Lum Mar Mer Mir Nal Nov Orl Pell Quil Rhen Sel Sol Tal Ther Tor Ul Vel Ves Wyn Yar Zeph"
)
_MIDDLES = "- - - ad am ar ath av el en er ev il ir ol om or ov"
_ENDINGS = "a ara ea eon es eth ia ion is ith o on ora os une yx"
_PARTS = [part.split() for part in (_STARTS, _MIDDLES, _ENDINGS)]
_COMBINATIONS = prod(map(len, _PARTS))
_TRIES = 20  # after so many names that are taken, a number is added


def invent_name(seed: int, serial: int, taken: Container[str]) -> str:
    """A name that is not taken. The same level seed and serial give the same name.

    >>> name = invent_name(0, 1, ())
    >>> name.isalpha(), invent_name(0, 1, {name}) == name
    (True, False)
    """
    tries = (_name(seed, serial, attempt) for attempt in count())
    return next(name for name in tries if name not in taken)


def _name(seed: int, serial: int, attempt: int) -> str:
    number, name = crc32(f"{seed} {serial} {attempt}".encode()) % _COMBINATIONS, ""
    for choices in _PARTS:
        number, index = divmod(number, len(choices))
        name += choices[index].strip("-")
    return name if attempt < _TRIES else f"{name} {attempt - _TRIES + 2}"
