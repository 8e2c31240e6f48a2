"""The shipped levels, in the order in which they are listed and stepped through."""

import contextlib
from functools import cache

from .... import levels
from ....levels import Level, LevelError


@cache
def catalog() -> dict[str, Level]:
    """By name, group after group; the sandbox's group is first, and then the number keys'."""
    found = {}
    for name in levels.shipped():
        with contextlib.suppress(LevelError):  # one that is being edited must not hide the rest
            found[name] = levels.load(name)
    names = sorted(
        found, key=lambda name: (name != "sandbox", found[name].key or 9, found[name].order, name)
    )
    groups = list(dict.fromkeys(found[name].group for name in names))
    return {name: found[name] for name in sorted(names, key=lambda n: groups.index(found[n].group))}
