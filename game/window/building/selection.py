"""What the player has selected."""

from dataclasses import replace

from ..editing.things import Things
from ..model.scene import Attachment, Scene
from .pieces import everything


class Selection(Attachment):
    """One body alone is also `overlays.selected`, which other tools and the inspector know."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._things, self._alone = Things(), None
        self._seen = self._contents()

    @property
    def things(self) -> Things:
        """Whatever is gone from the scene is left out."""
        if (selected := self.scene.overlays.selected) != self._alone:
            exists = selected and self.scene.sim.bodies.find(selected) is not None
            self.things = Things(frozenset([selected] if selected and exists else []))
        if self._things and (now := self._contents()) != self._seen:
            kept = self._things & everything(self.scene.sim)
            if now[1:] != self._seen[1:]:  # an index may mean another thing now
                kept = replace(kept, obstacles=frozenset(), ground=frozenset())
            self.things = kept
        return self._things

    @things.setter
    def things(self, things: Things) -> None:
        self._things, self._seen = things, self._contents()
        self._alone = next(iter(things.bodies), None) if len(things) == 1 else None
        self.scene.overlays.selected = self._alone

    def clear(self) -> bool:
        """Returns whether anything was selected."""
        had, self.things = bool(self.things), Things()
        return had

    def _contents(self) -> tuple[int, int, int]:
        sim = self.scene.sim
        return sim.bodies.layout, len(sim.level.obstacles), len(sim.level.ground)
