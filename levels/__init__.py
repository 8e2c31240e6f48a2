"""Levels: the file format, its loader and generators, and the levels that come with gravbox.

Loading takes three steps. `files/` reads YAML into dicts, lists and text. `level.py` checks those
against the typed models of `model/`, which gives a `Level`. `building/` and `generators/` then make
the level's table of bodies. `missions/` holds the models of goals.

Mistakes are collected, so that the author sees them all at once. Each carries the path of keys that
leads to it, and `model/source.py` turns that path into a file and a line.
"""

from ..systems.physics.contacts.outcomes import register_outcome
from .building.populate import add_body, add_generated, add_part, check_bodies, populate
from .errors import LevelError
from .files.loader import load, shipped
from .files.saver import save
from .generators import Generator, Site, register_generator
from .level import Level, make_level
from .model.components import register_component
from .model.dates import Date, is_date, read_date
from .model.named import register_force, register_system
from .units import format_quantity, parse_quantity

__all__ = [
    "Date",
    "Generator",
    "Level",
    "LevelError",
    "Site",
    "add_body",
    "add_generated",
    "add_part",
    "check_bodies",
    "format_quantity",
    "is_date",
    "load",
    "make_level",
    "parse_quantity",
    "populate",
    "read_date",
    "register_component",
    "register_force",
    "register_generator",
    "register_outcome",
    "register_system",
    "save",
    "shipped",
]
