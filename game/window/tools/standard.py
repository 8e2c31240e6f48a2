"""The tools that the game comes with, in the order of the toolbar."""

from ..model.session import Session
from .brush import BrushTool
from .fling import FlingTool
from .orbit import OrbitTool
from .ring import RingTool
from .ruler import RulerTool


def add_standard_tools(session: Session) -> None:
    for tool in (FlingTool(), OrbitTool(), RingTool(), BrushTool(), RulerTool()):
        session.tools[tool.name] = tool
    session.each_frame.append(session.gestures.hold)
