"""Replays on Linux what pyglet 2.1 sends on Windows, macOS and X11, as read in its source."""

import random
from types import SimpleNamespace

import numpy as np
import pyglet
import pytest
from pytest import approx
from screen import Game, screen, set_dpi, x_server, xvfb  # noqa: F401 (fixtures)

from gravbox.game.window.screen_fit import WorkArea

# ruff: noqa: F811

PRESS, RELEASE, TEXT = "on_key_press", "on_key_release", "on_text"
SHIFT, CTRL, ALT, COMMAND = 1, 2, 4, 64  # pyglet's modifiers
LEFT, MIDDLE, RIGHT = 1, 2, 4  # pyglet's buttons
LSHIFT, LCOMMAND, LOPTION, LALT, F1 = 0xFFE1, 0xFFED, 0xFFEF, 0xFFE9, 0xFFBE
SHARP_S = 0xDB << 32  # pyglet's user key for ß on a German keyboard under Windows


class Replay:
    """Stands in for a window, and keeps what its handlers would get."""

    def __init__(self, platform, ratio=1.0, magnification=1.0):
        pyglet.options.shadow_window = False  # or importing pyglet's keys needs a screen
        from gravbox.game.window.platform_events import PlatformEvents

        self.get_pixel_ratio, self.magnification = lambda: ratio, magnification
        self._event_handlers, self.seen = {}, []
        self.events = PlatformEvents(self, platform)
        self.events.listen_for_sideways_scrolling()

    def dispatch_event(self, *event):
        self.seen += self.events.translate(event, self.magnification)

    def __call__(self, *events):
        self.seen = []
        for event in events:
            self.dispatch_event(*event)
        return self.seen


def key_event(name, key, modifiers=0):
    return name, ord(key) if isinstance(key, str) else key, modifiers


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_windows_scrolls_at_the_pointer_in_both_directions(ratio):
    window = Replay("win32", ratio, magnification=1.25)
    window._mouse_x, window._mouse_y = x, y = 1000 * ratio, 500 * ratio
    window(("on_mouse_enter", 990, 505))
    moved = window(("on_mouse_motion", 1000, 500, 10 * ratio**2, -5 * ratio**2))
    assert moved == [("on_mouse_motion", 800, 400, 8, -4)]
    assert window(("on_mouse_scroll", x, y, 0, 1)) == [("on_mouse_scroll", 800, 400, 0, 1)]
    assert window(("on_file_drop", x, y, ["a"])) == [("on_file_drop", 800, 400, ["a"])]
    for wparam, notches in ((120 << 16, 1), (0xFFC4 << 16 | 8, -0.5)):
        window._event_handlers[0x020E](0x020E, wparam, 0)
        assert window.seen[-1] == ("on_mouse_scroll", 800, 400, notches, 0)


def test_a_mac_scrolls_the_same_way_round_even_without_the_focus():
    window = Replay("darwin", ratio=2)
    window(("on_mouse_motion", 10, 10, 0, 0))
    assert window(("on_mouse_scroll", 70, 80, 1, -2)) == [("on_mouse_scroll", 70, 80, -1, 2)]


@pytest.mark.parametrize(
    ("platform", "held", "button"),
    [
        ("darwin", CTRL, RIGHT),
        ("win32", CTRL, LEFT),
        ("darwin", ALT, MIDDLE),
        ("linux", ALT, MIDDLE),
    ],
)
def test_a_modified_click_is_one_button_from_start_to_end(platform, held, button):
    window = Replay(platform)
    for modifiers, expected in ((held, button), (0, LEFT)):
        seen = window(
            ("on_mouse_press", 1, 1, LEFT, modifiers),
            ("on_mouse_drag", 2, 2, 1, 1, LEFT, 0),
            ("on_mouse_release", 2, 2, LEFT, 0),
        )
        assert [event[-2] for event in seen] == [expected] * 3


