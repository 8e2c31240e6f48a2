"""The `gravbox` command.

Each command is a module with a docstring for its help, `add_arguments(parser)` and
`execute(arguments) -> exit status`. It imports the simulation only inside `execute`, so that
`--help` is instant.
"""

from __future__ import annotations

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..signals import Stopped, handling_stop_signals, raise_stopped
from . import check, listing, play, plot, render, run, schema, share
from .options import BAD_INPUT, FAILED, INTERRUPTED, print_to_stderr

COMMANDS = {
    "play": play,
    "levels": listing,
    "check": check,
    "run": run,
    "render": render,
    "plot": plot,
    "share": share,
    "schema": schema,
}
_BAD_PATH = FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    parser = _parser()
    arguments, unknown = parser.parse_known_args(
        (sys.argv[1:] if argv is None else argv) or ["play"]
    )
    if unknown:
        hint = "" if unknown[0].startswith("-") else '; quote a value with a space, as in "2 days"'
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with handling_stop_signals(raise_stopped):
        try:
            return _execute(arguments)
        except KeyboardInterrupt as interrupt:
            with suppress(OSError):  # after SIGHUP the terminal is gone
                print_to_stderr("Interrupted.", interrupt)
            # A shell reports 128 plus the signal's number for a process that a signal ended.
            return 128 + interrupt.number if isinstance(interrupt, Stopped) else INTERRUPTED
        except OSError as error:
            if _is_closed_pipe(error):  # the reader, such as `head`, has read enough
                # Python flushes stdout as it exits, and that must not fail again.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                return 0
            print_to_stderr(f"{error.filename or 'gravbox'}: {error.strerror or error}", error)
            return BAD_INPUT if _is_bad_path(error) else FAILED


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as EINVAL, which has other causes too. So write once more."""
    if error.errno != errno.EINVAL or error.filename:
        return isinstance(error, BrokenPipeError)
    try:
        print(flush=True)
    except OSError:
        return True
    return False


def _is_bad_path(error: OSError) -> bool:
    """On Windows, a name with a character such as ? in it gives EINVAL."""
    bad_name = error.filename and error.errno in (errno.EINVAL, errno.ENAMETOOLONG)
    return isinstance(error, _BAD_PATH) or bool(bad_name)


def _execute(arguments: argparse.Namespace) -> int:
    from ...levels import LevelError
    from ..results.options import OptionError

    try:
        status = COMMANDS[arguments.command].execute(arguments)
    except LevelError as error:
        print_to_stderr(f"--{error}" if isinstance(error, OptionError) else str(error))
        return BAD_INPUT
    sys.stdout.flush()
    return status


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"gravbox {version('gravbox')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gravbox", description="A gravity sandbox. With no command, it opens the sandbox."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        about = module.__doc__ or ""
        module.add_arguments(
            commands.add_parser(name, help=about.split("\n")[0], description=about)
        )
    return parser
