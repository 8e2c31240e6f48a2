"""Attaches the building tools and their keys to a session."""

from ..controls.bindings import Binding
from ..model.session import Session
from . import clipboard
from .draw_tools import BallTool, BoxTool, DrainTool, EmitterTool, PegTool, RampTool
from .join_tools import HingeTool, MotorTool, RodTool, RopeTool, SpringTool, WeldTool
from .options import BuildOptions
from .outline_tools import GroundTool, OutlineTool, PolygonTool
from .select_tool import SelectTool
from .selection import Selection

_TOOLS = (
    SelectTool,
    *(BoxTool, BallTool, PolygonTool, RampTool, PegTool, GroundTool, EmitterTool, DrainTool),
    *(RodTool, RopeTool, SpringTool, HingeTool, MotorTool, WeldTool),
)


def add_building(session: Session) -> None:
    options = BuildOptions()
    tools = [kind(options) for kind in _TOOLS]
    for tool in tools:
        session.tools[tool.name] = tool
        if isinstance(tool, OutlineTool):
            session.on_step_back.append(tool.step_back)
    session.on_step_back.append(lambda: Selection.of(session.scene).clear())
    _add_keys(session, clipboard.Clipboard(options))

    def update(elapsed: float) -> None:
        current = session.tools.current
        for tool in tools:
            tool.each_frame(session, elapsed, in_hand=tool is current)

    session.each_frame.append(update)


def _add_keys(session: Session, held: clipboard.Clipboard) -> None:
    for name, keys, about, action in (
        ("select all", "ctrl+a", "Select everything", clipboard.select_all),
        ("copy", "ctrl+c", "Copy the selection", held.copy),
        ("paste", "ctrl+v", "Paste", held.paste),
        ("duplicate", "ctrl+d", "Duplicate the selection", held.duplicate),
    ):
        session.bindings[name] = Binding(keys, about, action, "Edit")
