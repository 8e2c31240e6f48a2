"""The tools that the game comes with, in the order of the toolbar."""

from ..model.session import Session
from .brush import BrushTool
from .camera_tools import PanTool, TurnTool
from .fling import FlingTool
from .orbit import OrbitTool
from .ring import RingTool
from .ruler import RulerTool
from .toys.attractor import Hand
from .toys.bomb import BombTool
from .toys.grab import GrabTool
from .toys.pull import PullTool, PushTool, let_go_after_rewind
from .toys.systems import placing_tools


def add_standard_tools(session: Session) -> None:
    toys = GrabTool(), PullTool(), PushTool(), BombTool(), *placing_tools()
    looking = PanTool(), TurnTool(), RulerTool()
    for tool in (FlingTool(), OrbitTool(), RingTool(), BrushTool(), *toys, *looking):
        session.tools[tool.name] = tool
    _put_tool_down_between_levels(session)
    session.on_scene(Hand.of)  # now, so that every keyframe says whether there was a pull
    session.each_frame += [session.gestures.hold, lambda _: let_go_after_rewind(session)]


def _put_tool_down_between_levels(session: Session) -> None:
    """Each level starts with its default tool. One that is only read again keeps the tool."""
    source = session.scene.source

    def shown(is_new: bool) -> None:
        nonlocal source
        if is_new or session.scene.source != source:
            session.tools.select(None)
        source = session.scene.source

    session.on_scene_shown.append(shown)
