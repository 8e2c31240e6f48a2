"""Share: a picture that opens as the level. It is made over some frames, while play goes on."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING

from ....levels.files.loader import load_text
from ....levels.files.pictures import level_chunks
from ....levels.model.source import Source
from ...epochs import start_of
from ...export.sharing import SECONDS, draw_poster
from ...simulation import Simulation
from ..controls.bindings import Binding
from ..model.background import Task
from ..model.playback import LONGEST_FRAME
from ..model.scene import Scene
from ..model.session import Session
from .files import reporting_omissions
from .save_store import SAVE_ERRORS
from .shared_text import shared_text
from .writing import FileJob

if TYPE_CHECKING:
    from arcade.gl import Context

_ADVICE = "Dropped on gravbox, it opens this level. Send it as a file: a chat may strip a photo."


def add_sharing(session: Session, ctx: Context) -> None:
    job = FileJob(session, "picture", ".png", _ADVICE)
    steps: Generator[bool, None, None] | None = None

    def start(_: Session) -> None:
        nonlocal steps
        if not (steps or job.busy):
            steps = _make_picture(session, ctx, job)

    def go_on(_elapsed: float) -> None:
        nonlocal steps
        if not steps:
            return
        job.show_wait()
        try:
            steps = steps if next(steps, False) else None
        except SAVE_ERRORS as error:
            steps = None
            job.fail(error)
        session.scene.activate()

    session.each_frame.append(go_on)
    about = "Share the level as a picture that opens it"
    session.bindings["share"] = Binding("ctrl+shift+s", about, start, "File")


def _make_picture(session: Session, ctx: Context, job: FileJob) -> Generator[bool, None, None]:
    """Yields after each frame's share of the work. It opens the level as its receiver will."""
    with reporting_omissions(session):
        text = shared_text(session)
    task = Task(
        lambda progress: (
            level_chunks(text),
            level := load_text(text.encode(), Source()),
            start_of(level, progress),
        )
    )
    while not task.done:
        yield True
    chunks, level, start = task.result()
    scene = Scene(Simulation(level, start))
    try:
        while not scene.ready:
            yield True
        for _ in range(round(SECONDS / LONGEST_FRAME)):
            yield True
            scene.advance(LONGEST_FRAME)
        poster = draw_poster(scene, ctx, scene.sim.time)
    finally:
        scene.close()
    job.start(scene, lambda file: poster.save(file, "PNG", pnginfo=chunks), "-shared")
