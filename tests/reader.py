"""Follows a page of the docs, or runs an example, as a reader would. Run it in an empty folder.

A window opens with no screen, runs some frames, gets each added key pressed, and closes.
"""

import os
import re
import runpy
import shlex
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

FRAMES = 20


def brief_windows():
    os.environ["ARCADE_HEADLESS"] = "True"
    from gravbox.game.window import launch

    open_window = launch.open_window

    def opened(*args, **options):
        window = open_window(*args, **options)
        from pyglet.window import key

        standard = set(window.session.bindings)

        def run():
            window.frame(0.01)
            window.show_view(window.sandbox)  # as a title screen would
            while not window.session.scene.compile_ahead():
                window.frame(0.01)
            for name in window.session.bindings.keys() - standard:
                binding = window.session.bindings[name]
                symbol = getattr(key, binding.keys.split()[0].upper())
                pressed = []
                window.session.bindings[name] = replace(binding, action=pressed.append)
                window.current_view.on_key_press(symbol, 0)
                assert pressed, f"{binding.keys} does nothing"
                binding.action(window.session)
            for _ in range(FRAMES):
                window.frame(0.05)
            notices = [*window.session.notices.values(), *window.session.scene.notices.values()]
            assert not [notice.text for notice in notices if notice.tone == "problem"]
            if look := os.environ.get("LOOK"):
                import arcade

                arcade.get_image(components=3).save(look)

        window.run = run
        return window

    launch.open_window = opened


def run_briefly(window):
    """In place of `run`, for a plain arcade window."""
    for _ in range(FRAMES):
        window.current_view.on_update(0.05)
        window.current_view.on_draw()


def follow(page):
    """Python blocks share a namespace. A block that starts with a file's name is saved so."""
    from gravbox.game.cli import main

    names = {"__name__": "__main__"}
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        if module := re.match(r"# (\w+\.(?:py|csv))\n", text):
            Path(module[1]).write_text(text, "utf-8")
            sys.path.append(str(Path.cwd()))
        elif language == "python":
            if "arcade.Window(" in text:
                import_module("arcade").Window.run = run_briefly
            exec(compile(text, str(page), "exec"), names)
        elif language == "yaml":
            named = re.match(r"# (\S+\.yaml)\n", text)
            path = Path(named[1] if named else "block.yaml")
            path.write_text(text, "utf-8")
            assert main(["check", str(path)]) == 0, text
        else:
            for command in re.findall(r"^gravbox\b(.*)", text, re.M):
                assert main(shlex.split(command, comments=True)) == 0, command


if __name__ == "__main__":
    brief_windows()
    target = Path(sys.argv[1])
    if target.suffix == ".md":
        follow(target)
    else:
        runpy.run_path(str(target), run_name="__main__")
