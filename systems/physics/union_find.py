"""Disjoint sets, kept as an array in which each member names its parent."""

from .compiler import Ints, inner


@inner(forceinline=True)
def find_root(parents: Ints, member: int) -> int:
    """The member that stands for the whole set. The search halves the path that it walks."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member
