"""The features that need no OpenGL. With these, a session can be played without a window."""

from .building.feature import add_building
from .controls.standard_keys import add_standard_keys
from .editing.calendar import add_calendar
from .flight.feature import add_flight
from .graphs.recorder import record_graphs
from .inspector.readings import add_readings
from .model.introduction import time_messages
from .model.session import Session
from .preview.path_preview import add_path_preview
from .storage.clipboard import add_copy_and_paste
from .storage.files import watch_files
from .tools.aiming import add_tilting
from .tools.standard import add_standard_tools


def add_rules_of_play(session: Session) -> None:
    watch_files(session)  # first, since a reload changes the scene that the others work on
    add_standard_tools(session)
    add_standard_keys(session)
    add_copy_and_paste(session)
    add_building(session)  # its Ctrl+V pastes a selection or a level
    add_tilting(session)
    add_flight(session)  # before the preview, which it tells what to mark
    add_path_preview(session)
    time_messages(session)
    add_calendar(session)
    add_readings(session)
    record_graphs(session)
