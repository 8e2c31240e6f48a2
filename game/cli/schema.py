"""Print the JSON Schema of a level, for editors."""

from __future__ import annotations

import argparse
import json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--markdown", action="store_true", help="print the reference tables instead"
    )


def execute(arguments: argparse.Namespace) -> int:
    from ...levels import reference

    if arguments.markdown:
        print(reference.markdown(), end="")
    else:
        print(json.dumps(reference.schema(), indent=2, ensure_ascii=False))
    return 0
