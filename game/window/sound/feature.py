"""Adds the sound effects to a session, with the key that mutes them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..controls.bindings import Binding
from ..model.notices import Notice
from ..model.session import Session
from .effects import SoundEffects

if TYPE_CHECKING:
    from .speaker import Speaker


def add_sounds(session: Session, speaker: Speaker) -> None:
    effects = SoundEffects()

    def listen(elapsed: float) -> None:
        if session.settings.get("muted", False):
            effects.stop_listening()
        else:
            effects.listen(speaker, session.scene, elapsed)

    session.bindings["mute"] = Binding("shift+m", "Sound on or off", _toggle, "Look")
    session.each_frame.append(listen)
    session.on_scene(lambda scene: scene.on_close.append(effects.stop_listening))


def _toggle(session: Session) -> None:
    session.settings.toggle("muted")
    muted = session.settings.get("muted", False)
    session.notices["sound"] = Notice("Sound is off." if muted else "Sound is on.", left=2)
