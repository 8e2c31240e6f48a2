"""The `Face` component: what a body's surface looks like in Space."""

import re

from .columnar import Columnar

MADE_UP = ("rock", "desert", "ocean", "ice", "lava", "giant", "star", "plain")
"""The kinds of surface of which each seed gives another."""
REAL = (
    "sun", "mercury", "venus", "earth", "moon", "mars", "jupiter", "io", "europa", "ganymede",
    "callisto", "saturn", "titan", "uranus", "neptune", "pluto",
)  # fmt: skip
"""The real bodies. A body with one of these names has that face, unless it gives another."""
FACES = MADE_UP + REAL
_FORM = re.compile(rf"\s*({'|'.join(FACES)})(?:\s+([0-9]{{1,9}}))?\s*", re.IGNORECASE | re.ASCII)


class Face(Columnar):
    """Space: a kind of surface and perhaps a seed, as in "ocean 7". It changes only the picture.

    A body without one gets a face that fits its name, size, density and colour.
    """

    kind: str = ""

    @classmethod
    def text_mistake(cls, text: str) -> str | None:
        if text == "" or parse_face(text):
            return None
        return f"give one of {', '.join(FACES)}, and perhaps a seed, as in 'ocean 7'"


def parse_face(text: str) -> tuple[str, int | None] | None:
    """The kind and the seed of a face, or None if the text is no face.

    >>> parse_face("Ocean 7"), parse_face("mars"), parse_face("cheese")
    (('ocean', 7), ('mars', None), None)
    """
    found = _FORM.fullmatch(text)
    return (found[1].lower(), int(found[2]) if found[2] else None) if found else None
