"""Apply the player's commands, in order, before the physics of a frame."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from .core.system import System

C = TypeVar("C")


class InputSystem(System, Generic[C]):
    """Queues commands, and passes each to `perform` in the next frame, even a paused one."""

    name = "input"
    transient = True

    def __init__(self, perform: Callable[[C], object]) -> None:
        self.perform = perform
        self.queue: deque[C] = deque()

    def process(self, *_: object) -> None:
        while self.queue:
            self.perform(self.queue.popleft())
