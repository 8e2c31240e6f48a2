"""The campaign, and the best stars won in each mission."""

from itertools import groupby
from pathlib import Path

from ..storage.catalog import catalog
from ..storage.settings import Settings

MAX_STARS = 3


def campaign() -> list[str]:
    """The shipped missions, in order."""
    return [name for name, level in catalog().items() if level.goals]


def chapters() -> dict[str, list[str]]:
    """The campaign's missions, by the title of their chapter."""
    by_chapter = groupby(campaign(), lambda name: catalog()[name].chapter)
    return {title: list(names) for title, names in by_chapter}


class StarRecord:
    """The best stars of each mission. Like the settings, it never overwrites a damaged file."""

    def __init__(self, path: Path) -> None:
        self._file = Settings(path)
        self.problem = self._file.problem and (
            f"{path} could not be read, so your stars are not shown. "
            "It is kept, and a win starts a new one."
        )

    def stars(self, source: str | Path) -> int:
        """For a shipped name, or the path of a file."""
        return min(max(self._file.get(str(source), 0), 0), MAX_STARS)

    def move(self, old: Path, new: Path) -> None:
        """Let the stars follow a file, and leave none for the next file of its old name."""
        stored = StarRecord(self._file.path)
        for path, stars in ((new, max(self.stars(old), stored.stars(old))), (old, 0)):
            if not stars == self.stars(path) == stored.stars(path):
                self._file.set(str(path), stars)

    def note(self, source: str | Path, stars: int) -> None:
        """Keep a result, if it is the best so far here or in any other window."""
        if not self._file.set_if_higher(str(source), stars):
            self.problem = f"Your stars last until you quit: {self._file.path} is not writable."
