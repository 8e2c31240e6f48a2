"""Describes the level format, as a JSON Schema and as the reference tables of docs/levels.md."""

from __future__ import annotations

import inspect
import json
import math
from collections.abc import Iterator
from typing import Any, get_args

from pydantic.fields import FieldInfo
from pydantic.json_schema import models_json_schema

from ..components.part_checks import MAX_PARTS, MAX_RATE, MAX_SHAPES
from ..components.shape import MAX_CORNERS
from . import limits
from .generators.swarm import Swarm
from .level import Level
from .missions import GOALS, Action, Allowance, Goal, Launcher, Progress, Stars, kit
from .model.body import GENERATORS, Body
from .model.colors import COLORS
from .model.keys import KeyModel
from .model.named import FORCES, SYSTEMS, entry_schema
from .model.parts import DrainKeys, EmitterKeys, End, JointEntry
from .model.scenery import Fixture
from .model.shapes import Ground
from .model.sliders import Slider
from .model.values import Range, ValueType
from .units import units_of

_TITLES = {Fixture: "Obstacle", Swarm: "Generators", JointEntry: "Joint"}
_TITLES |= {kit.KitEntry: "Kit entry"}
_TITLES |= {
    get_args(field.annotation)[0]: f"Kit {kind}"
    for kind, field in kit.KitEntry.model_fields.items()
}
_WORKSHOP = Ground, JointEntry, End, EmitterKeys, DrainKeys
_MISSION = Launcher, kit.Kit, kit.KitEntry, Allowance, Stars, Action, Progress


def schema() -> dict[str, Any]:
    """JSON Schema of a level file, with the generators that are registered now."""
    models = [
        Level,
        Body,
        Fixture,
        Slider,
        *_WORKSHOP,
        *GENERATORS.values(),
        *_MISSION,
        *GOALS.values(),
    ]
    links, whole = models_json_schema([(model, "validation") for model in models])
    definitions = whole["$defs"]

    def entries(kinds: dict[str, Any]) -> list[dict[str, Any]]:
        return [
            {
                "type": "object",
                "properties": {name: links[model, "validation"]},
                "required": [name],
                "additionalProperties": False,
            }
            for name, model in kinds.items()
        ]

    definitions["Entry"] = {"anyOf": [links[Body, "validation"], *entries(GENERATORS)]}
    definitions["Goal"] = {"anyOf": entries(GOALS)}
    definitions |= {"SystemEntry": entry_schema(SYSTEMS), "ForceEntry": entry_schema(FORCES)}
    for model in _models(*models):
        if model.alternatives:
            keys = definitions[model.__name__]
            keys["anyOf"] = [{"required": list(names)} for names in model.alternatives]
            for name in _without_default(model):
                keys["properties"][name].pop("default", None)
        if model.shorthand:
            keys = definitions[model.__name__]
            definitions[model.__name__] = {"anyOf": [keys, keys["properties"][model.shorthand]]}
    level = definitions.pop("Level")
    level["properties"]["bodies"]["items"] = {"$comment": "Entry"}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return _with_references(dialect | level | {"title": "gravbox level", "$defs": definitions})


