"""Both themes can be read, and colour-blind players can tell their colours apart."""

from itertools import combinations

import numpy as np
import pytest

from gravbox.components.palette import PALETTE
from gravbox.systems.drawing.theme import DARK, LIGHT

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(color):
    color = np.asarray(color[:3])
    return np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def lab(color, eye):
    x, y, z = np.cbrt(np.maximum(XYZ @ np.clip(eye @ linear(color), 0, 1) / XYZ.sum(1), 0.009))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(first, second):
    dark, light = sorted(XYZ[1] @ linear(color) + 0.05 for color in (first, second))
    return light / dark


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_text_and_bodies_have_the_contrast_that_wcag_asks(theme):
    for color in (theme.text, theme.muted, theme.accent, theme.warning, theme.danger):
        assert contrast(color, theme.panel) >= 4.5
    for color in (*theme.paint(PALETTE), *theme.series):
        assert contrast(color, theme.space) >= 3


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_colours_differ_to_every_eye(theme, eye):
    for colors, least in ((theme.paint(PALETTE), 7), (theme.series, 25)):  # 2.3 is just noticeable
        seen = [lab(color, np.array(EYES[eye])) for color in colors]
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > least
