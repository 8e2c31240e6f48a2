"""The colours and the larger features of the real bodies: a sketch, good to a few degrees."""

from typing import NamedTuple


class Patch(NamedTuple):
    """An oval. All angles are in degrees, and longitudes are to the east."""

    longitude: float
    latitude: float
    width: float
    height: float
    color: str
    turn: float = 0.0
    """Anticlockwise."""
    opacity: float = 1.0
    blur: float = 0.3
    """Half the width of its soft edge, as a share of its radius."""
    smooth: bool = False
    """Whether it is a young plain, with few craters."""
    rays: bool = False
    """Whether it is a young crater with bright rays, and no oval."""


def _patches(color: str, *ovals: tuple[float, ...], **style: float) -> list[Patch]:
    """Ovals of one colour, each as longitude, latitude, width, height and perhaps its turn."""
    return [Patch(*oval[:4], color, *oval[4:], **style) for oval in ovals]  # type: ignore


BELTS: dict[str, dict[float, str]] = {
    "mercury": {0: "#9a928a"},
    "venus": {
        -90: "#f6eed6", -60: "#f3e6c4", -45: "#dfc48e", -28: "#efdcae", -10: "#dcbd84",
        5: "#e8d09c", 18: "#d9b97f", 35: "#eedbb0", 50: "#e0c794", 65: "#f4e9cb",
    },
    "earth": {
        -64: "#eef2f6", -58: "#6c7452", -40: "#55703a", -25: "#6d7c3e", -12: "#4c7032",
        0: "#2a5c24", 9: "#44702e", 16: "#6c7c3a", 28: "#557536", 45: "#4a7034", 58: "#30562e",
        66: "#5f6b48", 72: "#9a9c88", 77: "#eef2f6",
    },
    "moon": {0: "#b9b6b0"},
    "mars": {
        -82: "#f4ece4", -77: "#b07c58", -50: "#a06a48", -30: "#a8663e", 0: "#c87a46", 30: "#cf8550",
        55: "#b8744a", 70: "#8e6248", 76: "#a07458", 79: "#f6f0ea",
    },
    "jupiter": {
        -90: "#7d7a78", -60: "#9c8f7e", -46: "#b7a48a", -40: "#dccfb6", -35: "#b99c7c",
        -31: "#e2d6c0", -28: "#c2a282", -25: "#ece2cc", -21: "#e9dcc2", -18: "#ae7a56",
        -13: "#c99e78", -9: "#a9765a", -6: "#eee4d0", 0: "#e4cba2", 5: "#f0e8d8", 8: "#9a7460",
        12: "#a86a46", 17: "#b57c56", 20: "#f0e6d2", 23: "#e8dac0", 26: "#bc9470", 30: "#c4a484",
        33: "#e2d6be", 39: "#b8a080", 43: "#d0c2a8", 50: "#ac9a80", 65: "#948a7c", 90: "#787878",
    },
    "io": {
        -70: "#8f7448", -40: "#d2b458", -10: "#eadc86", 15: "#ecdf98", 42: "#d4b050", 70: "#94703e",
    },
    "europa": {-60: "#d8d6d0", 0: "#e8e0d0", 60: "#d8d6d0"},
    "ganymede": {-70: "#c4c2c2", -40: "#aaa094", 40: "#aaa094", 70: "#c4c2c2"},
    "callisto": {0: "#6f6357"},
    "saturn": {
        -90: "#8f8a72", -65: "#b7a67e", -50: "#cdb888", -42: "#c0a674", -33: "#dcc594",
        -22: "#cdae78", -14: "#dcc08a", -8: "#efddae", 8: "#f0dfb2", 15: "#dabb84", 22: "#cbab76",
        30: "#dfc998", 40: "#c8b080", 47: "#d6c496", 60: "#b5a880", 75: "#9c9c84", 79: "#74858a",
    },
    "titan": {-90: "#b98a3e", -20: "#dca648", 20: "#d69c40", 60: "#c08c3c", 75: "#94703a"},
    "uranus": {
        -90: "#cdeeee", -50: "#bce6ea", -35: "#a2d8e2", 20: "#9cd4e0", 50: "#b0e0e6", 90: "#d0f0f0",
    },
    "neptune": {
        -90: "#5a86e0", -68: "#4c78da", -58: "#345cc0", -45: "#5080e4", -20: "#4472dc",
        0: "#4c7ee6", 25: "#406cd6", 45: "#5080e0", 90: "#3c62c4",
    },
    "pluto": {-90: "#a08a74", -30: "#a8886a", 10: "#bc9a76", 40: "#cfbca0", 70: "#d6c08e"},
}  # fmt: skip
"""The colour of each body at some latitudes, from south to north."""

