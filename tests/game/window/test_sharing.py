"""The clipboard, shared pictures and GIFs, in a session and in the real window."""

import textwrap

import numpy as np
import pytest
from PIL import Image, ImageSequence
from screen import screen, xvfb  # noqa: F401 (fixtures)

from gravbox import levels
from gravbox.game import Simulation
from gravbox.levels.files.pasted import level_in_text

TEXT = """\
# by Zoë
name: Pair
bodies:
  - name: Sun
    mass: 1 Msun

  - {mass: 0, orbit: {around: Sun, a: 150 000 000 km}}
"""
AS_SENT = {
    "clean": TEXT,
    "CRLF and a byte order mark": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "fenced": f"```\n{TEXT}```",
    "fenced on its own lines": f"```{TEXT.strip()}```",
    "among words": f"Hi: run ```ls```\n```sh\nls\n```\nand try this: ```yaml\n{TEXT}```\nmode: fun",
    "indented": "\n" + textwrap.indent(TEXT, "    ") + "\n\n",
    "quoted twice": textwrap.indent(TEXT, "> > ", lambda _: True).replace("> \n", ">\n"),
}


def paste(session, text):
    session.clipboard.text = text
    session.press("v", ctrl=True)


@pytest.mark.parametrize("form", AS_SENT)
def test_a_level_comes_out_of_a_chat_as_it_went_in(form):
    assert level_in_text(AS_SENT[form]) == TEXT


def test_every_shipped_level_survives_the_clipboard():
    for path in levels.files.loader.SHIPPED.rglob("*.yaml"):
        text = path.read_text("utf-8")
        assert level_in_text(f"```yaml\n{text}```") == level_in_text(text) == text, path


def test_a_pasted_level_opens_is_stored_once_and_is_copied_with_its_comments(star):
    for form in ("fenced", "no-break spaces"):
        paste(star, AS_SENT[form])
        assert star.scene.title == "Pair" and star.store.saved() == [star.scene.source]
    star.compiled().frame()
    assert star.scene.sim.time > 0
    star.clipboard.text = ""
    star.press("c", ctrl=True, shift=True)
    assert star.clipboard.text == TEXT


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Dear Ann,\nname: the place", "holds no level"),
        ("\ud800", "holds no level"),
        (TEXT.replace("1 Msun", "heavy"), "pasted text:5: Sun.mass"),
        ("bodies: !!python/object/apply:print [1]", "pasted text:1: found the tag"),
        ("bodies:\n  - table: {file: rows.csv}", "pasted text:2: bodies[1].table.file"),
        (TEXT + "#" * 2**22, "limit of 4 MiB"),
    ],
    ids=range(6),
)
def test_other_text_gets_a_message_and_the_scene_stays(star, monkeypatch, text, says):
    star.store.saves.mkdir()
    (star.store.saves / "rows.csv").write_text("x,y,vx,vy,mass\n1,2,0,0,3\n")
    monkeypatch.chdir(star.store.saves)
    scene = star.scene
    paste(star, text)
    assert says in star.notices["file"].text
    assert star.scene is scene and not star.store.saved()


def test_what_was_copied_last_is_pasted(star):
    scene = star.scene
    star.press("c", ctrl=True, shift=True)
    for key in "acv":
        star.press(key, ctrl=True)
    assert star.scene is scene and len(scene.sim.bodies) == 4
    star.press("c", ctrl=True, shift=True)
    star.press("v", ctrl=True)
    assert star.scene is not scene
    assert np.array_equal(star.scene.sim.positions, scene.sim.positions)


@pytest.mark.slow
def test_saves_are_named_deleted_and_found_and_a_level_is_shared_with_real_input(screen):  # noqa: F811
    game = screen("leo")
    saves = game.home / "documents_dir" / "gravbox"
    game.key("ctrl+s")
    game.click("name it")
    game.wait("window.interface.typing")
    game.type("c?")
    game.key("Return")
    assert "cannot hold" in game.read("session.notices['file'].text")
    game.wait("window.interface.typing")
    game.type("Zoe")
    game.key("Return")
    game.click("delete Zoe")
    assert not list(saves.glob("*.yaml"))
    game.key("ctrl+z", "ctrl+f")
    game.wait("window.interface.typing")
    game.type("zoe")
    game.key("Return")
    game.wait("scene.title == 'Zoe' and not session.menu")

    game.wait("scene.ready and sim.time > sim.level.time + scene.pace.warp")
    game.key("space", "shift+p", "ctrl+shift+s", "p")
    game.wait("not any(x.text.startswith('Making') for x in session.notices.values())")
    with Image.open(saves / "Zoe-1.gif") as film:
        frames = [np.asarray(x.convert("RGB"), int) for x in ImageSequence.Iterator(film)]
    still = np.asarray(Image.open(saves / "Zoe-1.png").reduce(2), int)
    assert abs(frames[-1] - still).mean() < 0.3 * abs(frames[-1][::-1] - still).mean() + 2
    assert abs(frames[0] - frames[-1]).max() > 100
    assert Image.open(saves / "Zoe-1.png").text == {}
    shared = saves / "zoe-shared-1.png"
    assert Simulation.load(shared).level.source.text == (saves / "Zoe.yaml").read_bytes()
    for path in (saves / "Zoe-1.png", shared):
        game.run(f"window.dispatch_event('on_file_drop', 9, 9, [{str(path)!r}])")
        game.wait(f"scene.source.name == {path.name!r} or 'no level' in str(session.notices)")
    assert game.read("scene.source.name") == shared.name


@pytest.mark.slow
def test_a_level_goes_through_the_system_clipboard_to_another_window(screen, tmp_path):  # noqa: F811
    text = TEXT.replace("Zoë", "Zoë ☉☉☉☉")
    (tmp_path / "pair.yaml").write_text(text, "utf-8")
    first = screen(tmp_path / "pair.yaml", ready=False)
    first.key("ctrl+shift+c")
    second = screen("leo", ready=False)
    second.key("ctrl+v")
    assert second.read("[scene.title, sim.level.source.text.decode()]") == ["Pair", text]
