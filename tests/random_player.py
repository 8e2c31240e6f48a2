"""A seeded player who mashes keys and mouse in a window with no screen.

    python tests/random_player.py FOLDER SEED MOVES [LEVEL ...]

It spends MOVES moves on each level (on all, if none is named), with its files in FOLDER, and fails
on an exception, a warning, a hang, a number that is not finite, compiling on the main thread, or
a scene that cannot be written.
The level `random` is a new one of `random_levels.py` each time.

It finds the tools, the bindings and the controls by listing them, and takes first those that it
has not tried. So a new one needs nothing here. At the end it says which it did not get to.
"""

import faulthandler
import os
import random
import sys
import threading
import time
import traceback
import warnings
from collections import defaultdict, deque
from pathlib import Path
from unittest import mock

import numpy as np
import yaml
from numba.core import event

from gravbox.components import Ship
from gravbox.game.window.inspector.readings import Readings
from gravbox.game.window.model.session import Clipboard
from gravbox.game.window.overlays.arrows import Arrows
from gravbox.game.window.storage.unfinished import loadable

RUBBISH = [
    "", " ", "0", "-0", "-1", "1e308", "1e-320", "1e30", "1e-30", "1e49", "-1e49", "1e999", "nan",
    "inf", "1e", "3 kg", "5 km/s", "2 AU", "1/0", "%s%n", "##", "auto", "Sun", "é☄𝄞", "9" * 400,
    "0.5", "2", "1e6", "1e-9", "1e12",
]  # fmt: skip
SIZES = [(768, 432), (1280, 720), (800, 900), (1500, 440), (1, 1), (1024, 576)]
PATIENCE = 300  # seconds for one move, which may have to wait for the compiler


class MainThreadCompiles(event.Listener):
    """numba takes this lock to compile, and also to load from its cache."""

    def __init__(self):
        self.stacks = []

    def on_start(self, _):
        if threading.current_thread() is threading.main_thread():
            self.stacks.append("".join(traceback.format_stack(limit=14)))

    def on_end(self, _):
        pass


