"""Lays the panels out in many states, and lists what overlaps. It runs inside a game."""

from itertools import combinations, product
from unittest.mock import patch

SIZES = (1024, 576), (1280, 720), (1920, 1080)  # magnification never leaves less than the first
MIDDLE = 0.3, 0.25, 0.63, 0.75  # the left, top, right and bottom of what must stay free


def panels(window, size):
    """The left, top, right and bottom of each panel. Nothing is drawn, which makes it quick."""
    interface = window.interface
    window.session.scene.camera.resize(size)
    with patch.object(interface._backend, "render"):
        for _ in range(4):  # a panel is measured before it is placed, and so are those under it
            interface.draw(window.current_view.draw_interface)
    shown = [x for x in interface._context.windows if x.active and not x.name.startswith("##")]
    return {x.name: (*x.pos, x.pos.x + x.size.x, x.pos.y + x.size.y) for x in shown}


def faults(window, size):
    (width, height), boxes = size, panels(window, size)
    found = [
        f"{name} leaves the window"
        for name, (left, top, right, bottom) in boxes.items()
        if min(left, top, width - right, height - bottom) < 0
    ]
    found += [
        f"{x.name} is cut off at the side"
        for x in window.interface._context.windows
        if x.name in boxes and x.scroll_max.x > 1
    ]
    boxes["the middle"] = [share * side for share, side in zip(MIDDLE, size * 2, strict=True)]
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            found.append(f"{one} overlaps {other}")
    return found


def all_faults(window):
    """Those of the open level: with each tool, then with each drawer and the inspector."""
    session, scene, found = window.session, window.session.scene, {}
    scene.paused, session.gestures.pointer = True, None  # so that no tool labels the pointer
    for tool in session.tools.available:
        session.tools.select(tool.name)
        found[tool.name] = faults(window, SIZES[0])
    session.tools.select(None)
    drawers = [session.drawer, "graphs", "world", "view"]
    for size, drawer in product(SIZES, drawers):
        session.drawer = drawer
        scene.overlays.selected = scene.sim.bodies.serial.item(-1) if drawer else None
        found[f"{drawer} at {size}"] = faults(window, size)
    session.drawer = scene.overlays.selected = None
    return {state: faults for state, faults in found.items() if faults}
