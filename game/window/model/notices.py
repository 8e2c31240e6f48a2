"""Messages for the player."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Literal

DEFAULT_DURATION = 6.0  # seconds
PROGRESS_DELAY = 0.3  # seconds; a shorter wait needs no word


@dataclass
class Notice:
    text: str
    tone: Literal["info", "problem"] = "info"
    left: float = DEFAULT_DURATION
    """Seconds until it goes."""
    choices: dict[str, Callable[[], object]] = field(default_factory=dict)
    """Buttons. Any of them also ends the notice."""
    until_edit: bool = False
    """Whether the next edit of its scene ends it, as for an offer that would no longer fit."""

    def __post_init__(self) -> None:
        self.text = self.text.encode(errors="replace").decode()  # a file's name may be no Unicode


class Notices(dict[str, Notice]):
    """By topic: a new message takes the place of an older one on the same topic."""

    def problem(self, topic: str, text: str) -> None:
        """Show an error until it is dismissed or replaced."""
        self[topic] = Notice(text, "problem", inf, {"Dismiss": lambda: None})

    def choose(self, topic: str, choice: str) -> None:
        self.pop(topic).choices[choice]()

    def drop(self, is_over: Callable[[Notice], bool]) -> None:
        for topic in [topic for topic, notice in self.items() if is_over(notice)]:
            del self[topic]

    def age(self, seconds: float) -> None:
        for topic, notice in list(self.items()):
            notice.left -= seconds
            if notice.left <= 0:
                del self[topic]


def report_progress(
    notices: Notices,
    topic: str,
    words: str,
    share: float,
    waited: float,
    stop: Callable[[], object],
) -> None:
    """Call this in each frame of a wait. With no progress yet, the physics is being compiled."""
    if waited > PROGRESS_DELAY:
        state = f"{share:.0%}" if share > 0 else f"first compiling the physics, {waited:.0f} s"
        notices[topic] = Notice(f"{words}… {state}", left=1, choices={"Stop": stop})


def as_sentence(problem: str) -> str:
    """The message of an error, with a capital and a full stop.

    >>> as_sentence("that would bury Bob")
    'That would bury Bob.'
    """
    return problem[:1].upper() + problem[1:].rstrip(".") + "."
