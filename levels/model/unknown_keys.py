"""What to tell an author about a key that its mapping does not have."""

from ..errors import suggestion

_SYNONYMS = {
    "eccentricity": ("e",), "semi_major_axis": ("a",), "semimajor_axis": ("a",),
    "distance": ("a",), "radius": ("a", "distance", "size"), "height": ("altitude",),
    "perihelion": ("periapsis",), "perigee": ("periapsis",),
    "aphelion": ("apoapsis",), "apogee": ("apoapsis",),
    "parent": ("around",), "primary": ("around",), "center": ("around",),
    "diameter": ("radius",), "size": ("radius",), "weight": ("mass",), "speed": ("velocity",),
    "x": ("position",), "y": ("position",), "vx": ("velocity",), "vy": ("velocity",),
    "z": ("position",), "vz": ("velocity",), "i": ("inclination",), "inc": ("inclination",),
    "tilt": ("inclination",), "ascending_node": ("node",), "raan": ("node",),
    "longitude_of_ascending_node": ("node",), "argument_of_periapsis": ("periapsis_argument",),
    "argument_of_perihelion": ("periapsis_argument",), "3d": ("dimensions",),
    "argument_of_perigee": ("periapsis_argument",),
    "fixed": ("pinned",), "restitution": ("bounce",), "drag": ("drag_coefficient",),
    "air": ("fluid_density",), "air_density": ("fluid_density",),
    "air_resistance": ("fluid_density",), "dt": ("step",), "title": ("name",),
    "planets": ("bodies",), "objects": ("bodies",), "balls": ("bodies",), "walls": ("borders",),
    "box": ("shape",), "polygon": ("shape",), "depth": ("shape",), "terrain": ("ground",),
    "k": ("stiffness",), "rest_length": ("length",), "string": ("rope",), "pivot": ("hinge", "at"),
    "constraints": ("joints",), "springs": ("joints",), "strength": ("breaks_at",),
    "g": ("gravity",), "launch": ("velocity",),
}  # fmt: skip
"""Words that people try, and the keys that they may mean. They are only ever suggested."""


def synonym_among(word: str, choices: list[str]) -> str | None:
    """The one of the choices that a normalized word may mean."""
    return next((each for each in _SYNONYMS.get(word, ()) if each in choices), None)


def explain_unknown_key(written: str, word: str, choices: list[str], home: str | None) -> str:
    """The message for a key that is `written` so, and is `word` when normalized.

    `home` is the advice to give if the key would be right in another place.
    """
    if "\u00a0" in written:
        return "unknown key, with a no-break space in it; type an ordinary space"
    if ":" in written:
        return "unknown key; put a space after the colon"
    synonym = synonym_among(word, choices)
    if home and not synonym:
        return f"unknown key here; {home}"
    return f"unknown key; {suggestion(synonym or written, choices)}"