@pytest.mark.parametrize(
    ("platform", "symbol", "modifiers", "text", "named", "left"),
    [
        ("win32", "/", SHIFT, "?", "?", SHIFT),
        ("win32", "/", SHIFT, "", "?", SHIFT),
        ("darwin", "/", SHIFT, "?", "?", SHIFT),
        ("darwin", "/", SHIFT, "", "?", SHIFT),
        ("linux", "?", SHIFT, "?", "?", SHIFT),
        ("linux", "/", SHIFT, "/", "/", SHIFT),  # German Shift+7
        ("win32", "=", SHIFT, "+", "+", SHIFT),
        ("win32", "v", SHIFT, "V", "v", SHIFT),
        ("win32", SHARP_S, SHIFT, "?", "?", SHIFT),
        ("win32", ",", SHIFT, "?", "?", SHIFT),  # French
        ("win32", "8", CTRL | ALT, "[", "[", 0),  # German AltGr+8
        ("win32", "z", CTRL | ALT, "ż", ord("ż") << 32, 0),  # Polish, which must not undo
        ("win32", "z", CTRL | ALT, "", "z", CTRL | ALT),
        ("darwin", "/", 0, "-", "-", 0),  # German
        ("darwin", "a", 0, "q", "q", 0),  # French
        ("darwin", "f", 0, "а", "f", 0),  # Russian, where the place is all there is
        ("darwin", F1, 0, "a", F1, 0),  # the text is from another key, which repeats
        ("darwin", LOPTION, ALT, "", LALT, ALT),
    ],
)
def test_a_key_is_named_by_what_it_types(platform, symbol, modifiers, text, named, left):
    typed, press = [(TEXT, text)] * bool(text), [key_event(PRESS, symbol, modifiers)]
    events = typed + press if platform == "darwin" else press + typed
    seen = Replay(platform)(*events, key_event(RELEASE, symbol))
    assert [event for event in seen if event[0] == TEXT] == typed
    keys = [event for event in seen if event[0] != TEXT]
    assert keys == [key_event(PRESS, named, left), key_event(RELEASE, named)]


@pytest.mark.parametrize("letter", "vcxaz")
def test_a_key_comes_up_while_cmd_is_held(letter):
    window = Replay("darwin")
    window(key_event(PRESS, LCOMMAND, COMMAND))
    expected = [key_event(name, letter, COMMAND | CTRL) for name in (PRESS, RELEASE)]
    assert window(key_event(PRESS, letter, COMMAND)) == expected
    assert window(key_event(RELEASE, LCOMMAND), key_event(RELEASE, letter)) == [
        key_event(RELEASE, LCOMMAND)
    ]


def test_x11_releases_a_key_whose_name_changed_while_it_was_down():
    window = Replay("linux")
    window.pressed_keys = {ord("+")}
    window(key_event(PRESS, "w"), key_event(PRESS, "+", SHIFT), (TEXT, "+"))
    assert window(key_event(RELEASE, "=")) == [key_event(RELEASE, "+")]
    assert not window.pressed_keys


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_no_key_stays_down_whatever_is_typed(platform):
    chance = random.Random(1)
    for _ in range(200):
        window, fingers, reported = Replay(platform), set(), []
        keys = [*map(ord, "av/=1"), F1, LSHIFT] + [LCOMMAND] * (platform == "darwin")
        presses = chance.choices(keys, k=12)
        for symbol in presses + [None] * 8:  # and then let go of them all
            if symbol is None and not fingers:
                break
            symbol = symbol or chance.choice(sorted(fingers))
            fingers ^= {symbol}
            modifiers = SHIFT * (LSHIFT in fingers) | COMMAND * (LCOMMAND in fingers)
            if symbol in fingers:
                reported += window((PRESS, symbol, modifiers))
            elif LCOMMAND not in fingers or symbol == LSHIFT:
                reported += window((RELEASE, symbol, modifiers))
            if chance.random() < 0.05:
                reported += window(("on_deactivate",))
                fingers.clear()
        downs, ups = (sorted(e[1] for e in reported if e[0] == name) for name in (PRESS, RELEASE))
        assert downs and downs == ups


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 1.75, 2, 3])
@pytest.mark.parametrize("pixels", [(1366, 768), (1920, 1080), (3840, 2160), (1080, 1920)])
@pytest.mark.parametrize("taskbar", ["bottom", "top", "left"])
def test_the_window_and_its_title_bar_avoid_the_taskbar_of_windows(scale, pixels, taskbar):
    free = SimpleNamespace(left=0, top=0, right=pixels[0], bottom=pixels[1])
    vars(free)[taskbar] += round(48 * scale) * (-1 if taskbar == "bottom" else 1)
    info = SimpleNamespace(rcWork=free)
    monitor = SimpleNamespace(get_scale=lambda: scale, _get_monitor_info=lambda: info)
    area, calls = WorkArea.of(monitor, "win32"), {}
    size = area.fit((1280, 720))
    window = SimpleNamespace(
        get_size=lambda: size,
        set_location=lambda *at: calls.update(at=at),
        set_minimum_size=lambda *least: calls.update(least=least),
    )
    area.place(window, (768, 432), "win32")
    (x, y), (width, height) = calls["at"], np.multiply(size, scale)
    assert free.left <= x <= free.right - width
    assert free.top + 31 * scale <= y <= free.bottom - height
    assert np.all(np.array(calls["least"]) <= (width + 1, height + 1))
    if free.right - free.left >= 1280 * scale and free.bottom - free.top >= 760 * scale:
        assert size == (1280, 720)


