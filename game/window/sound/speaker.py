"""Plays tones through pyglet."""

import io
import wave

from pyglet import media
from pyglet.media.drivers.silent.adaptation import SilentDriver

from .tones import RATE, TONES

LOUDEST = 0.45  # leaves room for two sounds at once


class Speaker:
    def __init__(self) -> None:
        self.works = not isinstance(media.get_audio_driver(), SilentDriver)
        """False on a machine with no audio, and once the device has failed."""
        self._sources: dict[str, media.Source] = {}

    def play(self, name: str, volume: float) -> None:
        if name not in self._sources:
            self._sources[name] = _source(name)
        try:
            self._sources[name].play().volume = LOUDEST * volume
        except Exception:  # each driver has errors of its own, say for a device that is unplugged
            self.works = False


def _source(name: str) -> media.Source:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((TONES[name]() * 32767).astype("int16").tobytes())
    file.seek(0)
    return media.load(f"{name}.wav", file, streaming=False)
