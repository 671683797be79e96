"""The network's two hot loops, written as LLVM vector (SIMD) code.

numba's own code for them is several times slower, since it keeps the sums in memory. The order of
the additions is fixed here, so every processor gets the same result.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import types

from app.bots.kernel.jit import cgutils, intrinsic

WIDTH = 64
_ROW = ir.VectorType(ir.FloatType(), WIDTH)


def _rows(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(data, _ROW.as_pointer())


@intrinsic
def sum_rows(_: Any, table: Any, chosen: Any, count: Any, sums: Any) -> Any:
    """`sums[:] = table[chosen[:count]].sum(axis=0)`"""

    def write(context: Any, builder: Any, _: Any, values: Any) -> None:
        rows = _rows(context, builder, table, values[0])
        numbers = context.make_array(chosen)(context, builder, values[1]).data
        total = cgutils.alloca_once_value(builder, _ROW(None))
        with cgutils.for_range(builder, values[2]) as loop:
            number = builder.load(builder.gep(numbers, [loop.index]))
            row = builder.load(builder.gep(rows, [number]), align=4)
            builder.store(builder.fadd(builder.load(total), row), total)
        builder.store(builder.load(total), _rows(context, builder, sums, values[3]), align=4)

    return types.void(table, chosen, count, sums), write


@intrinsic
def rectified_dot(_: Any, sums: Any, weights: Any) -> Any:
    """`maximum(sums, 0) @ weights`"""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        left = builder.load(_rows(context, builder, sums, values[0]), align=4)
        right = builder.load(_rows(context, builder, weights, values[1]), align=4)
        left = builder.select(builder.fcmp_ordered(">", left, _ROW(None)), left, _ROW(None))
        terms = builder.fmul(left, right)
        while (half := terms.type.count // 2) >= 1:
            lanes = ir.VectorType(ir.IntType(32), half)
            low = builder.shuffle_vector(terms, terms, lanes(list(range(half))))
            high = builder.shuffle_vector(terms, terms, lanes(list(range(half, 2 * half))))
            terms = builder.fadd(low, high)
        return builder.extract_element(terms, ir.IntType(32)(0))

    return types.float32(sums, weights), write
