"""The flash, the shock ring and the sparks of an impact, and the shake that follows a smash."""

from dataclasses import dataclass

import numpy as np

from ....components.axes import as_complex, as_pairs
from ...physics.compiler import Floats
from ..fire import affordable, fire, scatter
from ..impacts import DURATION, MERGE, SMASH, SWALLOW, TIDE
from ..layer import Layer, Picture

FLASH_TIME, RING_TIME, SHAKE_TIME = 0.7, 1.1, 0.45  # seconds
SIZES = 1.5, 90.0  # window units: an impact is shown as if its radius were within these
MAX_SPARKS = 160  # of one impact
MAX_SHAKE = 9.0  # window units


@dataclass
class Sites:
    """The impacts that are on the screen. Lengths are in window units."""

    impacts: np.ndarray
    """Their IMPACT records."""
    ages: Floats
    places: np.ndarray
    """Where the bodies touched, as x + iy."""
    sizes: Floats
    normals: Floats
    """The direction out of the struck body, along the camera's basis. It is 0 for a smash."""
    strengths: Floats
    """The impacts' own, but lower for those on the far side of a much larger body."""


def impact_sites(picture: Picture) -> Sites:
    impacts, camera = picture.impacts, picture.camera
    lengths = np.linalg.norm(impacts["offset"], axis=1)
    merged = impacts["host_radius"] > 0
    # The bodies touched on the near side of the absorbed one.
    depths = np.clip(lengths - impacts["radius"], 0, impacts["host_radius"])
    ways = impacts["offset"] / np.maximum(lengths, 1e-300)[:, None]
    points = impacts["origin"] + np.where(merged, depths, lengths)[:, None] * ways
    points = points[:, : picture.world.bodies.axes]
    places, normals = camera.to_screen(points), ways @ camera.basis.T * merged[:, None]
    sizes = np.clip(impacts["radius"] * camera.scale_at(points), *SIZES)
    covered = 3 * impacts["radius"] < impacts["host_radius"]
    strengths = impacts["strength"] * np.clip(2 + 3 * normals[:, 2] * covered, 0, 1)
    seen = picture.within(places, 8 * sizes) & (normals[:, 2] * covered > -0.66)
    ages = picture.seconds - impacts["started"]
    places = as_complex(places[seen])
    return Sites(impacts[seen], ages[seen], places, sizes[seen], normals[seen], strengths[seen])


class FlashLayer(Layer):
    """An impact moves with the body that is left, which at a high warp soon leaves the spot."""

    name = "flashes"

    def draw(self, picture: Picture) -> None:
        if len(picture.impacts) and len((sites := impact_sites(picture)).ages):
            _draw_afterglows(picture, sites)
            _draw_sparks(picture, sites)
            if not picture.calm:
                _draw_rings(picture, sites)
                _draw_flashes(picture, sites)


class ShakeLayer(Layer):
    """Shifts the layers from here to `SteadyLayer`. The camera, and so the mouse, stand still."""

    name = "shake"

    def draw(self, picture: Picture) -> None:
        if picture.calm or not (picture.impacts["kind"] == SMASH).any():
            return
        sites = impact_sites(picture)
        left = np.maximum(1 - sites.ages / SHAKE_TIME, 0) * (sites.impacts["kind"] == SMASH)
        jolts = MAX_SHAKE * sites.strengths * np.minimum(sites.sizes / 30, 1) ** 0.5 * left**2
        if jolts.max(initial=0) >= 0.5:
            age = sites.ages[jolts.argmax()]
            picture.canvas.shift(*jolts.max() * np.cos([71 * age + 0.6, 53 * age]))


class SteadyLayer(Layer):
    """From here on nothing shakes or is coarse, so marks, names and aims are still and sharp."""

    name = "steady"

    def draw(self, picture: Picture) -> None:
        picture.canvas.settle()


def _draw_flashes(picture: Picture, sites: Sites) -> None:
    kinds, left = sites.impacts["kind"], 1 - sites.ages / FLASH_TIME
    reaches = 6 + 30 * sites.strengths * np.minimum(sites.sizes / 4, 1)
    reaches += sites.sizes * np.where(kinds == SMASH, 7, 2.5 + 2 * sites.strengths)
    reaches = np.minimum(reaches * (1 - 0.4 * left**4), 380) * (left > 0) * (kinds != TIDE)
    peaks = np.select([kinds == SMASH, kinds == SWALLOW], [14, 1.2], 5) * left**4
    peaks *= 0.25 + 0.75 * sites.strengths
    shown = (reaches > 0) & affordable(picture, reaches)
    colors = fire(picture, 0.35 + 0.55 * left[shown] ** 2, peaks[shown])
    picture.glow(as_pairs(sites.places[shown]), reaches[shown], colors, sharpness=14)


