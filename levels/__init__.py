"""Levels: the format, its loader and generators, and the levels that come with gravbox."""

from .building.populate import add_body, add_generated, check_bodies, populate
from .errors import LevelError
from .files.loader import load, shipped
from .files.saver import save
from .generators import Generator, Site, register_generator
from .model.components import register_component
from .model.level import Level
from .units import format_quantity, parse_quantity
from .validation import make_level

__all__ = [
    "Generator",
    "Level",
    "LevelError",
    "Site",
    "add_body",
    "add_generated",
    "check_bodies",
    "format_quantity",
    "load",
    "make_level",
    "parse_quantity",
    "populate",
    "register_component",
    "register_generator",
    "save",
    "shipped",
]
