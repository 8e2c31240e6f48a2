"""Which sound each event makes, and how often."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ....systems.events import (
    Bounced,
    Broke,
    Exploded,
    GoalReached,
    Halted,
    Lost,
    Merged,
    Shattered,
    Spawned,
    Splashed,
    Won,
)
from ..model.playback import Playback
from .mixer import Mixer
from .tones import MAX_DEPTH

if TYPE_CHECKING:
    from .speaker import Speaker

SOUNDS = {
    Spawned: "launch",
    Merged: "merge",
    Halted: "merge",
    Shattered: "smash",
    Exploded: "smash",
    Bounced: "bounce",
    Splashed: "splash",
    Broke: "snap",
    GoalReached: "goal",
    Won: "win",
    Lost: "loss",
}
REST = 0.09  # seconds after a sound, in which events of its kind are not listened to
FADE_PER_SOUND = 0.25  # of the volume is lost with each loud sound, and regained in a second
# An impact's energy is judged as it is seen, so that it needs no units: radius³ × speed², in window
# units and real seconds. These are the logarithms for the faintest and the greatest sound.
ENERGIES = 3.5, 10.0
SOFTEST, HARDEST = 25.0, 600.0  # closing speeds of a bounce, in window units a real second


class SoundEffects:
    """Plays sounds for events. It listens only when it may play, as listeners slow the physics."""

    def __init__(self) -> None:
        self._mixer = Mixer()
        self._scene: Playback | None = None
        self._unsubscribe: dict[type, Callable[[], None]] = {}
        self._cooldowns = dict.fromkeys(SOUNDS, 0.0)
        self._volumes = dict.fromkeys(SOUNDS, 1.0)

    def listen(self, speaker: Speaker, scene: Playback, elapsed: float) -> None:
        """Call this before each frame that may be heard."""
        audible = speaker.works and not scene.replaying
        if scene is not self._scene or not audible:
            self.stop_listening()
        self._scene = scene
        self._mixer.advance(elapsed)
        for kind in SOUNDS if audible else ():
            self._cooldowns[kind] -= elapsed
            self._volumes[kind] += (1 - self._volumes[kind]) * min(elapsed, 1)
            if self._cooldowns[kind] <= 0 and kind not in self._unsubscribe:
                self._unsubscribe[kind] = scene.sim.on(kind, partial(self._play, speaker, scene))

    def _play(self, speaker: Speaker, scene: Playback, event: Any) -> None:
        kind, volume, depth = type(event), 1.0, 0
        name = "tide" if kind is Shattered and event.cause == "tide" else SOUNDS[kind]
        if (grade := _grade(event, scene)) is not None:
            volume, depth = 0.2 + 0.8 * grade, round(MAX_DEPTH * (2 * grade - 1))
        if kind in (Bounced, Splashed):
            speed = event.speeds.max() * scene.camera.scale * scene.pace.warp
            if speed < SOFTEST:
                return
            volume = min(speed / HARDEST, 1) ** 0.5
        if allowed := self._mixer.admit(name, volume * self._volumes[kind], depth):
            speaker.play(name, allowed, depth)
        self._volumes[kind] *= 1 - FADE_PER_SOUND * volume
        self._cooldowns[kind] = REST
        self._unsubscribe.pop(kind)()

    def stop_listening(self) -> None:
        while self._unsubscribe:
            self._unsubscribe.popitem()[1]()


def _grade(event: object, scene: Playback) -> float | None:
    """How great an impact's energy is, from 0 to 1. None for an event that is no impact."""
    bodies, scale = scene.sim.world.bodies, scene.camera.scale
    if isinstance(event, Merged | Splashed):
        radii, speeds = event.radii, event.speeds
    elif isinstance(event, Shattered | Exploded):  # a tide has no speed, so only its size counts
        radii, speeds = event.radius, event.speed or SOFTEST / scale / scene.pace.warp
    elif isinstance(event, Halted):
        radii = bodies.radius[np.isin(bodies.serial, event.bodies)].min(initial=np.inf)
        speeds = event.speed
    elif isinstance(event, Bounced) and len(bodies):
        radii = bodies.radius.take(bodies.serial.searchsorted(event.bodies), mode="clip")
        speeds = event.speeds
    else:
        return None
    radii, speeds = (
        np.clip(radii * scale, 1, 1e4),
        np.minimum(speeds * scale * scene.pace.warp, 1e4),
    )
    return float(np.interp(math.log10(np.max(radii**3 * speeds**2) + 1), ENERGIES, (0, 1)))
