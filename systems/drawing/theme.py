"""Every colour that is not a body's own."""

# ruff: noqa: RUF009 (rgba gives a tuple, which is safe as a default)

from dataclasses import dataclass

Rgba = tuple[float, float, float, float]


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    red, green, blue = (part / 255 for part in bytes.fromhex(code[1:]))
    return red, green, blue, alpha


def faded(color: Rgba, alpha: float) -> Rgba:
    return *color[:3], color[3] * alpha


@dataclass(frozen=True)
class Theme:
    """The defaults are the dark theme."""

    luminous: bool = True
    """Whether light adds up in Space, as it does on a dark sky. If not, it is laid on as paint."""
    space: Rgba = rgba("#05070f")
    nebula: Rgba = rgba("#1b2a5e", 0.55)
    nebula_warm: Rgba = rgba("#47204f", 0.42)
    stars: Rgba = rgba("#dfe8ff", 0.75)
    flash: Rgba = rgba("#ffe9c4")

    sky: Rgba = rgba("#14284f")
    horizon: Rgba = rgba("#6f9cc4")
    ground: Rgba = rgba("#22291f")
    turf: Rgba = rgba("#63a35c")
    thin_sky: Rgba = rgba("#241a2b")
    """With `thin_horizon`, `dust` and `dust_top`: where the air is too thin to be blue."""
    thin_horizon: Rgba = rgba("#b9805f")
    dust: Rgba = rgba("#38201a")
    dust_top: Rgba = rgba("#c2663a")
    water: Rgba = rgba("#2aa4dc", 0.30)
    deep_water: Rgba = rgba("#08306b", 0.78)
    foam: Rgba = rgba("#cdf1ff", 0.9)
    wall: Rgba = rgba("#b4c2da")

    text: Rgba = rgba("#e9eefb")
    muted: Rgba = rgba("#9aa7c4")
    accent: Rgba = rgba("#6cc6ff")
    warning: Rgba = rgba("#ffc15e")
    danger: Rgba = rgba("#ff7b72")
    barycenter: Rgba = rgba("#7dff8a")
    panel: Rgba = rgba("#111729", 0.9)
    control: Rgba = rgba("#ffffff", 0.07)


DARK = Theme()
