"""Guesses the remedy for a YAML syntax error, since the parser only says where it gave up."""

import re

from ruamel.yaml.error import MarkedYAMLError

_SLIPS = (
    ("\u00a0", "there is a no-break space here or on the line above; type an ordinary space"),
    ("```", "remove the ``` lines that came with the pasted text"),
    (r"^ *[–—−•·*] ", "start each entry of a list with a plain hyphen and a space"),
    (r"^ *-[^\W\d]", "put a space after the dash"),
    (r"^ *//", "start a comment with #"),
    (r"^[ -]*\w+ *=", "write `key: value`, with a colon in place of the ="),
    (r"^[^#\n]*\d *\] *[^\W\d]", "give each number in the brackets its own unit, as [1 km, 2 km]"),
)
"""What people type by mistake, as a pattern for the failing line or the one above, and the cure."""


def explain_syntax_error(error: MarkedYAMLError, data: bytes) -> tuple[str, int]:
    """The message and the line for a syntax error."""
    if data.startswith(rb"{\rtf"):
        return "this is rich text (RTF); save the file as plain text", 1
    problem, line = str(error.problem), error.problem_mark.line + 1
    nearby = b"\n".join(data.split(b"\n", line)[max(line - 2, 0) : line])
    remedy = _remedy(nearby[:2000].decode(errors="replace"), problem, str(error.context))
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        problem += f" {error.context} that starts on line {error.context_mark.line + 1}"
    return f"this is not valid YAML ({problem}); {remedy}", line


def _remedy(nearby: str, problem: str, context: str) -> str:
    for pattern, remedy in _SLIPS:
        if re.search(pattern, nearby, re.MULTILINE):
            return remedy
    if "cannot start any token" in problem or "tab" in problem:
        return "indent with spaces, not tabs, and put text that starts with @ or % in quotes"
    if "mapping values" in problem:
        return "check the indentation, and put text that holds a colon in quotes"
    if "flow" in context:
        return 'close the bracket, part the items by commas, and put a "#colour" in quotes'
    return "check the indentation, and that brackets and quotes are closed"