def _with_references(node: Any) -> Any:
    """Replace each `$comment` by a `$ref`.

    A `ValueType` does not know where the schema keeps its definitions, so it only names one in a
    `$comment`.
    """
    if isinstance(node, list):
        return [_with_references(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$comment" in node:
        return {"$ref": f"#/$defs/{node['$comment']}"}
    return {name: _with_references(value) for name, value in node.items()}


def _parts(field: FieldInfo) -> Iterator[Any]:
    """All the types and annotations in a key's declaration, outermost first."""
    waiting = [*field.metadata, field.annotation]
    while waiting:
        yield (part := waiting.pop(0))
        waiting += reversed(get_args(part))


def _is_model(part: Any) -> bool:
    return isinstance(part, type) and issubclass(part, KeyModel)


def _models(*roots: type[KeyModel]) -> list[type[KeyModel]]:
    """These models, each followed by the models of its own keys."""
    found = []
    for model in roots:
        inner = [p for field in model.model_fields.values() for p in _parts(field) if _is_model(p)]
        found += [model, *_models(*inner)]
    return list(dict.fromkeys(found))


def tables() -> dict[str, type[KeyModel]]:
    """The model that each table of the reference describes, by the table's title."""
    roots = Level, Body, Swarm, *GENERATORS.values(), Goal, *GOALS.values(), *_MISSION
    return {_title(model): model for model in _models(*roots)}


def markdown() -> str:
    """The reference: a table of keys for each model, then the units, colours and limits."""
    lines = []
    for title, model in tables().items():
        base = Swarm if issubclass(model, Swarm) else Goal
        shared = base.model_fields if issubclass(model, base) and model is not base else {}
        about = inspect.cleandoc(model.__doc__ or "").replace("\n", " ")
        if only := getattr(model, "only", None):
            about += f" {only.title()} mode only."
        lines += [f"### {title}", "", about, ""]
        lines += ["| key | value | default | meaning |", "|---|---|---|---|"]
        lines += [_row(model, name) for name in model.model_fields if name not in shared]
        lines.append("")
    lines += ["### Units", "", "| quantity | units |", "|---|---|"]
    for dimension in (
        "length",
        "mass",
        "gm",
        "time",
        "speed",
        "acceleration",
        "density",
        "angle",
        "spin",
        "force",
        "stiffness",
        "damping",
        "torque",
        "frequency",
    ):
        lines.append(f"| {dimension} | {', '.join(units_of(dimension))} |")
    lines += ["", "### Colours", "", ", ".join(COLORS) + '; `"#ff8800"`; or `[1, 0.5, 0]`.', ""]
    lines += ["### Limits", "", "| what | most |", "|---|---|"]
    lines += [
        f"| size of a file | {limits.FILE_BYTES >> 20} MiB |",
        f"| size of a table's file | {limits.TABLE_BYTES >> 20} MiB |",
        f"| size of a sprite's file | {limits.SPRITE_BYTES >> 20} MiB |",
        f"| pixels along a side of a sprite | {limits.SPRITE_SIDE:,} |",
        f"| pixels of all the sprites' pictures | {limits.SPRITE_PIXELS:,} |",
        f"| targets in a file from Horizons | {limits.EPHEMERIDES:,} |",
        f"| bodies | {limits.BODIES:,} |",
        f"| keys and values, with every alias written out | {limits.VALUES:,} |",
        f"| depth of nesting, and of moons of moons | {limits.NESTING} |",
        f"| ramps and pegs | {limits.OBSTACLES:,} |",
        f"| bodies with a shape | {MAX_SHAPES:,} |",
        f"| corners of one shape | {MAX_CORNERS:,} |",
        f"| corners of all the ground | {limits.GROUND_CORNERS:,} |",
        f"| joints, emitters and drains | {MAX_PARTS:,} |",
        f"| balls in a second from one emitter | {MAX_RATE:,g} |",
    ]
    return "\n".join(lines) + "\n"


def _title(model: type[KeyModel]) -> str:
    if issubclass(model, Goal) and model.heading:
        return f"Goal: {model.heading}"
    return _TITLES.get(model, model.__name__.removesuffix("Keys"))


def _without_default(model: type[KeyModel]) -> list[str]:
    """The keys that cannot simply be left out, since another must then stand in for them."""
    return [names[0] for names in model.alternatives if len(names) == 1]


def _row(model: type[KeyModel], name: str) -> str:
    """The row of one key in the reference."""
    field = model.model_fields[name]
    described = next((p for p in _parts(field) if isinstance(p, ValueType) or _is_model(p)), None)
    if described is None:
        value = "list"
    elif isinstance(described, ValueType):
        value = described.words
    else:
        title = _title(described).lower()
        value = f"[{title}](#{title.replace(' ', '-')})"
    extra = field.json_schema_extra
    mode = f"{str(extra['mode']).title()} only. " if isinstance(extra, dict) else ""
    needed = ""
    if model.alternatives and name in model.alternatives[0]:
        others = (" and ".join(f"`{key}`" for key in keys) for keys in model.alternatives[1:])
        needed = f"Required, unless you give {' or '.join(others)}. "
    meaning = f"{mode}{needed}{field.description}".replace("|", "\\|")
    default = "" if name in _without_default(model) else _default(field)
    return f"| `{field.alias or name}` | {value} | {default} | {meaning} |"


def _default(field: FieldInfo) -> str:
    """A key's default as the reference shows it. It is empty if there is no single value."""
    value = field.default
    if field.is_required():
        return "required"
    if isinstance(value, KeyModel) or value in (None, "", ()):
        return ""
    if isinstance(value, Range):
        value = value.min
    if isinstance(value, tuple):
        return f"[{', '.join(f'{part:g}' for part in value)}]"
    if isinstance(value, float) and float(f"{value:.10g}") != value:  # an angle, in radians
        return f"{math.degrees(value):g} deg"
    return f"{value:.10g}" if isinstance(value, float) else json.dumps(value).strip('"')