class Player:
    def __init__(self, window, seed):
        self.window, self.session, self.random = window, window.session, random.Random(seed)
        self.session.body_options.random = np.random.default_rng(seed)
        self.session.clipboard = Clipboard()  # a window with no screen has none
        self.log = deque(maxlen=12)
        self.tried = defaultdict(set)
        """The names of what it has used, for each kind of thing."""
        self.compiles = MainThreadCompiles()
        event.register("numba:compiler_lock", self.compiles)

    def play(self, level, moves):
        self.session.open(level)
        self.frames()
        source = self.session.scene.source
        kinds = {
            self.key: 8, self.control: 8, self.field: 3, self.drag: 4, self.select: 3,
            self.wheel: 1, self.hurry: 0.5, self.resize: 0.3, self.drop: 0.1, self.frames: 1,
            self.slide: 1.5, self.tug: 1.5, self.tilt: 1, self.fly: 1.5, self.tool: 8,
            self.binding: 4, self.switch: 1, self.button: 0.3, self.rewind: 1,
        }  # fmt: skip
        for move in self.random.choices(list(kinds), list(kinds.values()), k=moves):
            faulthandler.dump_traceback_later(PATIENCE, exit=True)
            if self.session.scene.source != source and self.random.random() < 0.2:
                self.session.open(level)  # so that most moves are spent in it
                self.frames()
            self.log.append(move.__name__)
            move()
            self.frames()
            self.window.ctx.gc()  # as the window's own clock does
        loadable((self.session.scene.made_in or self.session.scene).history.draft)
        assert self.session.navigator.may_quit(), "a scene could not be kept"

    def choose(self, kind, names):
        """One of some names. Those that were never tried come first."""
        name = self.random.choice(sorted({*names} - self.tried[kind]) or sorted(names))
        self.tried[kind].add(name)
        self.log.append(name)
        return name

    def entries(self):
        """The bindings of all the menus, by name."""
        table = self.session.bindings
        groups = (group for menu in table.menu_names() for group in table.menu(menu).values())
        return {name: binding for group in groups for name, binding in group.items()}

    def report(self):
        listed = {"tools": self.session.tools, "bindings": self.entries()}
        for kind, names in self.tried.items():
            missed = sorted({*listed.get(kind, ())} - names)
            print(f"{len(names)} {kind}" + f"; not {', '.join(missed)}" * bool(missed))

    def wait_for_level(self):
        """It draws no random number, so the moves do not depend on the machine's speed."""
        while self.session.navigator.opening or not self.session.scene.ready:
            time.sleep(0.01)
            self.window.frame(0)

    def frames(self, count=1):
        for _ in range(count):
            self.wait_for_level()
            self.window.frame(self.random.choice([1 / 60, 1 / 60, 0.1, 0, 3]))
            self.session.finished = False
            scene = self.session.scene
            bodies, camera = scene.sim.bodies, scene.camera
            numbers = bodies.position, bodies.velocity, bodies.mass, bodies.radius
            for each in (*numbers, camera.center, camera.scale, scene.pace.warp, scene.sim.time):
                assert np.isfinite(each).all()
            readings = Readings.of(scene)
            assert "nan" not in " ".join((readings.general | readings.details).values()).split()
            assert not self.compiles.stacks, self.compiles.stacks[0]

    def send(self, *event):
        self.window._allow_dispatch_event = True  # as inside pyglet's loop; otherwise it queues
        self.window.dispatch_event(*event)

    def press(self, chord):
        from pyglet.window import key

        *held, name = chord.split("+")
        symbol = getattr(key, "_" * name.isdigit() + name.upper())
        modifiers = sum(getattr(key, f"MOD_{each.upper()}") for each in held)
        self.send("on_key_press", symbol, modifiers)
        self.frames(self.random.choice([0, 0, 1]))
        self.send("on_key_release", symbol, modifiers)

    def pointer(self, start, end=None, button=1, held=0):
        """A click or a drag, between points in the game's window units."""
        scale = self.window.magnification
        start, end = ([scale * x for x in point] for point in (start, end or start))
        self.send("on_mouse_motion", *start, 0, 0)
        self.send("on_mouse_press", *start, button, held)
        self.frames(2)
        if end != start:
            self.send("on_mouse_drag", *end, 0, 0, button, held)
            self.frames()
            if self.random.random() < 0.2:
                self.key()
        self.send("on_mouse_release", *end, button, held)

    def anywhere(self):
        return [self.random.uniform(-0.1, 1.1) * x for x in self.session.scene.camera.size]

    # Moves

    def key(self):
        chords = [chord for each in self.session.bindings.values() for chord in each.keys.split()]
        leaving = self.random.random() < 0.15  # or it would never stay long in one level
        chords = [c for c in chords if leaving or not (c[-1].isdigit() or "page" in c)]
        self.log.append(chord := self.random.choice(chords + ["g", "j", "y"] * 2))
        self.press(chord)

    def binding(self):
        """As from a menu, which also has the bindings that have no key."""
        session = self.session
        names = [name for name, each in self.entries().items() if each.applies(session)]
        if names and not (session.menu or self.window.interface.typing):
            binding = session.bindings[self.choose("bindings", names)]
            binding.action(session)
            self.frames(self.random.choice([0, 2]))
            session.release(binding.key)

    def button(self):
        from gravbox.game.window.controls.controller_keys import BUTTONS

        if view := self.window.current_view:
            view.on_button_press(None, self.choose("buttons", BUTTONS))

    def control(self):
        if controls := self.window.interface.widgets.controls:
            name = self.choose("controls", controls)
            self.use(name, self.anywhere() if self.random.random() < 0.2 else None)

    def use(self, name, to=None):
        ui = self.window.interface.widgets
        x, y = ui.controls[name]
        self.pointer((x, ui.size[1] - y), to)
        self.frames()
        if self.window.interface.typing:
            self.log.append(text := self.random.choice(RUBBISH))
            self.send("on_text", text)
            self.frames()
            self.press("return")
            self.frames(2)

    def field(self):
        """Enter an extreme in any field that a panel draws, even if it is scrolled out of sight."""
        from gravbox.game.window.ui import forms

        session, scene = self.session, self.session.scene
        if self.random.random() < 0.25:
            session.drawer = "world"
        elif len(scene.sim.bodies) and self.random.random() < 0.6:
            scene.overlays.selected = self.random.choice(scene.sim.bodies.serial).item()
        with mock.patch.object(forms, "numbers", wraps=forms.numbers) as numbers:
            self.frames()
        fields = {each.name: each for call in numbers.call_args_list for each in call.args[1:]}
        if fields and session.scene is scene:
            field = fields[self.choose("fields", fields)]
            self.log.append(text := self.random.choice(RUBBISH))
            field.enter(scene, text)

    def switch(self):
        """Throw one of the inspector's switches for the selection."""
        from gravbox.game.window.building.selection import Selection
        from gravbox.game.window.inspector.thing_fields import switches_of

        scene = self.session.scene
        if (things := Selection.of(scene).things) and (switches := switches_of(scene, things)):
            *_, command = switches[self.choose("switches", switches)]
            scene.submit(command())

    def rewind(self):
        scene = self.session.scene
        scene.seek(self.random.uniform(*scene.history.span))
        self.frames(2)
        scene.paused = self.random.random() < 0.3

    def drag(self):
        end = self.anywhere() if self.random.random() < 0.7 else None
        self.pointer(self.anywhere(), end, self.random.choice([1, 1, 1, 1, 2, 4]))

    def select(self):
        """Click a body, or else take hold of it or of its arrow."""
        scene = self.session.scene
        if count := len(scene.sim.bodies):
            at = scene.camera.to_screen(scene.sim.bodies.position[self.random.randrange(count)])
            at = np.clip(np.nan_to_num(at), -2000, 4000).tolist()
            self.pointer(at)
            self.frames()
            if self.random.random() < 0.3:
                handle = Arrows.of(self.session.scene).handle()
                self.pointer(self.random.choice([at, handle or at]), self.anywhere())

    def slide(self):
        """Put one of the level's sliders at an end, or anywhere between."""
        from gravbox.game.window.laws.sliders import Slide

        scene = self.session.scene
        if sliders := scene.sim.level.sliders:
            slider, share = (
                self.random.choice(sliders),
                self.random.choice([0, 1, self.random.random()]),
            )
            self.log.append(f"{slider.sets}={slider.at(share)}")
            scene.perform(Slide(slider, slider.at(share)))

    def tilt(self):
        """Choose a tilt, look from any side, and use the tool in hand."""
        tilt, eye = self.random.choice([0, 0, 30, -60, 90]), self.session.scene.camera.perspective
        self.log.append(f"tilt={tilt}")
        self.session.body_options.tilt = tilt
        if eye:
            eye.elevation = self.random.choice([-np.pi / 2, -0.5, 0, 0.5, np.pi / 2])
        self.frames()
        self.drag()

    def tug(self):
        """Drag a body by the end of a joint, or use a tool on an emitter or a drain."""
        from gravbox.components import Joint
        from gravbox.components.placed import place_of

        scene = self.session.scene
        if parts := list(scene.sim.bodies.parts.values()):
            part = self.random.choice(parts)
            joined = isinstance(part, Joint)
            place = place_of(scene.sim.bodies, part.second) if joined else part.position
            at = np.clip(scene.camera.to_screen(place), -2000, 4000).tolist()
            self.pointer(at, self.anywhere())

    def tool(self):
        """Use any tool among the bodies, the fixed things and the handles of a selection."""
        from pyglet.window import key

        from gravbox.game.window.building.handles import handles_of
        from gravbox.game.window.building.picking import SceneOutlines, on_screen
        from gravbox.game.window.building.selection import Selection

        session = self.session
        if not (names := [tool.name for tool in session.tools.available]):
            return
        session.tools.select(self.choose("tools", names))

        def somewhere():
            scene = session.scene
            spots = [handle.at for handle in handles_of(scene, Selection.of(scene).things)]
            if not spots or self.random.random() < 0.4:
                spots = on_screen(scene, SceneOutlines.of(scene).all.points[:1000])
            if len(scene.sim.bodies) and self.random.random() < 0.4:
                spots = scene.camera.to_screen(scene.sim.bodies.position[:1000]) @ [1, 1j]
            if not len(spots) or self.random.random() < 0.3:
                return self.anywhere()
            spot = self.random.choice(spots)
            return np.clip(np.nan_to_num([spot.real, spot.imag]), -2000, 4000).tolist()

        for _ in range(self.random.choice([1, 2, 4])):
            start, end = somewhere(), somewhere() if self.random.random() < 0.6 else None
            held = self.random.choice([0, 0, 0, 0, key.MOD_SHIFT, key.MOD_CTRL])
            self.pointer(start, end, self.random.choice([1] * 9 + [4]), held)
            self.frames()
        if self.random.random() < 0.3:
            session.tools.select(None)

    def fly(self):
        """Put a ship anywhere, or else plan a burn for it, pull a handle, and perhaps fly that."""
        from gravbox.game.window.flight.node_tool import handles, on_screen
        from gravbox.game.window.flight.planner import Planner

        scene, tools = self.session.scene, self.session.tools
        planner, draws = Planner.of(scene), [self.random.random() for _ in range(4)]
        if not scene.sim.bodies.any_has(Ship) or draws[0] < 0.15:
            tools.select("fly")
            self.drag()
            return
        # What follows depends on how far the path has been worked out, so it has its own numbers.
        main, self.random = self.random, random.Random(draws[1])
        tools.select(None)
        self.frames(3)
        if (coast := planner.coast) and (
            at := on_screen(scene, planner, coast.start + draws[2] * (coast.time - coast.start))
        ):
            self.pointer((at.real, at.imag))
        if grips := handles(scene):
            at = self.random.choice(grips).place
            self.pointer((at.real, at.imag), self.anywhere())
            self.frames(3)
        for act in (planner.arm, planner.hurry)[: int(3 * draws[3])]:
            act()
        self.random = main

    def wheel(self):
        at, notches = self.anywhere(), self.random.choice([-10, -1, 1, 10])
        for _ in range(self.random.choice([1, 2, 30])):
            self.send("on_mouse_scroll", *at, 0, notches)

    def hurry(self):
        for _ in range(self.random.choice([3, 30])):
            self.session.scene.pace.step(1)

    def resize(self):
        self.log.append(size := self.random.choice(SIZES))
        for self.window._width, self.window._height in (size, max(size, SIZES[0])):
            self.send("on_resize", self.window._width, self.window._height)
            self.frames()

    def drop(self):
        paths = [__file__, os.sep, "no such file", *map(str, self.session.store.saved())]
        self.send("on_file_drop", 0, 0, [self.random.choice(paths)])


