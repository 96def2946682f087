"""Upgrades ops. A rule yields the edits for one op, or raises `Error` to say why it cannot."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator

from irtext.diagnostics import Diagnostic, Error
from irtext.ir.affine import AffineMap
from irtext.ir.attributes import IntegerAttr
from irtext.ir.memref import MemRefType
from irtext.ir.nodes import Type
from irtext.ir.opaque import OpaqueType
from irtext.ir.types import ShapedType, TensorType, UnrankedTensorType
from irtext.source.outline import Outline
from irtext.source.upgrade import buffers
from irtext.source.upgrade.op_reader import OpReader, Piece, Unfamiliar
from irtext.syntax.edits import Edit

Rule = Callable[[OpReader], Iterator[Edit]]

_SORT_ALGORITHMS = ("hybrid_quick_sort", "insertion_sort_stable", "quick_sort", "heap_sort")
_MAX_SORT_KEYS = 1000
_SPECIFIER_KINDS = {"dim_sz": "lvl_sz", "ptr_mem_sz": "pos_mem_sz", "idx_mem_sz": "crd_mem_sz"}
_BYTE_POINTER = OpaqueType("llvm", "ptr<i8>")
_NEED_THE_POINTEE = ("llvm.alloca", "llvm.getelementptr", "llvm.load", "llvm.store")


def _renaming(name: str) -> Rule:
    def rename(reader: OpReader) -> Iterator[Edit]:
        yield reader.renamed(name)

    return rename


def _refusing(reason: str) -> Rule:
    def refuse(reader: OpReader) -> Iterator[Edit]:
        raise Error(reason)

    return refuse


def _empty_tensor(reader: OpReader) -> Iterator[Edit]:
    """`[4, %n] : T` becomes `(%n) : T`: `tensor.empty` takes only the dynamic sizes."""
    opener = reader.take("[")
    sizes = [] if reader.at("]") else reader.separated(reader.size)
    closer = reader.take("]")
    reader.entries()
    reader.take(":")
    shape = reader.value_at(reader.type().start, TensorType).shape
    dynamic = [size for size, stated in zip(sizes, shape, strict=False) if stated is None]
    if len(sizes) != len(shape) or not all(size.text.startswith("%") for size in dynamic):
        raise Error("its sizes do not match its type")
    yield reader.renamed("tensor.empty")
    if "//" in reader.text[reader.op.name_end : closer.start]:
        raise Error("a comment stands between its sizes")
    if len(dynamic) == len(sizes):
        yield from (Edit(reader.op.name_end, opener.end, "("), closer.becomes(")"))
    else:
        yield Edit(reader.op.name_end, closer.end, f"({', '.join(size.text for size in dynamic)})")


def _insert(reader: OpReader) -> Iterator[Edit]:
    reader.skip_to("]")
    reader.take("]")
    reader.entries()
    reader.take(":")
    if not buffers.encoding_at(reader, reader.type()).dim_to_lvl.is_identity:
        raise Error("it takes level coordinates, and tensor.insert those of dimensions")
    if not reader.op.results:
        raise Error("its result is unused, so as tensor.insert it would insert nothing")
    yield reader.renamed("tensor.insert")


def _sort(reader: OpReader) -> Iterator[Edit]:
    """The number of keys, `nx`, gave way to a map that orders them."""
    if not reader.at_word(*_SORT_ALGORITHMS):
        raise Error(f"it needs an algorithm: one of {', '.join(_SORT_ALGORITHMS)}")
    reader.keyword()
    operands = reader.separated(reader.operand)
    if len(operands) != 2:
        raise Error("today's op sorts one buffer, in which the keys are interleaved")
    if reader.accept_keyword("jointly"):
        operands += reader.separated(reader.operand)
    brace = reader.pos
    entries = reader.entries()
    if reader.op.name != "sparse_tensor.sort":
        yield reader.renamed("sparse_tensor.sort")
    if "perm_map" in entries:
        return
    keys = entries.get("nx")
    count = reader.value_at(keys.value_start, IntegerAttr).value if keys else 1
    if not 0 < count <= _MAX_SORT_KEYS:
        raise Error(f"nx = {count} is out of range")
    entry = f"perm_map = {AffineMap.identity(count)}"
    if keys:
        yield Edit(keys.start, keys.end, entry)
    elif reader.pos != brace:
        yield Edit(brace + 1, brace + 1, f"{entry}, " if entries else entry)
    else:
        yield operands[-1].followed_by(f" {{{entry}}}")


def _specifier_field(reader: OpReader) -> Iterator[Edit]:
    """The field's type, which the op used to state, is now always `index`."""
    reader.operand()
    kind = reader.take(reader.peek_keyword() or "kind")
    if kind.text in _SPECIFIER_KINDS:
        yield kind.becomes(_SPECIFIER_KINDS[kind.text])
        return  # the next round looks at the type
    reader.skip_to("{", ":")
    reader.entries()
    reader.take(":")
    first = reader.type()
    if reader.at_word("to"):
        reader.take("to")
        stated = reader.type()
        removal = Edit(first.end, stated.end, "")
    elif reader.accept(","):
        stated, removal = first, Edit(first.start, reader.pos, "")
    else:
        return
    if stated.text != "index":
        raise Error(f"the field is now an index, not {stated.text}")
    yield removal


def _expand(reader: OpReader) -> Iterator[Edit]:
    reader.operand()
    reader.entries()
    reader.take(":")
    reader.type()
    reader.take("to")
    types = reader.separated(reader.type)
    if len(types) == 4:
        yield Edit(types[2].end, types[3].end, "")


def _compress(reader: OpReader) -> Iterator[Edit]:
    reader.separated(reader.operand)
    if not reader.at_word("into"):
        raise Error("today's op returns the tensor, which later ops must use")
    yield from ()


