"""Sprites in place of bodies, all in one draw call."""

import logging
import math
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import arcade
import numpy as np
from PIL import Image
from pyglet.math import Mat4

from ....components import Shape, Spin, Sprite
from ....components.axes import as_complex, as_pairs
from ....components.sprite import PICTURE_FORMATS, sprites_in
from ...physics.compiler import Floats, Ints
from ..layer import DOT, FAR, Layer, Picture
from .seams import images_of

LONGEST_STEP = 1.0  # seconds that an animation may move on between two pictures

# These are the slots that a SpriteList reads. Their properties would take four times as long.
_look_of = attrgetter("_texture", "_color", "_visible", "_scale", "_angle", "_depth")
Look = tuple[Any, ...]


class SpriteLayer(Layer):
    """It only reads the bodies' sprites, so one may serve many bodies, and be in other lists.

    Its own list holds a stand-in for each. Their places and sizes go to the GPU as whole arrays.
    """

    name = "sprites"

    def __init__(self) -> None:
        self._list: arcade.SpriteList[arcade.BasicSprite] | None = None
        self._serials: Ints = np.zeros(0, np.int64)
        self._looks: list[Look] = []
        self._numbers = np.zeros((0, 6))
        """For each look: the texture's width and height, the two scales, the angle, the depth."""
        self.forget()

    def forget(self) -> None:
        self._components: dict[int, Any] | None = None
        self._sprites: list[arcade.BasicSprite] = []
        self._animated: list[arcade.BasicSprite] = []
        self._textures: dict[Path, arcade.Texture | None] = {}
        self._from_files: dict[Sprite, arcade.Sprite | None] = {}
        self._animated_at: tuple[float, float] | None = None
        """The animation clock and the simulated time, when the last picture was drawn."""

    def claim(self, picture: Picture) -> None:
        bodies = picture.world.bodies
        if (components := sprites_in(bodies.extras)) != self._components:
            self._gather(components)
        self._animate(picture)
        self._take(list(map(_look_of, self._sprites)))
        if self._sprites:
            picture.sprite_rows = bodies.serial.searchsorted(self._serials)
            picture.claimed[np.isin(picture.rows, picture.sprite_rows)] = True

    def draw(self, picture: Picture) -> None:
        if not self._looks:
            return
        rows = picture.sprite_rows
        self._draw(picture, np.arange(len(rows)))
        if picture.world.rules.wrap:
            for image in images_of(picture, rows, np.hypot(*self._numbers[:, 2:4].T)):
                self._draw(image, rows.searchsorted(image.rows))

    def _draw(self, picture: Picture, chosen: Ints) -> None:
        """Draw the sprites at these indices of `picture.sprite_rows`."""
        assert self._list is not None
        poses, sizes = self._poses(picture)
        chosen = chosen[picture.within(poses[chosen, :2], np.hypot(*sizes[chosen].T))]
        distances = picture.camera.depth_of(self._positions(picture)[chosen])
        order = chosen[np.lexsort((self._numbers[chosen, 5], -distances))]
        # The stand-ins that are not needed now stay in the list. They come last, and have no size.
        spare = len(self._list) - len(order)
        indices = np.concatenate([order, np.full(spare, len(self._looks))])
        self._list.write_sprite_buffers_to_gpu()
        data = self._list.data
        for buffer, rows in ((data.storage_positions_angle, poses), (data.storage_size, sizes)):
            _rewrite(buffer, np.vstack([rows, np.zeros(rows.shape[1])]).astype("f4"))
        _rewrite(data.storage_index, indices.astype("u4"))

        ctx, (width, height) = self._list.ctx, picture.canvas.size
        before = ctx.projection_matrix, ctx.view_matrix
        ctx.projection_matrix = Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        ctx.view_matrix = Mat4()
        picture.canvas.blend("over")
        fading = ctx.ONE_MINUS_SRC_ALPHA  # the textures' alpha is not premultiplied
        self._list.draw(blend_function=(ctx.SRC_ALPHA, fading, ctx.ONE, fading))
        ctx.projection_matrix, ctx.view_matrix = before

    def _positions(self, picture: Picture) -> Floats:
        return picture.world.bodies.position[picture.sprite_rows]

    def _poses(self, picture: Picture) -> tuple[Floats, Floats]:
        """Each sprite's x, y, depth and angle as arcade wants them, and its width and height."""
        bodies, camera, rows = picture.world.bodies, picture.camera, picture.sprite_rows
        pixels, scales, offsets = self._numbers[:, :2], self._numbers[:, 2:4], self._numbers[:, 4]
        places, radii = camera.discs(self._positions(picture), bodies.radius[rows])
        radii = np.clip(radii, DOT, FAR)
        sizes = pixels * (2 * radii / pixels.max(1))[:, None]
        angles = bodies.column(Spin)[rows, 0] + np.angle(camera.turn)
        if len(picture.shapes.serials):  # the picture is stretched over the shape's bounding box
            shapes = bodies.objects(Shape)
            chosen = np.flatnonzero(np.isin(rows, picture.shapes.rows(bodies)))
            boxes = np.reshape([shapes[row].bounds for row in rows[chosen].tolist()], (-1, 2, 2))
            spans = (boxes[:, 1] - boxes[:, 0]) * camera.scale
            is_across = abs(np.sin(offsets[chosen])) > math.sqrt(0.5)
            sizes[chosen] = np.where(is_across[:, None], spans[:, ::-1], spans)
            middles = as_complex(boxes.mean(1)) * camera.scale
            places[chosen] += as_pairs(middles * np.exp(1j * angles[chosen]))
        if bodies.axes == 3:
            sizes[picture.occluders.eclipse(camera.to_view(self._positions(picture)))] = 0
        degrees = -np.degrees(angles + offsets) % 360
        return np.column_stack([places, np.zeros(len(rows)), degrees]), sizes * scales

    def _gather(self, components: dict[int, Any]) -> None:
        """Note an arcade sprite for each body. Bodies with equal `Sprite`s share one."""
        named = {each for each in components.values() if type(each) is Sprite}
        made = {each: self._from_files.get(each) or self._from_file(each) for each in named}
        found = {k: made[x] if type(x) is Sprite else x for k, x in sorted(components.items())}
        found = {serial: sprite for serial, sprite in found.items() if sprite is not None}
        self._components, self._from_files = components, made
        self._serials, self._sprites = np.array(list(found), np.int64), list(found.values())
        self._animated = list({id(x): x for x in self._sprites if _is_animated(type(x))}.values())

    def _animate(self, picture: Picture) -> None:
        """Animations go by the picture's clock, but stand still while the simulation does."""
        before, self._animated_at = self._animated_at, (picture.seconds, picture.world.time)
        if before and before[1] != picture.world.time:
            seconds = min(max(picture.seconds - before[0], 0.0), LONGEST_STEP)
            for sprite in self._animated:
                sprite.update_animation(seconds)

    def _from_file(self, given: Sprite) -> arcade.Sprite | None:
        if not (texture := given.path and self._texture(given.path)):
            return None
        sprite = arcade.Sprite(texture, given.scale, angle=-math.degrees(given.angle))
        sprite.color = arcade.types.Color(*(min(round(255 * x), 255) for x in given.color))
        return sprite

    def _texture(self, path: Path) -> arcade.Texture | None:
        if path not in self._textures:
            try:
                with Image.open(path, formats=PICTURE_FORMATS) as image:
                    outline = arcade.hitbox.algo_bounding_box  # the quickest, and none is needed
                    texture = arcade.Texture(image.convert("RGBA"), hit_box_algorithm=outline)
            except OSError as error:
                logging.getLogger("gravbox").warning("a sprite cannot be drawn: %s", error)
                texture = None
            self._textures[path] = texture
        return self._textures[path]

    def _take(self, looks: list[Look]) -> None:
        """Give each stand-in its texture and its colour. Only those that changed cost anything."""
        if looks == self._looks:
            return
        if self._list is None or len(self._list) > 4 * len(looks) + 256:
            self._list, self._looks = arcade.SpriteList(), []
        while looks and len(self._list) <= len(looks):  # one more, which is never given a size
            self._list.append(arcade.BasicSprite(looks[0][0]))
        numbers, known = np.empty((len(looks), 6)), min(len(looks), len(self._looks))
        numbers[:known] = self._numbers[:known]
        for index, look in enumerate(looks):
            if index >= known or look != self._looks[index]:
                stand_in, (texture, color, visible, scale, angle, depth) = self._list[index], look
                stand_in.texture, stand_in.color, stand_in.visible = texture, color, visible
                numbers[index] = *texture.size, *scale, -math.radians(angle), depth
        self._looks, self._numbers = looks, numbers


def _rewrite(buffer: Any, values: np.ndarray) -> None:
    buffer.orphan()  # or the write would wait until the GPU has drawn the last frame
    buffer.write(values.tobytes())


@cache
def _is_animated(kind: type[arcade.BasicSprite]) -> bool:
    return kind.update_animation is not arcade.BasicSprite.update_animation
