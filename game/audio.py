"""Choose pyglet's audio driver. This must happen before arcade is imported."""

import os
import sys
from pathlib import Path


def skip_missing_sound_card() -> None:
    """Avoid OpenAL if there is no sound card, since it would fill stderr with ALSA's errors."""
    if sys.platform == "linux" and not any(Path("/dev/snd").glob("pcm*p")):
        os.environ.setdefault("PYGLET_AUDIO", "pulse,silent")
