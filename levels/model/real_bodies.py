"""What `real: true` gives a body: the keys of the solar system's body of that name."""

from typing import Any

from ..errors import describe_value, key_error, suggestion
from ..sky.solar_system import KM, SOLAR_SYSTEM
from .colors import COLOR
from .keys import Scope

ONLY_LISTED = "works only for a body that a level lists by itself; give a position or an orbit"
_FROM_THE_SKY = "position", "velocity", "orbit", "pinned"


def real_name(name: str | None) -> str:
    """The name as the table of the solar system spells it. Raises LevelError."""
    if (usual := (name or "").strip().title()) not in SOLAR_SYSTEM:
        found = f"no real body is named {describe_value(name)}" if name else "needs a `name`"
        raise key_error("real", f"{found}; {suggestion(name or '', SOLAR_SYSTEM)}")
    return usual


def real_keys(given: dict[str, Any]) -> dict[str, Any]:
    """The values of the keys that a real body has not `given`. Raises LevelError.

    Its state is that of the table, so a level is checked without integrating. The simulation puts
    the state and the rotation of the level's own date in its place.
    """
    body = SOLAR_SYSTEM[real_name(given.get("name"))]
    for name in _FROM_THE_SKY:
        if given.get(name):
            raise key_error(name, "the date sets where a real body is; leave out this key or real")
    keys = {
        "color": COLOR.read(body.color, Scope()),
        "position": tuple(KM * each for each in body.position),
        "velocity": tuple(KM * each for each in body.velocity),
    }
    sizes = given.keys() & {"mass", "gm", "radius", "density"}
    if not (sizes & {"mass", "gm"} or sizes == {"radius", "density"}):
        keys["mass"] = body.mass
    if not given.get("black_hole"):
        keys |= {} if "density" in sizes else {"radius": KM * body.radius}
        keys |= {"j2": body.j2} if body.j2 else {}
        keys |= {"star": True} if body.shines else {}
    return {name: value for name, value in keys.items() if name not in given}