def test_the_window_avoids_the_dock_and_the_menu_bar_of_a_mac():
    frame = SimpleNamespace(size=SimpleNamespace(width=1280.0, height=705.0))
    native = SimpleNamespace(visibleFrame=lambda: frame)
    display = SimpleNamespace(x=0, y=0, get_scale=lambda: 2, get_nsscreen=lambda: native)
    width, height = WorkArea.of(display, "darwin").fit((1280, 720))
    assert width == 1280 and 640 < height <= 705 - 28


def test_the_real_window_fits_a_laptop_at_150_percent(xvfb, tmp_path):
    with x_server("1920x1080") as display:
        set_dpi(display, 144)
        game = Game("leo", display, tmp_path)
        try:
            width, height = game.read("window.get_framebuffer_size()")
            assert width <= 1920 and height <= 1080 - 1.5 * (48 + 31)  # a taskbar and a title bar
            assert game.read("window.magnification") == 1  # all is still drawn at 150%
        finally:
            game.kill()


@pytest.mark.slow
def test_the_real_window_under_the_events_of_a_mac(screen):
    game = screen("leo")
    game.key("space")
    game.run("""
        from imgui_bundle import imgui
        from gravbox.game.window.platform_events import PlatformEvents

        def form(ui):
            with ui.panel("form", (600, 400), (0, 0)):
                _, window.typed = imgui.input_text("Field", getattr(window, "typed", ""))
                ui.describe("field")

        window.interface.panels.append(form)
        window._platform_events = PlatformEvents(window, "darwin")
        imgui.get_io().config_mac_osx_behaviors = True
        window.get_clipboard_text = lambda: "12"
    """)

    def send(*events):
        for event in events:
            game.read(f"window.dispatch_event(*{event!r})")

    for panel in ("help", None):
        send((TEXT, "?"), key_event(PRESS, "/", SHIFT), key_event(RELEASE, "/"))
        assert game.read(f"session.menu is session.menus.get({panel!r})")

    game.click("field")
    send(key_event(PRESS, LCOMMAND, COMMAND), *[key_event(PRESS, "v", COMMAND)] * 2)
    game.read("setattr(window, 'since', __import__('time').monotonic())")
    game.wait("__import__('time').monotonic() > window.since + 0.8")  # a held key would repeat
    send(key_event(RELEASE, LCOMMAND))
    assert game.read("window.typed") == "1212"

    # The window keeps its size in units, and gets twice or half as many pixels.
    game.run("window.get_size = lambda: (640, 360)")
    for ratio in (2, 1, 2):
        game.run(f"""
            window._dpi = {96 * ratio}
            window.get_framebuffer_size = lambda: {640 * ratio, 360 * ratio}
            window.dispatch_event("_on_internal_scale", {ratio}, {72 * ratio})
        """)
        game.frames()
        assert game.read("window.ctx.screen._viewport") == approx([0, 0, 640 * ratio, 360 * ratio])
