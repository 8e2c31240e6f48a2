"""List the shipped levels."""

from __future__ import annotations

import argparse
import shutil
import sys
import textwrap
from itertools import groupby


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command has no arguments."""


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import load, shipped

    levels = {name: load(name) for name in shipped()}
    names = sorted(
        levels,
        key=lambda name: (levels[name].group, levels[name].order, levels[name].key or 9, name),
    )
    margin = max(map(len, names), default=0) + 4
    # In a pipe each level stays on one line, for grep.
    width = max(shutil.get_terminal_size().columns, margin + 30) if sys.stdout.isatty() else 10_000
    for group, members in groupby(names, lambda name: levels[name].group):
        print(group or "Other")
        for name in members:
            level = levels[name]
            title = f"{level.name} (key {level.key})" if level.key else level.name
            about = f"{title}: {level.description}" if level.description else title
            first = f"  {name}".ljust(margin)
            print(textwrap.fill(about, width, initial_indent=first, subsequent_indent=" " * margin))
        print()
    print("Open one with `gravbox play NAME`.")
    return 0
