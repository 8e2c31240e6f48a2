"""The choice of an audio driver, which pyglet makes as arcade is imported."""

import os
import sys
from pathlib import Path


def skip_missing_sound_card() -> None:
    """Call before pyglet is imported. With no card, OpenAL fills stderr with ALSA's errors."""
    if sys.platform == "linux" and not any(Path("/dev/snd").glob("pcm*p")):
        os.environ.setdefault("PYGLET_AUDIO", "pulse,silent")
