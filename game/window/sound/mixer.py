"""Keeps the sounds that play at once within the range of the device."""

from functools import cache

import numpy as np

from ....systems.physics.compiler import Floats
from .tones import sample_rate, tone

CEILING = 2.2  # the most that the volumes may add up to; times the speaker's LOUDEST, it is under 1
RESERVE = 0.4  # of the ceiling is kept from faint sounds, so that a great one is always heard
MAX_VOICES = 6
FAINTEST = 0.03  # a sound with no more room than this is dropped


class Mixer:
    """A sound gets only the room that the others leave. None is ever queued."""

    def __init__(self) -> None:
        self._now = 0.0
        self._voices: list[tuple[float, int, Floats, float]] = []

    def advance(self, elapsed: float) -> None:
        self._now += elapsed

    def admit(self, name: str, volume: float, depth: int) -> float:
        """The volume at which a sound may start now, or 0. It counts as playing from then on."""
        playing, taken = [], 0.0
        for voice in self._voices:
            started, rate, peaks, loudness = voice
            if (at := int((self._now - started) * rate)) < len(peaks):
                playing.append(voice)
                taken += loudness * peaks.item(at)
        self._voices, faint = playing, 1 - min(volume, 1)
        volume = min(volume, CEILING * (1 - RESERVE * faint) - taken)
        if volume < FAINTEST or len(playing) >= MAX_VOICES - (faint > 0.5):
            return 0.0
        playing.append((self._now, sample_rate(depth), _peaks_ahead(name), volume))
        return volume


@cache
def _peaks_ahead(name: str) -> Floats:
    """For each sample of a tone, the greatest size of any from there on."""
    return np.maximum.accumulate(abs(tone(name))[::-1])[::-1]
