import contextlib
import os

from gravbox.game.export.context import import_arcade

# The first import decides whether arcade needs a screen, so no test module may make it.
with contextlib.suppress(ImportError, OSError):  # the tests that need OpenGL then say so
    import_arcade()


def pytest_configure(config):
    """Many tests start a process. Without a cache of bytecode, each would take twice as long."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # as in many containers
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.rootpath / ".pytest_cache" / "bytecode")
