"""What the commands share: arguments, exit statuses and messages."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...levels import Level

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
UNTIL_HELP = 'when to stop: 5545, "2 days", or a date such as 2027-08-02'
WINDOW_KEYS = "description", "graph", "group", "hint", "key", "order", "sliders", "spawn"
"""The keys of a level that only the window uses."""
RENDERER_KEYS = "show", "warp", "star"
"""The keys that only the window and `render` use."""


def add_level(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    """Add LEVEL as `arguments.level`, and `--set` as (key, value) pairs in `overrides`."""
    parser.add_argument(
        "level",
        metavar="LEVEL",
        nargs="?" if default else None,
        default=default,
        help="a shipped name, a file, or a shared picture",
    )
    parser.add_argument(
        "--set",
        dest="overrides",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        type=_key_and_value,
        help="override a key, such as integrator=euler, camera.width=1AU or Moon.mass=0",
    )


def add_around(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--around",
        metavar="BODY",
        help="measure orbits about this body, and not each one's primary",
    )


def _key_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise argparse.ArgumentTypeError(f"found {text!r}; give KEY=VALUE, such as step=0.01")
    return name.strip(), value


def refuse_unused(arguments: argparse.Namespace, unused: Collection[str], why: str = "") -> None:
    """Raise LevelError if `--set` gives one of the `unused` keys, which this command ignores.

    They may be settings such as `warp`, or keys of a body such as `color`.
    """
    from ...levels import Level, LevelError
    from ...levels.model.keys import normalize_key

    for name, value in arguments.overrides:
        first, *rest = map(normalize_key, name.split("."))
        is_setting = first in Level.model_fields and first != "bodies"
        if any(key in unused for key in ([first] if is_setting else rest)):
            raise LevelError(
                f"--set {name}={value}: does nothing for `gravbox {arguments.command}`{why}; "
                "remove it"
            )


def output_path(option: str, name: str, level: Level) -> Path:
    """The file that an option names. Raises LevelError if the level was read from it."""
    from ...levels import LevelError

    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    if level.path and path.exists() and path.samefile(level.path):
        raise LevelError(f"{option}: {name} is the level itself; choose another name")
    return path


def print_to_stderr(message: str, cause: BaseException | None = None) -> None:
    """Print a message, followed by any notes that were added to the exception `cause`."""
    print(message, *getattr(cause, "__notes__", ()), sep="\n", file=sys.stderr)
