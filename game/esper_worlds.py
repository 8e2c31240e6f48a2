"""The esper world of a simulation, and a current world for each thread.

esper keeps its current world in the globals of its module, so two threads that ran simulations
would switch it under each other. Therefore each thread that uses a simulation, other than the main
one, gets a copy of that module. The copies share all the worlds, and differ only in which one is
current. esper's own functions then pass each call on to the copy of the calling thread.

esper is left untouched until a second thread uses a simulation, so other programs pay nothing.
"""

import importlib.util
import threading
import uuid
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType, ModuleType
from typing import Any

import esper

_WORLD_VARIABLES = "current_world", "event_registry", "process_times", "_processors"
"""Those variables of esper that change with the current world, and that are read from outside."""
_ESPER: Any = esper  # for what its type hints do not allow
_ALL_WORLDS = esper._context_map  # by name
_FORWARDING_LOCK = threading.Lock()


class _ThreadState(threading.local):
    """A thread that has used no simulation has these defaults, which are the main thread's."""

    variables: dict[str, Any] = _ESPER.__dict__
    functions: dict[str, Callable[..., Any]] = {}  # noqa: RUF012 (the threads share it)
    world: "EsperWorld | None" = None
    """The one that this thread activated last. This reference keeps it from being deleted."""


_thread = _ThreadState()


class EsperWorld:
    """A new, empty world. It is deleted with this object."""

    def __init__(self) -> None:
        self._name = f"gravbox-{uuid.uuid4()}"
        weakref.finalize(self, _ALL_WORLDS.pop, self._name, None)

    def activate(self) -> None:
        """Make this esper's current world on the calling thread."""
        if _thread.world is not self or esper.current_world != self._name:
            _give_thread_its_own_esper()
            esper.switch_world(self._name)
            _thread.world = self


@contextmanager
def keeping_current_world() -> Iterator[None]:
    """After the block, switch back to the world that is current now."""
    _give_thread_its_own_esper()
    world, name = _thread.world, esper.current_world
    try:
        yield
    finally:
        esper.switch_world(name)
        _thread.world = world


def _give_thread_its_own_esper() -> None:
    if "variables" in vars(_thread) or threading.current_thread() is threading.main_thread():
        return
    with _FORWARDING_LOCK:
        if not _ThreadState.functions:
            _forward_to_threads()
    module = importlib.util.module_from_spec(_ESPER.__spec__)
    _ESPER.__spec__.loader.exec_module(module)
    variables = vars(module)
    # With no current world, the first switch does not store the copy's own default world.
    variables.update(_context_map=_ALL_WORLDS, _current_world=None)
    _clear_caches_at_once(variables)
    _thread.variables = _thread.functions = variables


def _forward_to_threads() -> None:
    """Make esper's functions and variables those of the calling thread's copy.

    A function is changed in place, so that this holds after `from esper import ...` too.
    """
    variables = _ESPER.__dict__
    functions = {
        name: each
        for name, each in variables.items()
        if isinstance(each, FunctionType) and each.__globals__ is variables
    }
    for name, each in functions.items():
        _ThreadState.functions[name] = FunctionType(
            each.__code__, variables, name, each.__defaults__
        )
    _clear_caches_at_once(_ThreadState.functions)
    for name, each in functions.items():
        each.__kwdefaults__ = {"_thread": _thread, "_name": name}
        each.__code__ = _forward.__code__
    if variables["_cache_dirty"]:
        esper.clear_cache()
    properties = {name: _variable_of_thread(name) for name in _WORLD_VARIABLES}
    _ESPER.__class__ = type("ModuleOfThread", (ModuleType,), properties)


def _forward(*arguments: Any, _thread: _ThreadState, _name: str, **keywords: Any) -> Any:
    """This code runs with esper's globals, so it gets all that it needs as default arguments."""
    return _thread.functions[_name](*arguments, **keywords)


def _variable_of_thread(name: str) -> property:
    return property(
        lambda _: _thread.variables[name], lambda _, value: _thread.variables.update({name: value})
    )


def _clear_caches_at_once(functions: dict[str, Any]) -> None:
    """esper would only set a flag, which the next thread to use the world could not see."""
    functions["clear_cache"] = functions["_clear_cache_now"]
