"""`affine.dma_start` and `affine.dma_wait`.

Their operands are one flat list, which only their maps divide: each memref is followed by the
inputs of its map. As in mlir-opt, the maps are ordinary attributes and not the op's own.
"""

from __future__ import annotations

from collections.abc import Iterator

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.affine import AffineMap
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import index
from irtext.dialects.affine.base import dialect, print_access, read_subscripts
from irtext.dialects.affine.identifiers import check_indices
from irtext.dialects.common.types import ANY_TYPE
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

_ROLES = {
    "affine.dma_start": {"src": "source", "dst": "destination", "tag": "tag"},
    "affine.dma_wait": {"tag": "tag"},
}
_SIZE_COUNTS = {"affine.dma_start": (1, 3), "affine.dma_wait": (1,)}
"""The number of elements comes last, and then perhaps a stride and the elements in each."""


def parse_dma(reader: Reader, draft: Draft) -> None:
    name = draft.definition.name
    uses: list[Use] = []
    memref_positions = []
    for role in _ROLES[name]:
        memref_positions.append(len(uses))
        uses.append(reader.use())
        draft.attributes[f"{role}_map"], inputs = read_subscripts(reader)
        uses += inputs
        reader.expect(",")
    sizes = [reader.use()]
    if name == "affine.dma_start" and reader.accept(","):
        sizes += reader.uses()  # mlir-opt allows a comma with nothing after it
    if len(sizes) not in _SIZE_COUNTS[name]:
        raise reader.error("expected two stride related operands", draft.offset)
    uses += sizes
    reader.merge_dictionary(draft)
    reader.expect(":")
    memrefs = reader.types()
    if len(memrefs) != len(memref_positions):
        expected = "three types" if len(memref_positions) == 3 else "one type"
        raise reader.error(f"expected {expected}", draft.offset)
    written = dict(zip(memref_positions, memrefs, strict=True))
    draft.operands["operands"] = uses
    draft.types["operands"] = [written.get(position, index) for position in range(len(uses))]


def _accesses(op: Operation) -> Iterator[tuple[str, Value, AffineMap, list[Value]]]:
    """Each role, with its memref, its map and the map's operands."""
    start = 0
    for role in _ROLES[op.name]:
        map_ = op.attribute(f"{role}_map", AffineMap)
        end = start + 1 + map_.input_count
        yield role, op.operands[start], map_, op.operands[start + 1 : end]
        start = end


def _sizes(op: Operation) -> list[Value]:
    maps = [op.attribute(f"{role}_map", AffineMap) for role in _ROLES[op.name]]
    return op.operands[sum(1 + each.input_count for each in maps) :]


def print_dma(printer: Printer, op: Operation) -> str:
    accesses = list(_accesses(op))
    addresses = ", ".join([print_access(printer, *access[1:]) for access in accesses])
    others = printer.dictionary(op, [f"{role}_map" for role in _ROLES[op.name]])
    types = printer.types_of([access[1] for access in accesses])
    return f" {addresses}, {printer.values(_sizes(op))}{others} : {types}"


def operands_follow_the_maps(op: Operation) -> None:
    if len(_sizes(op)) not in _SIZE_COUNTS[op.name]:
        raise op.error("incorrect number of operands")
    verb = op.name.removeprefix("affine.")
    for role, memref, _, indices in _accesses(op):
        if not isinstance(memref.type, MemRefType):
            raise op.error(f"expected DMA {_ROLES[op.name][role]} to be of memref type")
        if any(each.type is not index for each in indices):
            raise op.error(f"{role} index to {verb} must have 'index' type")


def indices_are_affine(op: Operation) -> None:
    for role, _, _, indices in _accesses(op):
        check_indices(op, indices, f"{role} index")


for name, synopsis in {
    "dma_start": "%source[EXPRESSIONS], %target[EXPRESSIONS], %tag[EXPRESSIONS], %count "
    "[, %stride, %per_stride] : MEMREF, MEMREF, MEMREF",
    "dma_wait": "%tag[EXPRESSIONS], %count : MEMREF",
}.items():
    dialect.op(
        name,
        operands={"operands": variadic(ANY_TYPE)},
        traits=[Trait.MERGES_OPERANDS],
        parse=parse_dma,
        print=print_dma,
        fits_custom_form=lambda op: all(size.type is index for size in _sizes(op)),
        synopsis=synopsis,
        checks=[operands_follow_the_maps],
        context_checks=[indices_are_affine],
    )
