"""Calls between kernels that are linked when they are first made, as a shared library's are.

numba compiles every function that a kernel could call, and copies it into that kernel. Most runs
never reach most of them: a level may have no added forces, no trails and no collisions. A
*deferred* kernel is compiled only when a run reaches it, and one copy serves all its callers.

Each call goes through a pointer that starts as null. The first call gives the callee's name and
the types of the arguments to `_link`, which compiles it or loads it from disk. A call costs a few
nanoseconds more than an inlined one.
"""

import ctypes
import inspect
import pickle
import signal
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, get_args, get_origin, get_type_hints

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import as_numba_type, lower_builtin, type_callable

_LINKER = "gravbox_link"  # the name by which machine code finds `_link`
_POINTER = "gravbox_pointer_"  # the name of each pointer goes on with its request, in hexadecimal
_KERNELS: dict[str, Any] = {}
UNSEARCHED: list[Any] = []
"""The code libraries that were compiled or loaded since `compile_all_deferred` last ran."""


def deferred_call(kernel: Any) -> Callable[..., Any]:
    """A function that calls a kernel, from Python or from other kernels.

    The kernel's return annotation gives the type of the result, so that needs no compiling.
    """
    function = kernel.py_func
    _KERNELS[name := f"{function.__module__}.{function.__qualname__}"] = kernel

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return kernel(*arguments)

    def result_type(*_argument_types: Any) -> Any:
        return _numba_type(get_type_hints(function)["return"])

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kinds = tuple(map(types.unliteral, signature.args))
        address = _emit_address(context, builder, pickle.dumps((name, kinds, result_type())))
        return emit_call(context, builder, address, result_type()(*kinds), arguments)

    vars(result_type)["__signature__"] = inspect.signature(function)
    type_callable(call)(lambda _: result_type)
    lower_builtin(call, types.VarArg(types.Any))(emit)
    vars(call)["py_func"] = function
    return call


def compile_all_deferred() -> None:
    """Compile every deferred kernel that any kernel in use so far may call."""
    while UNSEARCHED:
        names = [each.name for each in UNSEARCHED.pop()._get_module_for_linking().global_variables]
        for name in names:
            if name.startswith(_POINTER):  # LLVM tells equal names apart by a dot and a number
                _serve(bytes.fromhex(name.removeprefix(_POINTER).partition(".")[0]))


def machine_code(kernel: Any, argument_types: tuple[Any, ...], result_type: Any) -> int:
    """The address of a kernel's code for these types. It is compiled if need be."""
    if argument_types not in kernel.overloads:  # asking would wait for any thread that compiles
        kernel.compile(argument_types)
    compiled = kernel.overloads[argument_types]
    if types.unliteral(found := compiled.signature.return_type) != result_type:
        raise TypeError(f"{kernel.__name__} returns {found}, but its callers expect {result_type}")
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)


def emit_call(context: Any, builder: Any, address: Any, signature: Any, arguments: Any) -> Any:
    """Emit a call of the kernel at an address. What it raises is passed on."""
    convention, result_type = context.call_conv, signature.return_type
    pointer = convention.get_function_type(result_type, signature.args).as_pointer()
    status, result = convention.call_function(
        builder, builder.inttoptr(address, pointer), result_type, signature.args, arguments
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def _numba_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:  # only the newest numba reads `tuple[...]` by itself
        return types.BaseTuple.from_types([_numba_type(each) for each in get_args(annotation)])
    return as_numba_type(annotation)


def _emit_address(context: Any, builder: Any, request: bytes) -> Any:
    """Emit code that asks `_link` for an address once, and then remembers it."""
    module, word = builder.module, cgutils.intp_t
    name = _POINTER + request.hex()
    if (slot := module.globals.get(name)) is None:
        slot = ir.GlobalVariable(module, word, name)
        slot.linkage, slot.initializer = "internal", word(0)  # type: ignore
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(slot))):
        kind = ir.FunctionType(word, [cgutils.voidptr_t, word])
        link = cgutils.get_or_insert_function(module, kind, _LINKER)
        link.attributes.add("cold")
        found = builder.call(
            link, [context.insert_const_bytes(module, request), word(len(request))]
        )
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, found)):
            context.call_conv.return_user_exc(builder, RuntimeError, ("a kernel did not compile",))
        builder.store(found, slot)
    return builder.load(slot)


def _serve(request: bytes) -> int:
    name, argument_types, result_type = pickle.loads(request)
    return machine_code(_KERNELS[name], argument_types, result_type)


@ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t)
def _link(request: int, size: int) -> int:
    """Returns the address that a kernel asks for, or 0. No exception can pass through its code."""
    while True:
        try:
            return _serve(ctypes.string_at(request, size))
        except KeyboardInterrupt:  # the caller is half way through a step, which must be finished
            _interrupt_later()
        except SystemExit:
            return 0
        except BaseException:
            traceback.print_exc()
            return 0


def _interrupt_later() -> None:
    """Send Ctrl-C again, for `core.interrupts` to hold until the step has ended."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        signal.raise_signal(signal.SIGINT)


binding.add_symbol(_LINKER, ctypes.cast(_link, ctypes.c_void_p).value)
