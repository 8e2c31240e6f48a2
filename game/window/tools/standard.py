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
    session.tools.follow_scene(is_new=False)
    session.on_scene_shown.append(session.tools.follow_scene)
    session.on_scene(Hand.of)  # now, so that every keyframe says whether there was a pull
    session.each_frame += [session.gestures.hold, lambda _: let_go_after_rewind(session)]
