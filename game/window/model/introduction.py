"""The timers of the messages that a level opens with: its description, and the wait to compile."""

from math import inf

from .scene import Attachment, Scene
from .session import Session

READING_TIME = 20.0  # seconds that a level's description stays


class Introduction(Attachment):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.description_left = READING_TIME
        """The seconds until the description goes."""
        self.waited = 0.0
        """The seconds that the scene has waited for the compiler."""

    def toggle_description(self) -> None:
        self.description_left = 0.0 if self.description_left > 0 else inf


def time_messages(session: Session) -> None:
    """Let notices and the level's description expire."""

    def begin_play() -> None:
        intro = Introduction.of(session.scene)
        intro.description_left = min(intro.description_left, 0.5)

    def update(elapsed: float) -> None:
        scene, drag = session.scene, session.gestures.drag
        intro, seen = Introduction.of(scene), min(elapsed, 0.1)  # nobody reads during a stall
        session.notices.age(seen)
        scene.notices.age(seen)
        intro.waited = 0.0 if scene.ready else intro.waited + elapsed
        intro.description_left -= seen * scene.ready
        if drag and drag.button == "left":
            begin_play()

    def restart(new: bool) -> None:
        intro = Introduction.of(session.scene)
        intro.description_left, intro.waited = READING_TIME * new, 0.0

    session.each_frame.append(update)
    session.on_scene_shown.append(restart)
    session.tools.on_picked.append(begin_play)
