"""The sounds themselves, as samples from −1 to 1."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ....systems.physics.compiler import Floats

RATE = 44_100  # samples a second
MAX_DEPTH = 3  # a tone is played at a depth from minus this to this
DEPTHS_PER_OCTAVE = 3
_ATTACK = 0.004  # seconds; a sudden start would click


def _note(first: float, last: float, seconds: float, bright: float = 0.0) -> Floats:
    """A tone that glides between two pitches in Hz and dies away. `bright` adds its octave."""
    share = np.linspace(0, 1, int(seconds * RATE))
    phase = 2 * np.pi * np.cumsum(first * (last / first) ** share) / RATE
    envelope = np.minimum(share * seconds / _ATTACK, 1) * (1 - share) ** 3
    return envelope * (np.sin(phase) + bright * np.sin(2 * phase)) / (1 + bright)


def _tune(*semitones: int, beat: float) -> Floats:
    """Notes in turn, counted from the C above middle C, each ringing on under the next."""
    step, ring = int(beat * RATE), 4 * beat
    samples = np.zeros(step * len(semitones) + int(ring * RATE))
    for place, semitone in enumerate(semitones):
        pitch = 523.25 * 2 ** (semitone / 12)
        note = _note(pitch, pitch, ring, 0.3)
        samples[place * step : place * step + len(note)] += note
    return samples / abs(samples).max()


def _noise(seconds: float, cutoff: float) -> Floats:
    """A hiss that dies away, with little above a pitch in Hz."""
    share = np.linspace(0, 1, int(seconds * RATE))
    knots = np.random.default_rng(0).normal(size=2 + int(seconds * cutoff))
    hiss = np.interp(share, np.linspace(0, 1, len(knots)), knots)
    return np.minimum(share * seconds / _ATTACK, 1) * (1 - share) ** 4 * hiss / abs(hiss).max()


def _smash() -> Floats:
    """A crack, and then a boom that rumbles on."""
    samples = 0.5 * _noise(0.95, 900) + 0.45 * _note(150, 50, 0.95, 0.6)
    crack = 0.5 * _noise(0.18, 7000)
    samples[: len(crack)] += crack
    return samples / abs(samples).max()


def _tide() -> Floats:
    """A groan that swells before it dies away."""
    samples = 0.6 * _noise(0.95, 500) + 0.4 * _note(130, 80, 0.95, 0.7)
    samples *= np.linspace(0, 1, len(samples))
    return 0.5 * samples / abs(samples).max()


TONES: dict[str, Callable[[], Floats]] = {
    "launch": lambda: 0.6 * _note(260, 880, 0.16, 0.2),
    "merge": lambda: 0.8 * _note(220, 60, 0.36, 0.5) + 0.2 * _noise(0.36, 1200),
    "smash": _smash,
    "tide": _tide,
    "bounce": lambda: 0.8 * _note(420, 260, 0.07, 0.3),
    "splash": lambda: 0.7 * _noise(0.4, 3500) + 0.25 * _note(180, 700, 0.4),
    "snap": lambda: 0.6 * _noise(0.09, 12_000) + 0.4 * _note(1500, 500, 0.09),
    "goal": lambda: 0.6 * _tune(7, 12, beat=0.07),
    "win": lambda: 0.8 * _tune(0, 4, 7, 12, beat=0.11),
    "loss": lambda: 0.5 * _tune(-5, -9, beat=0.15),
}


@cache
def tone(name: str) -> Floats:
    return TONES[name]()


def sample_rate(depth: int) -> int:
    """The rate at which to play a tone. Each step of depth makes it lower and longer."""
    return round(RATE * 2 ** (-depth / DEPTHS_PER_OCTAVE))