def _draw_rings(picture: Picture, sites: Sites) -> None:
    """A shock wave spreads in the plane z = 0, and slows as it goes."""
    kinds, left = sites.impacts["kind"], np.maximum(1 - sites.ages / RING_TIME, 0)
    violent = (kinds == SMASH) | ((kinds == MERGE) & (sites.strengths > 0.5))
    reaches = np.minimum(np.where(kinds == SMASH, 40 + 9 * sites.sizes, 25 + 5 * sites.sizes), 420)
    reaches *= (1 - 0.9 * left**2.5) * (violent & (left > 0))
    shown = (reaches > 0) & affordable(picture, reaches)
    peaks = np.where(kinds == SMASH, 1.8, 0.6) * sites.strengths * left**2
    flatness = max(abs(picture.camera.basis[2, 2]), 0.12)
    picture.glow(
        as_pairs(sites.places[shown]),
        flatness * reaches[shown],
        fire(picture, 0.3 + 0.6 * left[shown], peaks[shown]),
        along=as_pairs(reaches[shown]),
        ring=(0.965, 0.3),
        sharpness=5,
    )


def _draw_afterglows(picture: Picture, sites: Sites) -> None:
    """A merge leaves a hot spot, and a smash a fireball. A tide leaves a wisp of its own colour."""
    kinds, left = sites.impacts["kind"], 1 - sites.ages / DURATION
    rise = np.minimum(sites.ages / np.where(picture.calm | (kinds == TIDE), 0.5, 0.1), 1)
    reaches = 2 + sites.sizes * np.where(kinds == MERGE, 2.2, 4.5 - 2.5 * left**2)
    reaches *= kinds != SWALLOW
    shown = (reaches > 0) & affordable(picture, reaches)
    peaks = np.where(kinds == TIDE, 0.5, 1.6) * np.sqrt(sites.strengths) * rise * left**3
    colors = fire(picture, 0.35 * left**2, peaks)
    wisps = (kinds == TIDE) & np.isfinite(sites.impacts["color"][:, 0])
    colors[wisps, :3] = picture.theme.paint(sites.impacts["color"][wisps])
    picture.glow(as_pairs(sites.places[shown]), reaches[shown], colors[shown], sharpness=1.5)


def _draw_sparks(picture: Picture, sites: Sites) -> None:
    """Sparks fly every way from a smash, and out of the crater or the seam of a merge."""
    kinds = sites.impacts["kind"]
    counts = MAX_SPARKS * np.select([kinds == SMASH, kinds == MERGE], [1, 0.7], 0)
    counts *= (0.1 + 0.9 * np.sqrt(sites.strengths)) * np.minimum(sites.sizes / 12, 1)
    counts *= (0.35 + 0.65 * picture.quality) * (sites.strengths > 1e-4)
    if (most := int(np.ceil(counts.max()))) == 0:
        return
    turns, tilts, speeds, lives = scatter(sites.impacts["seed"], most, 4)
    lives = (0.25 + 0.75 * lives**2) * np.where(kinds == SMASH, 2.0, 1.4)[:, None]
    site, spark = np.nonzero((np.arange(most) < counts[:, None]) & (sites.ages[:, None] < lives))
    turns, tilts, speeds, lives = (each[site, spark] for each in (turns, tilts, speeds, lives))
    ages, sizes, normals = sites.ages[site], sites.sizes[site], as_complex(sites.normals[:, :2])

    ways = np.exp(2j * np.pi * turns) * np.sqrt(1 - 0.9 * tilts**2)
    # Fold them away from the struck body. Bodies of like size squeeze them out sideways.
    out = normals[site]
    radii, hosts = sites.impacts["radius"], sites.impacts["host_radius"]
    alike = np.minimum(radii / np.maximum(hosts, np.maximum(radii, 1e-300)) / 0.8, 1)[site]
    along = (ways * out.conj()).real
    ways += out * ((1 - alike) * (abs(along) + 0.25) + 0.3 * alike * along - along)

    ranges = (24 * np.sqrt(sizes) + sizes * np.where(kinds == SMASH, 6, 2)[site]) * (
        0.2 + 0.8 * speeds**2
    )
    ranges *= (0.5 + 0.5 * sites.strengths[site]) * abs(ways)
    left, ways = 1 - ages / lives, ways / np.maximum(abs(ways), 1e-9)
    widths = np.clip(1.6 + 0.04 * sizes, 2, 4) * (0.7 + 0.6 * tilts)
    lengths = widths + 0.11 * ranges * left**2 * np.minimum(ages / 0.05, 1)
    places = sites.places[site] + ways * (ranges * (1 - left**2.5) + 0.2 * sizes)
    peaks = (1.5 if picture.calm else 6) * left * np.sqrt(left)
    colors = fire(picture, 0.1 + 0.65 * left**2, peaks)
    picture.glow(as_pairs(places), widths, colors, along=as_pairs(ways * lengths), sharpness=1)
