"""Checks the names of collision layers.

Any name may be a layer, since a program can spawn its bodies later. So a name is refused only if
one slip of the keyboard would make it another of the level's.
"""

from collections.abc import Iterable, Iterator
from os.path import commonprefix

from ...components import Bodies, CollisionLayer
from ..errors import Mistake
from ..model.layers import layer_names
from ..model.settings import Settings

_SHORTEST = 4  # shorter names often differ in one letter by design


def misspelt_layers(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """For the bodies whose layer is nearly one in `pass_through`. Each place starts with a row."""
    if level.pass_through and bodies.any_has(CollisionLayer):
        known, used = layer_names(level.pass_through), bodies.column(CollisionLayer).tolist()
        for name in dict.fromkeys(used):
            if advice := spelling_advice(name, known):
                yield Mistake(advice, (used.index(name), "layer"))


def misspelt_partners(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """For the layers that `pass_through` only lists, and that no body has."""
    if level.pass_through:
        known = [*level.pass_through, *dict.fromkeys(bodies.column(CollisionLayer).tolist())]
        for own, others in level.pass_through.items():
            for advice in filter(None, (spelling_advice(name, known) for name in others)):
                yield Mistake(advice, ("pass_through", own))


def spelling_advice(name: str, known: Iterable[str]) -> str | None:
    """What to say if a name is none of the known ones, but nearly one."""
    known = list(known)
    meant = next((each for each in known if _is_one_slip_apart(name, each)), None)
    if meant is None or name in known:
        return None
    return (
        f"found the layer {name!r}; did you mean {meant!r}? "
        f"If it is another layer, add `{name}: []` to `pass_through`"
    )


def _is_one_slip_apart(one: str, other: str) -> bool:
    """Whether they differ only in case, or by a letter that is missing, wrong or out of order.

    >>> [_is_one_slip_apart("shot", each) for each in ("Shot", "shots", "shto", "ship", "shot2")]
    [True, True, True, False, False]
    """
    one, other = one.casefold(), other.casefold()
    if one == other or max(len(one), len(other)) < _SHORTEST:
        return one == other
    if one.split()[:-1] and len(one.split()[-1]) == 1:  # as in "ship a" and "ship b"
        return False
    for _ in ("start", "end"):
        same = len(commonprefix([one, other]))  # noqa: RUF071
        one, other = one[same:][::-1], other[same:][::-1]
    if any(letter.isdigit() for letter in one + other):
        return False
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
