"""Turn a module of numba kernels into an object file that stands on its own."""

import importlib
import inspect
from typing import Any

import llvmlite.binding as llvm
import numba

from puzzlog.errors import Unavailable
from puzzlog.sliding._tables._intrinsics import OPTIONS


def compile_kernels(module_name: str, prefix: str, machine: Any) -> bytes:
    """Compile each function in the module's `__all__`, as the C function `prefix + name`."""
    if numba.config.DISABLE_JIT or numba.config.BOUNDSCHECK:
        raise Unavailable(
            "The tables engine cannot be compiled while NUMBA_DISABLE_JIT or NUMBA_BOUNDSCHECK "
            "is set. Unset it for one run."
        )
    source = importlib.import_module(module_name)
    linked, *others = (_translate(getattr(source, name), prefix + name) for name in source.__all__)
    for other in others:
        linked.link_in(other)
    return bytes(machine.emit_object(linked))


def _translate(kernel: Any, symbol: str) -> Any:
    arguments = [numba.int64] * len(inspect.signature(kernel).parameters)
    compiled = numba.cfunc(numba.int64(*arguments), forceinline=True, **OPTIONS)(kernel)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = symbol
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
        elif value.name != symbol and not value.name.startswith("llvm."):
            raise Unavailable(
                f"numba {numba.__version__} made a kernel that depends on {value.name}, so the "
                "tables engine cannot load it. Install another version of numba."
            )
    return module
