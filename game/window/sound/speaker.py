"""Plays tones through pyglet."""

import io
import wave
from functools import cache

from pyglet import media
from pyglet.media.drivers.silent.adaptation import SilentDriver

from .tones import MAX_DEPTH, TONES, sample_rate, tone

LOUDEST = 0.45  # of the device's range, for a volume of 1


class Speaker:
    def __init__(self) -> None:
        self.works = not isinstance(media.get_audio_driver(), SilentDriver)
        """False on a machine with no audio, and once the device has failed."""
        self._sources: dict[tuple[str, int], media.Source] = {}

    def play(self, name: str, volume: float, depth: int = 0) -> None:
        if (name, depth) not in self._sources:
            self._sources[name, depth] = _source(name, depth)
        try:
            self._sources[name, depth].play().volume = LOUDEST * volume
        except Exception:  # each driver has errors of its own, say for a device that is unplugged
            self.works = False


@cache
def shared_speaker() -> Speaker:
    return Speaker()


def play_tone(name: str, volume: float = 1.0, depth: int = 0) -> None:
    """Play one of the game's own sounds. Each step of `depth` makes it lower and longer.

    With no sound card it does nothing. Raises ValueError for a name or a depth that there is not.
    """
    if name not in TONES:
        raise ValueError(f"no tone is named {name!r}; there are {', '.join(TONES)}")
    if depth not in range(-MAX_DEPTH, MAX_DEPTH + 1):
        raise ValueError(
            f"the depth is {depth}; give a whole number from {-MAX_DEPTH} to {MAX_DEPTH}"
        )
    if (speaker := shared_speaker()).works:
        speaker.play(name, volume, depth)


def _source(name: str, depth: int) -> media.Source:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, sample_rate(depth), 0, "NONE", ""))
        writer.writeframes((tone(name) * 32767).astype("int16").tobytes())
    file.seek(0)
    return media.load(f"{name}.wav", file, streaming=False)
