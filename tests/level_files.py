"""Helpers for tests that write a level and read it back."""

import textwrap

import pytest

from gravbox.levels import LevelError, load, populate


def write(folder, text, name="level.yaml"):
    path = folder / name
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def mistakes(folder, text, overrides=None):
    """The lines of the error that a file gives, with its folder left out."""
    with pytest.raises(LevelError) as caught:
        populate(load(write(folder, text), overrides))
    return str(caught.value).replace(str(folder / "level.yaml"), "level.yaml").splitlines()
