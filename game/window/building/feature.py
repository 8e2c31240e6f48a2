"""Attaches the building tools and their keys to a session."""

from ..model.session import Session
from .draw_tools import BallTool, BoxTool, DrainTool, EmitterTool, PegTool, RampTool
from .join_tools import HingeTool, MotorTool, RodTool, RopeTool, SpringTool, WeldTool
from .options import BuildOptions
from .outline_tools import GroundTool, OutlineTool, PolygonTool

_TOOLS = (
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

    def update(elapsed: float) -> None:
        drag = session.gestures.drag
        session.scene.frozen = any(x.stops_time for x in tools if drag and drag.tool is x)
        for tool in tools:
            tool.each_frame(session, elapsed)

    session.each_frame.append(update)
