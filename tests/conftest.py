import os


def pytest_configure(config):
    """Many tests start a process. Without a cache of bytecode, each would take twice as long."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # as in many containers
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.rootpath / ".pytest_cache" / "bytecode")
