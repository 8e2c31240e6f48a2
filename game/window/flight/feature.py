"""Adds flying to a session. The keys of the engine are those of the missions."""

from ..model.session import Session
from .node_tool import NodeTool
from .planner import Planner
from .ship_tool import ShipTool


def add_flight(session: Session) -> None:
    session.tools[ShipTool.name] = ShipTool()
    nodes = NodeTool()
    session.gestures.handles.append(lambda at: nodes if nodes.takes(session, at) else None)
    session.each_frame.append(lambda _: Planner.of(session.scene).update())
