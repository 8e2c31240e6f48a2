"""A uniform field of gravity."""

from dataclasses import dataclass

from ..forces import Stage
from ..table import Y


@dataclass(frozen=True)
class Weight:
    """The function of the force of weight. Earth mode's motion follows it exactly."""

    gravity: float

    def __call__(self, stage: Stage) -> None:
        stage.acceleration[:, Y] -= self.gravity
