"""Which sound each event makes, and how often."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....systems.events import Bounced, GoalReached, Halted, Lost, Merged, Spawned, Won
from ..controls.bindings import Binding
from ..model.notices import Notice
from ..model.scene import Scene
from ..model.session import Session

if TYPE_CHECKING:
    from .speaker import Speaker

SOUNDS = {
    Spawned: "launch",
    Merged: "merge",
    Halted: "merge",
    Bounced: "bounce",
    GoalReached: "goal",
    Won: "win",
    Lost: "loss",
}
REST = 0.09  # seconds after a sound, in which events of its kind are not listened to
FADE_PER_SOUND = 0.25  # of the volume is lost with each sound, and regained in a second
SOFTEST, HARDEST = 25.0, 600.0  # closing speeds of a bounce, in window units a real second


class SoundEffects:
    """Plays sounds for events. It listens only when it may play, as listeners slow the physics."""

    def __init__(self, session: Session, speaker: Speaker) -> None:
        self.session, self.speaker = session, speaker
        self._scene: Scene | None = None
        self._unsubscribe: dict[type, Callable[[], None]] = {}
        self._cooldowns = dict.fromkeys(SOUNDS, 0.0)
        self._volumes = dict.fromkeys(SOUNDS, 1.0)
        session.bindings["mute"] = Binding("shift+m", "Sound on or off", _toggle, "Look")
        session.each_frame.append(self._listen)
        session.on_scene(lambda scene: scene.on_close.append(self._stop_listening))

    def _listen(self, elapsed: float) -> None:
        scene, muted = self.session.scene, self.session.settings.get("muted", False)
        audible = self.speaker.works and not (muted or scene.replaying)
        if scene is not self._scene or not audible:
            self._stop_listening()
        self._scene = scene
        for kind in SOUNDS if audible else ():
            self._cooldowns[kind] -= elapsed
            self._volumes[kind] += (1 - self._volumes[kind]) * min(elapsed, 1)
            if self._cooldowns[kind] <= 0 and kind not in self._unsubscribe:
                self._unsubscribe[kind] = scene.sim.on(kind, self._play)

    def _play(self, event: Any) -> None:
        kind, scene, volume = type(event), self.session.scene, 1.0
        if kind is Bounced:
            speed = event.speeds.max() * scene.camera.scale * scene.pace.warp
            if speed < SOFTEST:
                return
            volume = min(speed / HARDEST, 1) ** 0.5
        self.speaker.play(SOUNDS[kind], volume * self._volumes[kind])
        self._volumes[kind] *= 1 - FADE_PER_SOUND
        self._cooldowns[kind] = REST
        self._unsubscribe.pop(kind)()

    def _stop_listening(self) -> None:
        while self._unsubscribe:
            self._unsubscribe.popitem()[1]()


def _toggle(session: Session) -> None:
    session.settings.toggle("muted")
    muted = session.settings.get("muted", False)
    session.notices["sound"] = Notice("Sound is off." if muted else "Sound is on.", left=2)
