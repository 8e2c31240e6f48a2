"""The browser's pictures: read from the disk if they are there, and otherwise made.

One thread reads and writes the cache. The compiler's thread plays the levels that it lacks. A frame
only uploads what was read, and draws at most one new picture.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from time import perf_counter

from arcade.gl import Context, Texture2D

from .... import levels
from ....components import BodyError, Camera
from ....levels import LevelError
from ....systems.drawing.theme import Theme
from ....systems.rendering import RenderSystem
from ...export.film import picture_of
from ...modes import MODES
from ..model.background import Task
from ..storage.thumbnail_cache import Thumbnail, ThumbnailCache
from .listing import Entry
from .thumbnails import GoalLayer, ThumbnailScene, prepare_thumbnail

PIXELS = 480, 270
MAX_PICTURES = 200  # in memory, at half a megabyte each
UPLOAD_TIME = 0.01  # seconds in a frame


@dataclass(frozen=True)
class Shown:
    """What a card shows of its level."""

    texture: Texture2D | None = None
    title: str = ""
    description: str = ""


class Gallery:
    def __init__(self, ctx: Context, cache: ThumbnailCache | None = None) -> None:
        self.shown: dict[Entry, Shown] = {}
        self._ctx, self._cache = ctx, cache or ThumbnailCache()
        self._theme: Theme | None = None
        self._disk = ThreadPoolExecutor(1)
        self._lookups: dict[Entry, Future[tuple[Path | None, Thumbnail | None]]] = {}
        self._making: tuple[Entry, Path, Task[ThumbnailScene]] | None = None
        self._renderer: RenderSystem | None = None
        self._goals = GoalLayer()

    def update(self, wanted: Iterable[Entry], theme: Theme) -> None:
        """Call this in each frame, with the most urgent entries first."""
        if theme is not self._theme:
            self._theme, self.shown, self._lookups, self._making = theme, {}, {}, None
        kept = dict.fromkeys(islice(wanted, MAX_PICTURES))
        if len(self.shown) + len(self._lookups) > MAX_PICTURES:
            self.shown = {entry: x for entry, x in self.shown.items() if entry in kept}
            self._lookups = {entry: x for entry, x in self._lookups.items() if entry in kept}
        missing = self._upload([entry for entry in kept if entry not in self.shown], theme)
        if self._making:
            self._finish(*self._making, theme)
        elif missing:
            entry, path = missing
            self._making = entry, path, Task(lambda _: prepare_thumbnail(levels.load(entry.file)))

    def _upload(self, entries: list[Entry], theme: Theme) -> tuple[Entry, Path] | None:
        """Show what has been read. Returns the first entry that the cache lacks, with its place."""
        missing, deadline = None, perf_counter() + UPLOAD_TIME
        for entry in entries:
            if entry not in self._lookups:
                self._lookups[entry] = self._disk.submit(self._look_up, entry, theme)
            elif self._lookups[entry].done() and perf_counter() < deadline:
                path, thumbnail = self._lookups[entry].result()
                if thumbnail:
                    self._show(entry, thumbnail)
                elif path is None:
                    self._show_no_picture(entry, "It is too large for a picture, or unreadable.")
                else:
                    missing = missing or (entry, path)
        return missing

    def _look_up(self, entry: Entry, theme: Theme) -> tuple[Path | None, Thumbnail | None]:
        path = self._cache.path_for(entry.file, theme)
        return path, path and self._cache.read(path)

    def _finish(self, entry: Entry, path: Path, task: Task[ThumbnailScene], theme: Theme) -> None:
        renderer = self._renderer = self._renderer or self._new_renderer()
        if not (renderer.warm_up() and task.done):  # one layer's shaders in a frame
            return
        try:
            scene = task.result()
        except Exception as error:  # one save must not shut the player out of all the others
            if not isinstance(error, LevelError | BodyError | OSError):
                logging.getLogger("gravbox").exception("%s has no picture", entry.file)
            self._making = None
            self._show_no_picture(entry, "It has a mistake. Open it to see which.")
            return
        renderer.world, renderer.camera = scene.world, scene.camera
        renderer.overlays, renderer.theme = scene.overlays, theme
        renderer.hidden = MODES[scene.world.rules.mode].hidden_layers
        self._goals.level = level = scene.level
        renderer.forget()
        renderer.process()
        if renderer.sharpening:  # a large face takes too long for one frame
            return
        self._making = None
        thumbnail = Thumbnail(picture_of(renderer.target), level.name, level.description)
        self._show(entry, thumbnail)
        self._disk.submit(self._store, entry, path, thumbnail, level.source.tables, theme)

    def _store(
        self, entry: Entry, path: Path, thumbnail: Thumbnail, tables: Sequence[Path], theme: Theme
    ) -> None:
        if self._cache.path_for(entry.file, theme) == path:  # else the file has changed meanwhile
            self._cache.write(path, thumbnail, tables)

    def _new_renderer(self) -> RenderSystem:
        target = self._ctx.framebuffer(color_attachments=[self._ctx.texture(PIXELS)])
        renderer = RenderSystem(self._ctx, Camera(), target=target)
        renderer.layers = [layer for layer in renderer.layers if layer.name != "legend"]
        renderer.live = True
        renderer.add_layer(self._goals, before="flashes")
        return renderer

    def _show(self, entry: Entry, thumbnail: Thumbnail) -> None:
        image = thumbnail.image
        texture = self._ctx.texture(image.size, data=image.tobytes("raw", "RGBX"))
        texture.swizzle = "RGB1"
        self.shown[entry] = Shown(texture, thumbnail.title, thumbnail.description)
        self._lookups.pop(entry, None)

    def _show_no_picture(self, entry: Entry, words: str) -> None:
        self.shown[entry] = Shown(description=words)
        self._lookups.pop(entry, None)
