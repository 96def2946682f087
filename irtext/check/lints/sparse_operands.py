"""Sparse ops whose shapes or elements cannot work. MLIR leaves that to the library or the chip."""

from collections.abc import Callable, Sequence

from irtext.check.linting import Findings, LintedChunk, Suspicions, lint
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    ComplexType,
    FloatType,
    IntegerType,
    RankedType,
    ShapedType,
    bf16,
    f16,
    f32,
    f64,
    index,
)
from irtext.dialects.common.constants import constant_integer, integers_in
from irtext.dialects.common.strides import plus, product

Size = int | None


@lint("sparse-operand-mismatch", "A sparse GPU op cannot work with its operands")
def sparse_operand_mismatch(chunk: LintedChunk) -> Findings:
    """The sparse library or the chip fails at run time. Each rule below hints at its own fix.

    A size counts only where a constant or a static shape gives it.
    """
    for op in chunk.gpu_ops:
        if not any(operand.defining_op in chunk.unsound for operand in op.operands):
            for rule in _RULES.get(op.name, ()):
                yield from (chunk.warning(*each, chunk.name_span(op)) for each in rule(op))


def _stated_sizes(op: Operation) -> list[Size]:
    return [constant_integer(each) for each in op.operands if each.type is index]


def _buffers(op: Operation) -> dict[str, RankedType]:
    assert op.definition
    types = {name: op.types(name) for name in op.definition.operands}
    return {name: t for name, group in types.items() for t in group if isinstance(t, RankedType)}


def _is_a_value(element: Type) -> bool:
    part = element.element_type if isinstance(element, ComplexType) else element
    if isinstance(part, IntegerType):
        return part.width in (8, 16, 32)
    return part in (f16, bf16, f32, f64)


def _is_an_index(element: Type) -> bool:
    return element is index or (isinstance(element, IntegerType) and element.width in (16, 32, 64))


def library_has_the_elements(op: Operation) -> Suspicions:
    for name, buffer in _buffers(op).items():
        element = buffer.element_type
        if name in ("values", "memref") and not _is_a_value(element):
            hint = "it takes f16, bf16, f32, f64, i8, i16, i32, and complex numbers of them"
            yield f"the sparse library has no values of type {element}", hint
        elif name not in ("values", "memref") and not _is_an_index(element):
            yield f"'{name}' holds {element}, which is no index type", "use index, i16, i32 or i64"


def _needed_lengths(op: Operation) -> list[Size]:
    """How many elements the library reads of each buffer."""
    sizes, kind = _stated_sizes(op), op.name.removeprefix("gpu.create_")
    if kind in ("2to4_spmat", "dn_tensor"):
        return [product(sizes)]
    rows, columns, count, *block = sizes
    if kind == "coo_aos":
        return [product([2, count]), count]
    first = {"coo": count, "csc": plus(columns, 1)}.get(kind, plus(rows, 1))
    return [first, count, product([count, *block])]


def buffers_are_long_enough(op: Operation) -> Suspicions:
    for (name, buffer), needed in zip(_buffers(op).items(), _needed_lengths(op), strict=True):
        held = product(buffer.shape)
        if held is not None and needed is not None and held < needed:
            yield f"'{name}' has {held} elements, but {needed} are read", "the sizes ask for more"


def is_a_vector_or_matrix(op: Operation) -> Suspicions:
    if (rank := len(op.values("dims"))) not in (1, 2):
        yield f"a dense tensor has {rank} dimensions", "the sparse library takes 1 or 2"


def rows_are_groups_of_four(op: Operation) -> Suspicions:
    columns, element = constant_integer(op.value("cols")), _buffers(op)["memref"].element_type
    if columns is not None and columns % 4:
        yield f"a 2:4 matrix has {columns} columns", "it needs a multiple of 4"
    is_byte = isinstance(element, IntegerType | FloatType) and element.width == 8
    if not is_byte and element not in (f16, bf16, f32):
        yield f"no chip multiplies 2:4 matrices of {element}", "use f16, bf16 or 8-bit elements"


def _shape_of(handle: Value) -> list[Size] | None:
    maker = handle.defining_op
    if maker is None or buffers_are_long_enough not in _RULES.get(maker.name, ()):
        return None
    sizes = _stated_sizes(maker)
    if maker.name == "gpu.create_bsr":
        return [product(pair) for pair in zip(sizes[:2], sizes[3:], strict=False)]
    return sizes if maker.name == "gpu.create_dn_tensor" else sizes[:2]


def shapes_make_a_product(op: Operation) -> Suspicions:
    assert op.definition
    names = [name for name in op.definition.operands if name[-1] in "ABCXY"]
    matrices: list[list[Size]] = []
    for name in names:
        rank = 1 if name[-1] in "XY" else 2
        shape = _shape_of(op.value(name)) or [None] * rank
        if len(shape) != rank:
            yield f"'{name}' has {len(shape)} dimensions", f"it needs {rank}"
            return
        mode = getattr(op.attributes.get(f"mode{name[-1]}"), "value", "NON_TRANSPOSE")
        matrices.append([*shape, 1][:2] if mode == "NON_TRANSPOSE" else shape[::-1])
    a, b, c = matrices
    pairs = (a[1], b[0]), (a[0], c[0]), (b[1], c[1])
    if any(None not in pair and pair[0] != pair[1] for pair in pairs):
        left, right, result = ("x".join(str("?" if n is None else n) for n in m) for m in matrices)
        yield f"{left} times {right} does not give {result}", "a transposed factor counts as such"


def chip_has_the_instruction(op: Operation) -> Suspicions:
    """For `nvgpu.mma.sp.sync`, whose registers are known to suit `mmaShape`."""
    factor, total = (op.type(name, ShapedType).element_type for name in ("matrixA", "matrixC"))
    assert isinstance(factor, IntegerType | FloatType)
    shapes = [[16, 8, bits // factor.width] for bits in (256, 512)]
    if (shape := list(integers_in(op, "mmaShape"))) not in shapes:
        yield f"no sparse MMA of {factor} has the shape {shape}", "use {} or {}".format(*shapes)
    sums = ["i32"] if isinstance(factor, IntegerType) else ["f32", "f16"][: 1 + (factor is f16)]
    if str(total) not in sums:
        yield f"no sparse MMA adds products of {factor} in {total}", f"use {' or '.join(sums)}"
    if factor is f32 and "tf32Enabled" not in op.attributes:
        yield "f32 is multiplied only as tf32", "add 'tf32Enabled' to allow that"
    if op.result.type is not op.type("matrixC"):
        yield f"the result is {op.result.type}, unlike matrix C", f"use {op.type('matrixC')}"


_PRODUCTS = ("spmv", "spmm", "sddmm")
_RULES: dict[str, Sequence[Callable[[Operation], Suspicions]]] = {
    **{
        f"gpu.create_{kind}": (library_has_the_elements, buffers_are_long_enough)
        for kind in ("coo", "coo_aos", "csr", "csc", "bsr")
    },
    "gpu.create_dn_tensor": (
        library_has_the_elements,
        is_a_vector_or_matrix,
        buffers_are_long_enough,
    ),
    "gpu.create_2to4_spmat": (rows_are_groups_of_four, buffers_are_long_enough),
    "gpu.set_csr_pointers": (library_has_the_elements,),
    **{f"gpu.{name}": (shapes_make_a_product,) for name in _PRODUCTS},
    "gpu.spgemm_work_estimation_or_compute": (shapes_make_a_product,),
    "nvgpu.mma.sp.sync": (chip_has_the_instruction,),
}
