"""What there is to say about a type, as plain data. Both output formats show just this."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from math import prod
from typing import Any

from attrs import evolve

from irtext.check.lints.sparse_shapes import narrow_levels
from irtext.core.declarations.counterparts import as_builtin
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, VectorType
from irtext.diagnostics import Error
from irtext.dtype import DataType
from irtext.expr import Constant, Expr, free_vars, to_text
from irtext.gpu import Target, check_structured_sparsity
from irtext.sparse import layout
from irtext.sparse.encoding import Encoding
from irtext.sparse.sparsifier import sparsifier_faults, working_modes
from irtext.sparse.storage import Storage, storage_of

Facts = dict[str, Any]

_NARROW_WIDTHS = "8-bit widths turn off mlir-opt's GPU path: for a GPU, use 16 or 32."
_VARIABLES = {
    "d": "the size of dimension {}",
    "l": "the size of level {}",
    "n": "the number of entries in level {}",
    "nnz": "the number of stored values",
    "itemsize": "the bytes of one element",
}


def size(expr: Expr) -> int | str:
    """A number, or a formula."""
    return int(expr.value) if isinstance(expr, Constant) else to_text(expr).partition(" -> ")[2]


def as_stored(tensor: TensorType) -> TensorType:
    """The type with the elements that its buffer holds, such as the `i8` of a quantized type."""
    element = as_builtin(tensor.element_type)
    try:
        MemRefType([None], element)
    except Error:
        raise Error(f"'{tensor}' has no buffers, since no memref can hold '{element}'") from None
    return evolve(tensor, element_type=element)


def storage_facts(storage: Storage) -> Facts:
    encoding = layout.sparse_encoding(storage.type)
    levels = zip(
        encoding.dim_to_lvl.results,
        encoding.lvl_types,
        storage.lvl_sizes,
        storage.entries,
        strict=True,
    )
    return {
        "levels": [
            {
                "level": at,
                "expression": expr.render(),
                "type": str(level),
                "bits": level.to_bits(),
                "size": size(lvl_size),
                "entries": size(entries),
            }
            for at, (expr, level, lvl_size, entries) in enumerate(levels)
        ],
        "buffers": [
            {
                "name": buffer.name,
                "kind": buffer.kind.value,
                "levels": list(buffer.levels),
                "type": str(buffer.type),
                "element_type": str(buffer.type.element_type),
                "length": size(buffer.length),
                "bytes": size(buffer.nbytes),
                "bit_packed_bytes": size(buffer.bit_packed_nbytes),
            }
            for buffer in storage.buffers
        ],
        "bytes": size(storage.nbytes),
        "bytes_range": bytes_range(storage),
        "dense_bytes": dense_bytes(storage.type),
        "variables": _variables(storage),
    }


def bytes_range(storage: Storage) -> list[int] | None:
    """Bounds on the bytes, when only the entry counts of the upper compressed levels are open."""
    encoding = layout.sparse_encoding(storage.type)
    free = [at for at, level in enumerate(encoding.lvl_types) if level.has_positions]
    if not free or isinstance(storage.nbytes, Constant):
        return None
    known = [size(each) for each in (*storage.lvl_sizes, storage.entries[free[-1]])]
    if not all(isinstance(each, int) for each in known):
        return None
    *sizes, count = map(int, known)
    fewest, most = {free[-1]: count}, {free[-1]: count}
    for upper, lower in reversed(list(pairwise(free))):
        start, stop = (layout.last_merged_level(encoding, at) + 1 for at in (upper, lower))
        fewest[upper] = -(-fewest[lower] // max(prod(sizes[start:stop]), 1))
        most[upper] = min(most[lower], prod(sizes[encoding.batch_rank : start]))
    bounds = [storage_of(storage.type, entries=counts).nbytes for counts in (fewest, most)]
    return [int(each) for each in bounds] if isinstance(bounds[0], Constant) else None


def _variables(storage: Storage) -> dict[str, str]:
    exprs = (*storage.lvl_sizes, *storage.entries, storage.nbytes)
    names = sorted({str(variable.hint) for expr in exprs for variable in free_vars(expr)})
    return {name: _VARIABLES.get(name) or _VARIABLES[name[0]].format(name[1:]) for name in names}


def dense_bytes(shaped: RankedType) -> int | None:
    """None if a size is not known."""
    if shaped.element_count is None or (isinstance(shaped, VectorType) and shaped.is_scalable):
        return None
    with suppress(Error):
        return shaped.element_count * DataType.from_mlir(shaped.element_type).itemsize()
    return None


def excess(tensor: TensorType, nnz: int) -> str | None:
    """A complaint if the type has no room for that many values."""
    sizes = storage_of(tensor).lvl_sizes[layout.sparse_encoding(tensor).batch_rank :]
    known = [each for each in map(size, sizes) if isinstance(each, int)]
    if len(known) == len(sizes) and nnz > prod(known):
        return f"--nnz {nnz} is more than the {prod(known)} values that the type has room for"
    return None


def notes(storage: Storage, nnz: int | None) -> Iterator[str]:
    """What the tables do not tell by themselves."""
    tensor, values = storage.type, storage.buffers[-1]
    encoding = layout.sparse_encoding(tensor)
    if uneven := layout.uneven_block(encoding, tensor.shape):
        yield f"The sizes are rounded up, and MLIR mishandles this type: {uneven}."
    if encoding.dim_slices:
        yield "A slice shares the buffers of the tensor that it is cut from, which may be larger."
    if encoding.batch_rank:
        yield "Entries are those of one batch; lengths and bytes are those of all batches."
    stored = size(storage.entries[-1])
    if nnz is not None and not any(level.has_positions for level in encoding.lvl_types):
        yield "The shape decides the number of stored values, so --nnz changes nothing."
    elif nnz is not None and encoding.lvl_types[-1].is_dense:
        rounded = f", rounded up to {stored}" if stored != nnz else ""
        yield f"--nnz counts stored values, with the zeros of dense levels: {nnz}{rounded}."
    if size(values.bit_packed_nbytes) != size(values.nbytes):
        yield (
            f"Each {tensor.element_type} takes a whole byte, as in a memref. "
            f"Packed bit by bit, the values take {size(values.bit_packed_nbytes)} bytes."
        )
    yield from _narrow_widths(storage, encoding)


def _narrow_widths(storage: Storage, encoding: Encoding) -> Iterator[str]:
    for at, level in enumerate(encoding.lvl_types):
        count = size(storage.entries[at])
        width = encoding.pos_width if level.has_positions else 0
        if width and isinstance(count, int) and count >> width:
            yield f"posWidth = {width} is too small for the {count} entries of level {at}."
    for message, hint in narrow_levels(encoding, storage.type.shape):
        yield f"{message}: {hint}."


def sparsifier_facts(encoding: Encoding) -> Facts | None:
    """None where nothing is known."""
    if encoding.dim_to_lvl.symbol_count:
        return None
    faults = sparsifier_faults(encoding)
    nearest = next((fault.nearest for fault in faults if fault.nearest), None)
    return {
        "modes": working_modes(encoding),
        "faults": [
            {"message": fault.message, "modes": list(fault.modes), "warning": fault.warning}
            for fault in faults
        ],
        "nearest": nearest and str(nearest),
    }


def turns_off_gpu(encoding: Encoding) -> bool:
    """Whether `--sparse-gpu-codegen` passes over the encoding because of its widths."""
    return 8 in (encoding.pos_width, encoding.crd_width)


def gpu_notes(encoding: Encoding, target: Target | None) -> Iterator[str]:
    """An n:m format is meant for a GPU even if none is named."""
    if turns_off_gpu(encoding) and (target or encoding.lvl_types[-1].is_structured):
        yield _NARROW_WIDTHS


def ranking_notes(formats: list[Facts]) -> Iterator[str]:
    if any(each["turns_off_gpu"] for each in formats):
        yield _NARROW_WIDTHS


def data_type_facts(dtype: DataType) -> Facts:
    """A fact that does not apply to this type is None."""
    questions: Mapping[str, Callable[[], object]] = {
        "mlir": lambda: str(dtype.to_mlir()),
        "bytes": dtype.itemsize,
        "dlpack": lambda: list(dtype.to_dlpack()),
        "min": lambda: dtype.element_of().min(),
        "max": lambda: dtype.element_of().max(),
    }
    facts: Facts = {"name": str(dtype), "bits": dtype.bits, "lanes": abs(dtype.lanes)}
    facts["scalable"] = dtype.is_scalable
    for key, ask in questions.items():
        facts[key] = None
        with suppress(Error):
            facts[key] = ask()
    return facts


def hardware_facts(target: Target, element: Type | DataType, pattern: tuple[int, int]) -> Facts:
    n, m = pattern
    if not n:
        return _verdict(target, False, f"{n}:{m} stores nothing")
    verdict = check_structured_sparsity(target, element, n, m)
    return _verdict(target, verdict.supported, verdict.reason)


def sparse_hardware_facts(target: Target, tensor: TensorType) -> Facts:
    last = layout.sparse_encoding(tensor).lvl_types[-1]
    if not last.is_structured:
        return _verdict(target, False, "sparse matrix units take only n:m formats, such as 2:4")
    return hardware_facts(target, tensor.element_type, (last.n, last.m))


def _verdict(target: Target, supported: bool | None, reason: str) -> Facts:
    return {"target": str(target), "supported": supported, "reason": reason}
