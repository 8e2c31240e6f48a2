"""Chooses the quality of the picture from the time that drawing takes."""

from collections import deque
from statistics import median

STEP = 0.25
SAMPLES = 5  # the median of so many frames is judged, so that one slow frame changes nothing
# Drawing may take this many seconds. The first steps down are hard to see, so they are taken to
# keep 60 frames a second, with time left for the physics and the panels. The last ones keep 30.
BRISK, SLUGGISH, BRISK_FROM = 0.013, 0.027, 0.75
HEADROOM = 0.6  # the share of the limit below which a higher quality is tried
PATIENCE = 20  # samples in a row with such headroom, before the first try
SHARP_FROM, COARSEST = 0.5, 0.4  # below this quality the resolution falls, to this share at 0
WORTHWHILE = 0.88  # a coarser picture must take at most this share of the time, or it is given up


def resolution(quality: float) -> float:
    """The share of the pixels, along each side, with which the scene is drawn."""
    return min(COARSEST + (1 - COARSEST) * quality / SHARP_FROM, 1.0)


class QualityGovernor:
    """Lowers the quality at once where drawing is slow, and raises it again with care.

    Each rise that has to be taken back makes it wait four times as long, so it does not flicker.
    """

    def __init__(self) -> None:
        self.quality = 1.0
        self._costs: deque[float] = deque(maxlen=SAMPLES)
        self._patience, self._waited = PATIENCE, 0
        self._since_rise: int | None = None
        self._sharper: float | None = None  # the cost before a step to a coarser picture
        self._futile = 0.0  # the cost at which such a step did not help

    def note(self, seconds: float) -> float:
        """Take in the time that one frame took to draw. Returns the quality to go on with."""
        self._costs.append(seconds)
        if self._since_rise is not None:
            self._since_rise += 1
            if self._since_rise > 4 * PATIENCE:  # the rise has held
                self._since_rise, self._patience = None, PATIENCE
        if len(self._costs) < SAMPLES:
            return self.quality
        cost = median(self._costs)
        sharper, self._sharper = self._sharper, None
        if sharper and cost > WORTHWHILE * sharper:  # as with a swarm, whose cost is not in pixels
            self._futile = sharper
            self._move(STEP)
        elif self.quality > 0 and cost > _limit(self.quality):
            if self.quality <= SHARP_FROM:
                if 0.7 * self._futile < cost < 1.4 * self._futile:
                    return self.quality
                self._sharper = cost
            self._patience *= 1 if self._since_rise is None else 4
            self._move(-STEP)
        elif self.quality < 1 and cost < HEADROOM * _limit(self.quality + STEP):
            self._waited += 1
            if self._waited >= self._patience:
                self._move(STEP)
        else:
            self._waited = 0
        return self.quality

    def _move(self, step: float) -> None:
        self.quality += step
        self._waited, self._since_rise = 0, 0 if step > 0 else None
        self._costs.clear()


def _limit(quality: float) -> float:
    return BRISK if quality >= BRISK_FROM else SLUGGISH
