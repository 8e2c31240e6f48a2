"""Entries of `bodies` that make many bodies from a few keys."""

from .registry import Generator, Site, build_entries, names_in, read_entry, register_generator

__all__ = ["Generator", "Site", "build_entries", "names_in", "read_entry", "register_generator"]