def _file_name_pointer(reader: OpReader) -> Iterator[Edit]:
    """The pointer's type must also change wherever the value comes from: in the whole chunk."""
    if reader.at_word("expand_symmetry"):
        raise Error("expand_symmetry has no direct form today")
    op, outline = reader.op, reader.outline
    if not any(each.value is _BYTE_POINTER for each in reader.values_between(op.start, op.end)):
        return
    if reader.op_names.intersection(_NEED_THE_POINTEE):
        raise Error("!llvm.ptr<i8> is now !llvm.ptr, which changes the syntax of the llvm ops here")
    if reader.has_changed_pointers:
        return
    reader.has_changed_pointers = True
    for start, end, value in outline.values:
        if value is _BYTE_POINTER and reader.text.startswith(("!llvm.", "!llvm<"), start):
            yield Edit(start, end, "!llvm.ptr")


def _lone_memref(reader: OpReader) -> Piece | None:
    """The type in `%x : M`. None if the op states two types, as it does today."""
    reader.operand()
    while reader.at_word("restrict", "writable", "read_only"):
        reader.keyword()
    reader.entries()
    reader.take(":")
    memref = reader.type()
    if reader.pos < reader.op.end and reader.at("->"):
        raise Unfamiliar
    return None if reader.at_word("to") else memref


def _tensor_like(reader: OpReader, memref: Piece) -> Type:
    """The type that the old parsers inferred."""
    type_ = reader.value_at(memref.start, ShapedType)
    if isinstance(type_, MemRefType):
        return TensorType(type_.shape, type_.element_type)
    return UnrankedTensorType(type_.element_type)


def _to_buffer(reader: OpReader) -> Iterator[Edit]:
    yield reader.renamed("bufferization.to_buffer")
    if not reader.op.is_generic and (memref := _lone_memref(reader)):
        yield Edit(memref.start, memref.start, f"{_tensor_like(reader, memref)} to ")


def _to_tensor(reader: OpReader) -> Iterator[Edit]:
    if reader.op.name != "bufferization.to_tensor":
        yield reader.renamed("bufferization.to_tensor")
    if not reader.op.is_generic and (memref := _lone_memref(reader)):
        yield memref.followed_by(f" to {_tensor_like(reader, memref)}")


# These rules take the generic form too.
_FOR_EITHER_FORM: dict[str, Rule] = {
    "sparse_tensor.pointers": buffers.pointers,
    "sparse_tensor.indices": buffers.indices,
    "sparse_tensor.indices_buffer": _renaming("sparse_tensor.coordinates_buffer"),
    "sparse_tensor.release": _renaming("bufferization.dealloc_tensor"),
    "sparse_tensor.tensor": _refusing("use sparse_tensor.assemble, which takes tensors"),
    "sparse_tensor.lex_insert": _refusing("use tensor.insert, and pass its result on"),
    "memref.buffer_cast": _to_buffer,
    "bufferization.to_memref": _to_buffer,
    "memref.tensor_load": _to_tensor,
}
_RETIRED: dict[str, Rule] = {
    **_FOR_EITHER_FORM,
    "sparse_tensor.pack": buffers.pack,
    "sparse_tensor.unpack": buffers.unpack,
    "sparse_tensor.init": _empty_tensor,
    "linalg.init_tensor": _empty_tensor,
    "sparse_tensor.insert": _insert,
    "sparse_tensor.sort_coo": _sort,
}
# These ops still exist, with another syntax.
_CHANGED: dict[str, Rule] = {
    "sparse_tensor.assemble": buffers.pack,
    "sparse_tensor.disassemble": buffers.unpack,
    "sparse_tensor.sort": _sort,
    "sparse_tensor.storage_specifier.get": _specifier_field,
    "sparse_tensor.storage_specifier.set": _specifier_field,
    "sparse_tensor.expand": _expand,
    "sparse_tensor.compress": _compress,
    "sparse_tensor.new": _file_name_pointer,
    "sparse_tensor.out": _file_name_pointer,
    "bufferization.to_tensor": _to_tensor,
}
RETIRED_NAMES = tuple(_RETIRED)


def upgrade_operations(
    outline: Outline, is_meant_to_fail: bool
) -> tuple[list[Edit], list[Diagnostic]]:
    """An op whose edits overlap those of an earlier one waits for the next call."""
    reader = OpReader(outline)
    edits: list[Edit] = []
    remarks = []
    for op in outline.ops:
        reader.enter(op)
        try:
            proposed = _edits_for(reader)
        except Error as error:
            if op.name in _RETIRED or not is_meant_to_fail:
                written = outline.source.text[op.name_start : op.name_end].strip('"')
                message = f"cannot upgrade '{written}': {error.diagnostics[0].message}"
                remarks.append(Diagnostic(message, None, op.name_start))
            continue
        if not any(_overlaps(edits, edit) for edit in proposed):
            for edit in proposed:
                insort(edits, edit)
    return edits, remarks


def _edits_for(reader: OpReader) -> list[Edit]:
    op = reader.op
    if op.is_generic and op.name in _RETIRED and op.name not in _FOR_EITHER_FORM:
        raise Error("only its custom form can be rewritten")
    rule = _RETIRED.get(op.name) or (None if op.is_generic else _CHANGED.get(op.name))
    if rule:
        return [edit for edit in rule(reader) if reader.text[edit.start : edit.end] != edit.text]
    if not op.is_known and not op.is_foreign:
        raise Error("MLIR 22 has no such op")
    return []


def _overlaps(edits: list[Edit], edit: Edit) -> bool:
    at = bisect_left(edits, edit)
    neighbours = edits[max(at - 1, 0) : at + 1]
    return any(other.start <= edit.end and edit.start <= other.end for other in neighbours)