PATCHES: dict[str, list[Patch]] = {
    "mercury": [
        *_patches("#77746f", (-60, -10, 70, 45), (80, -20, 60, 50), (20, 15, 40, 30), blur=0.7),
        # Caloris and the northern plains; then Kuiper, Debussy and Hokusai.
        *_patches("#b0a28e", (162, 31, 36, 36), (30, 68, 60, 34), smooth=True),
        *_patches("#dcd8d2", (-31, -11, 36, 36), (12, -34, 60, 60), (17, 58, 80, 80), rays=True),
    ],
    "venus": _patches(
        "#cdaa70",
        (20, 14, 90, 12, 22),
        (20, -14, 90, 12, -22),
        (-60, 0, 80, 14),
        (170, 16, 80, 12, 20),
        (170, -16, 80, 12, -20),
        opacity=0.5,
        blur=0.8,
    ),
    "earth": [
        # The dry grasslands, and then the deserts within them.
        *_patches(
            "#a09658",
            (12, 19, 68, 20),
            (70, 44, 52, 17),
            (104, 44, 34, 13),
            (134, -24, 38, 20),
            (22, -23, 20, 20),
            (-108, 38, 20, 27),
            (-68, -40, 9, 24),
            (43, 6, 14, 16),
            (74, 22, 12, 16),
            (40, 37, 28, 9),
            (-4, 39, 9, 6),
            (-41, -9, 9, 10),
            (-103, 25, 9, 12),
            blur=0.45,
        ),
        *_patches(
            "#dcc08a",
            (0, 24, 36, 15),
            (23, 24, 28, 16),
            (46, 23, 19, 21),
            (61, 31, 22, 11),
            (60, 42, 15, 8),
            (84, 39, 15, 6),
            (103, 42, 20, 6),
            (15, -24, 5, 14),
            (-113, 33, 8, 10),
            (-70, -22, 4, 15),
        ),
        *_patches("#c48c54", (130, -25, 27, 12), (21, -25, 8, 8), blur=0.5),
        *_patches("#998a70", (88, 33, 22, 8), (-68, -18, 5, 12, 25)),  # Tibet and the Altiplano
        *_patches("#24531f", (-62, -4, 26, 17), (21, 0, 18, 10), (112, 0, 40, 12), blur=0.4),
        *_patches(
            "#e4e8ec",
            (83, 29.5, 17, 1.8, -18),
            (75, 36, 6, 3),
            (10, 46.5, 5, 1.4),
            opacity=0.8,
            blur=0.6,
        ),
        *_patches("#f0f4f8", (-41, 73, 17, 23), (-46, 64, 6, 9), blur=0.12),  # Greenland
    ],
    "moon": [
        *_patches(
            "#6c6d72",
            (-57, 20, 34, 56, -10),
            (-43, 2, 30, 26),
            (-16, 33, 37, 35),  # Procellarum and Imbrium
            (17.5, 28, 22, 22),
            (59, 17, 18, 15),
            (51, -8, 19, 27),  # Serenitatis, Crisium, Fecunditatis
            (35, -15, 11, 12),
            (-17, -21, 23, 20),
            (-39, -24, 13, 13),  # Nectaris, Nubium, Humorum
            (-23, -9, 15, 13),
            (-27, 8, 18, 14),
            (4, 13, 9, 8),  # Cognitum, Insularum, Vaporum
            (-8, 11, 9, 8),
            (87, 1, 11, 11),
            (86, 13, 10, 9),
            (-93, -19, 10, 10),  # Smythii, Marginis, Orientale
            (148, 27, 9, 9),
            (129, -20, 5, 5),
            (-68, -5, 6, 6),
            (-9, 51.5, 3.4, 3.4),
            smooth=True,
            blur=0.22,
        ),
        *_patches(
            "#5e616a", (31, 8, 27, 23), (40, 1, 12, 9), smooth=True, blur=0.22
        ),  # Tranquillitatis
        *_patches(
            "#808086", (-22, 58, 26, 8, 10), (14, 57, 24, 8, -14), smooth=True, blur=0.7
        ),  # Frigoris
        *_patches("#8e8c8a", (-170, -53, 66, 60), (93, -40, 20, 20), opacity=0.7, blur=0.5),
        # Tycho, Copernicus, Kepler, Aristarchus and Jackson.
        *_patches(
            "#e8e6e2",
            (-11, -43, 84, 84),
            (-20, 10, 34, 34),
            (-38, 8, 18, 18),
            (-47, 24, 13, 13),
            (-163, 22, 44, 44),
            rays=True,
        ),
    ],
    "mars": [
        *_patches(
            "#5e4638",
            (69, 9, 17, 28, -12),
            (90, -14, 50, 16, -10),
            (145, -22, 56, 15, -14),  # Syrtis Major...
            (-155, -32, 46, 13),
            (22, -8, 52, 9),
            (-2, -4, 14, 11),
            (-38, -22, 48, 22),
            (-28, 47, 36, 24, 20),
            (-88, -26, 17, 10),
            (110, 47, 50, 14),
            (50, -16, 30, 14),
            opacity=0.85,
            blur=0.5,
        ),
        *_patches("#5a382a", (-66, -10, 46, 4.5, -12), (-42, -8, 14, 5, 40)),  # Valles Marineris
        *_patches(
            "#dca474",
            (70, -42, 32, 26),
            (-43, -50, 14, 13),
            (-115, 8, 56, 44),
            smooth=True,
            blur=0.5,
        ),
        # Olympus Mons, and the three volcanoes of Tharsis.
        *_patches(
            "#a05e38",
            (-134, 18.5, 10, 10),
            (-104, 12, 6, 6),
            (-113, 1, 6, 6),
            (-120, -8, 6, 6),
            smooth=True,
        ),
    ],
    "jupiter": [
        Patch(0, -22, 26, 16.5, "#f0e6d0", blur=0.15),
        Patch(0, -22, 20, 12.5, "#cc7248", blur=0.18),
        Patch(0, -22, 8, 5, "#b85a38", blur=0.6),
    ],
    "io": [
        *_patches(
            "#f4f0dc", (-70, -5, 50, 36), (170, 5, 36, 26), (20, -15, 36, 26), opacity=0.8, blur=0.6
        ),
        Patch(105, -19, 40, 36, "#d06a34", opacity=0.85),  # the ring of Pele
        Patch(105, -19, 27, 24, "#dcc070"),
        *_patches(
            "#d88a3c",
            (51, 13, 18, 16),
            (-153, -2, 12, 12),
            (150, -28, 20, 14),
            (-120, 60, 28, 28),
            (140, 30, 18, 14),
            (-30, -45, 20, 16),
            opacity=0.7,
            blur=0.6,
        ),
        *_patches(
            "#3a2c22",
            (105, -19, 7, 5),
            (51, 13, 8, 7),
            (-153, -2, 4, 4),
            (116, -12, 6, 5),
            (88, -40, 9, 6),
            (140, 30, 5, 4),
            (150, -28, 5, 4),
            (163, 12, 4, 3),
            (125, 14, 3, 3),
            (-115, 24, 4, 7),
            (-30, -45, 6, 4),
            (0, 10, 4, 4),
            (-75, 18, 4, 3),
            (178, -35, 4, 4),
            (96, 22, 4, 3),
        ),
    ],
    "europa": _patches(
        "#b08c66", (90, 0, 90, 56), (170, -10, 50, 36), (-20, 10, 40, 30), opacity=0.6, blur=0.8
    ),
    "ganymede": [
        # The regions of Galileo, Marius, Nicholson and Perrine; then Osiris and Tros.
        *_patches(
            "#675a4e",
            (-135, 32, 62, 56),
            (165, 8, 34, 60, 25),
            (-5, -22, 60, 36),
            (-35, 34, 40, 28),
            (-165, -14, 26, 18),
            (85, -5, 34, 30),
            blur=0.15,
        ),
        *_patches("#f0f0f0", (-166, -38, 50, 50), (-27, 11, 40, 40), rays=True),
    ],
    "callisto": [
        *_patches(
            "#b4a898", (-56, 15, 22, 22), (-140, 32, 14, 14), blur=0.8
        ),  # Valhalla and Asgard
        *_patches(
            "#d8d4cc",
            (-23, -56, 44, 44),
            (-135, 42, 24, 24),
            (-10, 25, 20, 20),
            (150, -24, 30, 30),
            rays=True,
        ),
    ],
    "neptune": [
        Patch(0, -20, 24, 13, "#27449c"),
        *_patches(
            "#eef4ff",
            (2, -29, 22, 2.6),
            (50, -42, 14, 2.4),
            (25, 27, 30, 3),
            (-70, 24, 30, 3),
            opacity=0.5,
            blur=0.8,
        ),
    ],
    "pluto": [
        *_patches(
            "#4e2c20", (95, -8, 115, 30), (-100, -10, 34, 22), (-50, -10, 26, 20), (0, -8, 30, 20)
        ),
        Patch(-150, 10, 44, 40, "#e6dcc8", turn=40, blur=0.25),  # the two halves of the heart
        Patch(176, 20, 36, 50, "#f4e8d2", turn=15, smooth=True, blur=0.15),
        Patch(-174, -8, 22, 30, "#f0e4d0", smooth=True, blur=0.2),
    ],
}
"""Each body's features, in the order in which they are painted."""
