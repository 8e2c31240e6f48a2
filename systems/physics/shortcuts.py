"""Spares numba work that makes no kernel any faster. Together this halves the time to compile.

numba links a copy of each function into its callers, and optimises that copy there. It also
optimises the function alone and makes machine code of it, even if nothing can run that code.
"""

import gc
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class KernelCompiler(Compiler):
    """A `pipeline_class` for `numba.njit`."""

    def compile_extra(self, func: Any) -> Any:
        # Compiling makes millions of objects, and the collector would visit them again and again.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(func)
        finally:
            if collecting:
                gc.enable()


class InnerCompiler(KernelCompiler):
    """The same, for a function that is only ever copied into kernels."""

    def compile_extra(self, func: Any) -> Any:
        state: Any = self.state
        # With fast math the order of a sum is chosen while optimising, and it must be the same in
        # every caller.
        kind = _LinkOnlyLibrary if state.flags.fastmath else _UnoptimizedLibrary
        state.library = kind(state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


def ignore_constants(dispatcher: Any) -> None:
    """Compile a function once for each set of types, and not again for each constant integer.

    Constant booleans still get a copy each, because a test inside a loop can stop vectorising.
    """
    template_for = dispatcher.get_call_template

    def template_without_constants(args: Any, keywords: dict[str, Any]) -> Any:
        plain = (a.literal_type if isinstance(a, types.IntegerLiteral) else a for a in args)
        return template_for(tuple(plain), keywords)

    dispatcher.get_call_template = template_without_constants


class _LinkOnlyLibrary(JITCodeLibrary):
    """LLVM code that is linked into callers, and never becomes machine code of its own."""

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, _name: str, _environment: Any) -> None:
        """numba calls this on `codegen` to write into the machine code, and there is none."""

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _UnoptimizedLibrary(_LinkOnlyLibrary):
    """It is optimised only as a part of each kernel that calls it."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass
