"""Entries of `bodies` that make many bodies from a few keys."""

from .cluster import Cluster
from .disc import Disc, Ring
from .patterns import Copies, Grid
from .registry import (
    Generator,
    Site,
    build_entries,
    count_bodies,
    names_in,
    read_entry,
    register_generator,
)
from .scattered import Random
from .table import Table

__all__ = [
    "Generator",
    "Site",
    "build_entries",
    "count_bodies",
    "names_in",
    "read_entry",
    "register_generator",
]

for _model in (Random, Ring, Disc, Cluster, Copies, Grid, Table):
    register_generator(_model.__name__, _model)
