"""The dark and light themes: all colours except those of the bodies."""

# ruff: noqa: RUF009 (rgba gives a tuple, which is safe as a default)

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Rgba = tuple[float, float, float, float]


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    """Convert "#rrggbb" to red, green, blue and alpha, each from 0 to 1."""
    red, green, blue = (part / 255 for part in bytes.fromhex(code[1:]))
    return red, green, blue, alpha


def faded(color: Rgba, alpha: float) -> Rgba:
    """The colour with its opacity multiplied by `alpha`."""
    return *color[:3], color[3] * alpha


@dataclass(frozen=True)
class Theme:
    """A set of colours. The defaults are the dark theme."""

    luminous: bool = True
    """Whether overlapping colours add up like light in Space mode. That needs a dark sky."""
    space: Rgba = rgba("#05070f")
    nebula: Rgba = rgba("#1b2a5e", 0.55)
    nebula_warm: Rgba = rgba("#47204f", 0.42)
    stars: Rgba = rgba("#dfe8ff", 0.75)
    flash: Rgba = rgba("#ffe9c4")
    smoke: Rgba = rgba("#8d8a90")
    einstein_ring: Rgba = rgba("#b4c8ff", 0.42)
    sheet: Rgba = rgba("#4f86e8", 0.8)
    photon_sphere: Rgba = rgba("#ffd9a0")
    stable_orbit: Rgba = rgba("#7fe3ff")

    sky: Rgba = rgba("#14284f")
    horizon: Rgba = rgba("#6f9cc4")
    ground: Rgba = rgba("#22291f")
    turf: Rgba = rgba("#63a35c")
    thin_sky: Rgba = rgba("#241a2b")
    """This and the next three replace the four above where the air is too thin to be blue."""
    thin_horizon: Rgba = rgba("#b9805f")
    dust: Rgba = rgba("#38201a")
    dust_top: Rgba = rgba("#c2663a")
    water: Rgba = rgba("#2aa4dc", 0.30)
    deep_water: Rgba = rgba("#08306b", 0.78)
    foam: Rgba = rgba("#cdf1ff", 0.9)
    wall: Rgba = rgba("#b4c2da")
    steel: Rgba = rgba("#dde4f0")
    iron: Rgba = rgba("#222b3d")
    """Joints are of `steel` with a border of `iron`, so that they show on any background."""
    rope: Rgba = rgba("#ecd3a0")
    motor: Rgba = rgba("#ffc531")
    wind: Rgba = rgba("#ffffff", 0.5)

    text: Rgba = rgba("#e9eefb")
    muted: Rgba = rgba("#9aa7c4")
    accent: Rgba = rgba("#6cc6ff")
    warning: Rgba = rgba("#ffc15e")
    danger: Rgba = rgba("#ff7b72")
    barycenter: Rgba = rgba("#7dff8a")
    panel: Rgba = rgba("#111729", 0.9)
    control: Rgba = rgba("#ffffff", 0.07)
    series: tuple[Rgba, ...] = (rgba("#56b4e9"), rgba("#e69f00"), rgba("#f2f2f2"))
    """For graphs and arrows. From Okabe and Ito's set, which colour-blind readers tell apart."""

    def paint(self, colors: NDArray[np.float64]) -> NDArray[np.float64]:
        """Adjust the colours of bodies. They suit a dark sky, so a light theme darkens them."""
        if self.luminous:
            return colors
        lightness = np.minimum(colors @ (0.21, 0.72, 0.07), 1)[..., None]
        return (0.7 - 0.1 * lightness) * colors * np.sqrt(colors)


DARK = Theme()
LIGHT = Theme(
    luminous=False,
    space=rgba("#f7f8fc"),
    nebula=rgba("#e3e9f7", 0.5),
    nebula_warm=rgba("#f3e8f1", 0.4),
    stars=rgba("#ffffff", 0),
    flash=rgba("#d9730d"),
    smoke=rgba("#45434a"),
    einstein_ring=rgba("#4a63c8", 0.45),
    sheet=rgba("#2a55a8", 0.7),
    photon_sphere=rgba("#c2610a"),
    stable_orbit=rgba("#0a62b8"),
    sky=rgba("#c3e0f8"),
    horizon=rgba("#f3f9ff"),
    ground=rgba("#cfc6ad"),
    turf=rgba("#4f9448"),
    thin_sky=rgba("#ecd7c6"),
    thin_horizon=rgba("#fcf0e4"),
    dust=rgba("#d6a98c"),
    dust_top=rgba("#b5552a"),
    water=rgba("#2aa4dc", 0.24),
    deep_water=rgba("#3d86cf", 0.5),
    foam=rgba("#1c76b4", 0.9),
    wall=rgba("#4a5670"),
    steel=rgba("#aab5c9"),
    rope=rgba("#7d5a25"),
    wind=rgba("#2a55a8", 0.5),
    text=rgba("#141a29"),
    muted=rgba("#525d78"),
    accent=rgba("#0a62b8"),
    warning=rgba("#985800"),
    danger=rgba("#c0271d"),
    barycenter=rgba("#06802f"),
    panel=rgba("#ffffff", 0.94),
    control=rgba("#14213d", 0.075),
    series=(rgba("#0072b2"), rgba("#d55e00"), rgba("#141a29")),
)
"""For projectors, which cannot show a dark sky."""