def count_calls_for_time(session):
    """A frame's budgets go by the clock. With this one, a seed plays alike on any machine.

    Each reading stands for the work since the last, which is more in a larger scene. On other
    threads, which make the browser's pictures, every budget is soon spent.
    """
    own = threading.local()

    def perf_counter():
        is_main = threading.current_thread() is threading.main_thread()
        tick = (1 + len(session.scene.sim.world.bodies) / 200) / 2048 if is_main else 0.1
        own.now = getattr(own, "now", 0) + min(tick, 0.1)
        return own.now

    for name, module in sys.modules.items():
        if name.startswith("gravbox.") and vars(module).get("perf_counter") is time.perf_counter:
            module.perf_counter = perf_counter


def random_level_file(folder, seed):
    from random_levels import random_level

    Path(folder).mkdir(parents=True, exist_ok=True)
    (path := Path(folder, f"random-{seed}.yaml")).write_text(yaml.safe_dump(random_level(seed)))
    return path


def main(folder, seed, moves, *names):
    os.environ["ARCADE_HEADLESS"] = "True"
    for kind in ("DATA_HOME", "CONFIG_HOME", "DOCUMENTS_DIR"):
        os.environ[f"XDG_{kind}"] = f"{folder}/{kind.lower()}"
    from gravbox import levels
    from gravbox.game import Simulation
    from gravbox.game.window.launch import open_window

    window = open_window(Simulation(G=1), SIZES[0], browse=True)
    count_calls_for_time(window.session)
    # Every layer still draws, but into few pixels. With no graphics card those cost the most.
    window.renderer.target = window.ctx.framebuffer(color_attachments=window.ctx.texture((160, 90)))
    warnings.simplefilter("error", RuntimeWarning)
    threading.excepthook = lambda failure: player.compiles.stacks.append(repr(failure))
    player = Player(window, int(seed))
    for name in names or levels.shipped():
        level = (
            random_level_file(folder, player.random.randrange(10**6)) if name == "random" else name
        )
        try:
            player.play(level, int(moves))
        except BaseException as error:
            error.add_note(f"In {window.session.scene.title}, after {list(player.log)}")
            raise
    player.report()
    window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
