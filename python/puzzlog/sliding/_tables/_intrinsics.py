"""What the kernels need beyond plain numba: raw addresses, bit counts and prefetching.

Kernels take addresses, not arrays, so their machine code needs nothing of numba's runtime.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from puzzlog.sliding._tables import _layout

_Function = TypeVar("_Function", bound=Callable[..., Any])

OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "_nrt": False}

_BYTES = ir.IntType(8).as_pointer()
_INT32 = ir.IntType(32)


def inlined(function: _Function) -> _Function:
    """Compile a helper into each kernel that calls it."""
    options = {"forceinline": True, "no_cfunc_wrapper": True, **OPTIONS}
    return cast(_Function, numba.njit(**options)(function))


def _operation(result: Any, arity: int, emit: Callable[..., Any]) -> Callable[..., Any]:
    """A function of `arity` integers, whose LLVM instructions `emit` writes."""
    signature = result(*[types.int64] * arity)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        value = emit(builder, context.get_value_type(result), *arguments)
        return context.get_dummy_value() if result is types.void else value

    def unary(typing: Any, value: Any) -> Any:
        return signature, generate

    def ternary(typing: Any, first: Any, second: Any, third: Any) -> Any:
        return signature, generate

    return cast(Callable[..., Any], intrinsic({1: unary, 3: ternary}[arity]))


def _reader(kind: Any) -> Callable[[int], Any]:
    return _operation(kind, 1, lambda builder, pointer, address: builder.inttoptr(address, pointer))


def _record_reader(record: type[ctypes.Structure]) -> Callable[[int], Any]:
    return _reader(numba.from_dtype(np.dtype(record)))


def _emit_prefetch(builder: Any, _: Any, address: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [_BYTES, _INT32, _INT32, _INT32])
    function = builder.module.declare_intrinsic("llvm.prefetch", [_BYTES], kind)
    to_read, keep_close, as_data = _INT32(0), _INT32(3), _INT32(1)
    builder.call(function, [builder.inttoptr(address, _BYTES), to_read, keep_close, as_data])


def _emit_copy(builder: Any, _: Any, target: Any, source: Any, size: Any) -> None:
    function = builder.module.declare_intrinsic("llvm.memcpy", [_BYTES, _BYTES, size.type])
    pointers = [builder.inttoptr(address, _BYTES) for address in (target, source)]
    builder.call(function, [*pointers, size, ir.IntType(1)(0)])


uint8s = _reader(types.CPointer(types.uint8))
uint16s = _reader(types.CPointer(types.uint16))
uint32s = _reader(types.CPointer(types.uint32))
int64s = _reader(types.CPointer(types.int64))

frame_at = _record_reader(_layout.Frame)
part_at = _record_reader(_layout.Part)
rows_at = _record_reader(_layout.Rows)
move_at = _record_reader(_layout.Move)
tables_at = _record_reader(_layout.Tables)
node_at = _record_reader(_layout.Node)
child_at = _record_reader(_layout.Child)
worker_at = _record_reader(_layout.Worker)

prefetch: Callable[[int], None] = _operation(types.void, 1, _emit_prefetch)
copy_bytes: Callable[[int, int, int], None] = _operation(types.void, 3, _emit_copy)
count_bits: Callable[[int], int] = _operation(
    types.int64, 1, lambda builder, _, word: builder.ctpop(word)
)
lowest_bit: Callable[[int], int] = _operation(
    types.int64, 1, lambda builder, _, word: builder.cttz(word, ir.IntType(1)(0))
)
wide: Callable[[Any], int] = _operation(types.int64, 1, lambda _, __, value: value)
"""Any integer as a signed 64-bit one. Numba makes a float of a variable that is signed and not."""
