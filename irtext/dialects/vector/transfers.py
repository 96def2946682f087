"""`vector.transfer_read` and `vector.transfer_write`, which move a slice of a memref or tensor."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS
from irtext.core.interfaces import VECTOR_ELEMENT, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineConstant, AffineDim, AffineMap
from irtext.core.values.attributes import FALSE, TRUE, ArrayAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.nodes import Type
from irtext.core.values.types import SCALAR_TYPES, RankedType, TensorType, VectorType, i1
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR, BOOL_ATTR, array_of
from irtext.dialects.common.formulas import tensors_among
from irtext.dialects.common.interfaces import MASKABLE, TAKES_PASSTHRU
from irtext.dialects.common.rules import check_destinations
from irtext.dialects.common.shaped import ACCESSES_ITS_MEMREFS
from irtext.dialects.common.types import ANY_TYPE, ANY_VECTOR, INDEX, RANKED_TENSOR, SHAPED
from irtext.dialects.vector.base import (
    MASK,
    axes_of,
    check_index_count,
    dialect,
    minor_bits,
    vector_of,
)
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_NO_MASKS = "does not support masks with vector element type"


def _moved_rank(base: RankedType, vector: VectorType) -> int:
    """How many of the vector's dimensions run along the base, and not within its elements."""
    element = base.element_type
    return vector.rank - (element.rank if isinstance(element, VectorType) else 0)


def _mask_type(vector: VectorType, permutation: AffineMap) -> VectorType:
    """A mask has the base's order of dimensions, none that is broadcast, and at least one."""
    pairs = zip(permutation.results, axes_of(vector), strict=False)
    axes = {dim.position: axis for dim, axis in pairs if isinstance(dim, AffineDim)}
    return vector_of([axes[position] for position in sorted(axes)] or [(1, False)], i1)


def parse_transfer_read(reader: Reader, draft: Draft) -> None:
    _read_address(reader, draft)
    reader.expect(",")
    draft.operands["padding"] = [reader.use()]
    base, vector = _read_mask_and_types(reader, draft, base_position=0)
    draft.types.update(padding=[base.element_type], vector=[vector])


def parse_transfer_write(reader: Reader, draft: Draft) -> None:
    draft.operands["valueToStore"] = [reader.use()]
    reader.expect(",")
    _read_address(reader, draft)
    base, vector = _read_mask_and_types(reader, draft, base_position=1)
    draft.types.update(valueToStore=[vector], result=[base] if isinstance(base, TensorType) else [])


def _read_address(reader: Reader, draft: Draft) -> None:
    draft.operands["base"] = [reader.use()]
    draft.operands["indices"] = reader.delimited("[]", reader.use)


def _read_mask_and_types(
    reader: Reader, draft: Draft, base_position: int
) -> tuple[RankedType, VectorType]:
    mask = reader.use() if reader.accept(",") else None
    reader.merge_dictionary(draft)
    start = reader.pos
    reader.expect(":")
    types = reader.types()
    if len(types) != 2:
        raise reader.error("requires two types", start)
    base, vector = types[base_position], types[1 - base_position]
    if not isinstance(base, MemRefType | TensorType):
        raise reader.error("requires memref or ranked tensor type", start)
    if not isinstance(vector, VectorType):
        raise reader.error("requires vector type", start)
    draft.types["base"] = [base]
    permutation = _complete_attributes(reader, draft, base, vector, start)
    if mask:
        if isinstance(base.element_type, VectorType):
            raise reader.error(_NO_MASKS, mask.start())
        if vector.rank != len(permutation.results):
            message = "expected the same rank for the vector and the results of the permutation map"
            raise reader.error(message, start)
        draft.operands["mask"], draft.types["mask"] = [mask], [_mask_type(vector, permutation)]
    return base, vector


def _complete_attributes(
    reader: Reader, draft: Draft, base: RankedType, vector: VectorType, offset: int
) -> AffineMap:
    """Unless the text says otherwise, the last dimensions move, and may run out of bounds."""
    permutation = draft.attributes.get("permutation_map")
    if permutation is None:
        rank = _moved_rank(base, vector)
        if not 0 <= rank <= base.rank:
            message = "expected a custom permutation_map when rank(source) != rank(destination)"
            raise reader.error(message, offset)
        permutation = draft.attributes["permutation_map"] = AffineMap.minor_identity(
            base.rank, rank
        )
    if not isinstance(permutation, AffineMap):
        raise reader.error("expected 'permutation_map' to be an affine map", draft.offset)
    draft.attributes.setdefault("in_bounds", ArrayAttr([FALSE] * len(permutation.results)))
    return permutation


def print_transfer_read(printer: Printer, op: Operation) -> str:
    after = printer.values(op.values("padding") + op.values("mask"))
    return (
        f" {_print_address(printer, op)}, {after}{_print_attributes(printer, op)}"
        f" : {printer.types_of([op.operands[0], op.result])}"
    )


def print_transfer_write(printer: Printer, op: Operation) -> str:
    mask = "".join([f", {printer.value(each)}" for each in op.values("mask")])
    return (
        f" {printer.value(op.operands[0])}, {_print_address(printer, op)}{mask}"
        f"{_print_attributes(printer, op)} : {printer.types_of(op.operands[:2])}"
    )


def _print_address(printer: Printer, op: Operation) -> str:
    return f"{printer.value(op.value('base'))}[{printer.values(op.values('indices'))}]"


def _print_attributes(printer: Printer, op: Operation) -> str:
    implied = [OPERAND_SEGMENTS]
    if _permutation(op).is_minor_identity:
        implied.append("permutation_map")
    if TRUE not in op.attribute("in_bounds", ArrayAttr).items:
        implied.append("in_bounds")
    return printer.dictionary(op, implied)


def _permutation(op: Operation) -> AffineMap:
    return op.attribute("permutation_map", AffineMap)


def _vector(op: Operation) -> VectorType:
    return op.type("vector" if op.name == "vector.transfer_read" else "valueToStore", VectorType)


def transfer_mask(op: Operation) -> VectorType:
    """The type of a mask for this transfer."""
    return _mask_type(_vector(op), _permutation(op))


def base_is_memref_or_tensor(op: Operation) -> None:
    if "masked" in op.attributes:
        raise op.error("masked attribute has been removed. Use in_bounds instead.")
    if not isinstance(op.type("base"), MemRefType | TensorType):
        raise op.error("requires source to be a memref or ranked tensor type")


def rows_hold_whole_elements(op: Operation) -> None:
    element: Type = op.type("base", RankedType).element_type
    row_bits, element_bits = minor_bits(_vector(op)), minor_bits(element)
    if row_bits and element_bits and row_bits % element_bits:
        is_vector = isinstance(element, VectorType)
        unit = "minor 1-D vector of the source" if is_vector else "source element type"
        raise op.error(
            "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
            f"bitwidth of the {unit}"
        )


def map_leads_from_base_to_vector(op: Operation) -> None:
    base, permutation = op.type("base", RankedType), _permutation(op)
    rank = _moved_rank(base, _vector(op))
    if rank < 0:
        raise op.error("requires source vector element and vector result ranks to match.")
    if len(permutation.results) != rank:
        raise op.error(
            "requires a permutation_map with result dims of the same rank as the vector type"
        )
    if permutation.symbol_count:
        raise op.error("requires permutation_map without symbols")
    if permutation.dim_count != base.rank:
        raise op.error(
            "requires a permutation_map with input dims of the same rank as the source type"
        )


def map_permutes_or_broadcasts(op: Operation) -> None:
    dims = [each for each in _permutation(op).results if each is not AffineConstant(0)]
    if not all(isinstance(each, AffineDim) for each in dims):
        raise op.error(
            "requires a projected permutation_map "
            "(at most one dim or the zero constant can appear in each result)"
        )
    if len(set(dims)) != len(dims):
        raise op.error(
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        )


def mask_follows_the_map(op: Operation) -> None:
    for found in op.types("mask"):
        if isinstance(op.type("base", RankedType).element_type, VectorType):
            raise op.error(_NO_MASKS)
        if found is not transfer_mask(op):
            raise op.error(
                f"inferred mask type ('{transfer_mask(op)}') and mask operand type ('{found}') "
                "don't match"
            )


def each_dimension_has_a_bounds_flag(op: Operation) -> None:
    permutation, count = _permutation(op), len(op.attribute("in_bounds", ArrayAttr).items)
    if count != len(permutation.results):
        raise op.error(
            "expects the in_bounds attr of same rank as permutation_map results: "
            f"{permutation} vs inBounds of size: {count}"
        )


def padding_is_an_element(op: Operation) -> None:
    element, padding = op.type("base", RankedType).element_type, op.type("padding")
    if isinstance(element, VectorType):
        if padding is not element:
            raise op.error("requires source element type and padding type to match.")
    elif not isinstance(padding, SCALAR_TYPES) and not may_implement(padding, VECTOR_ELEMENT):
        raise op.error("requires valid padding vector elemental type")
    elif padding is not element:
        raise op.error("requires formal padding and source of the same elemental type")


def nothing_is_broadcast(op: Operation) -> None:
    if AffineConstant(0) in _permutation(op).results:
        raise op.error("should not have broadcast dimensions")


def returns_the_updated_tensor(op: Operation) -> None:
    check_destinations(op, 1, 2)


_ADDRESS = {"base": SHAPED, "indices": variadic(INDEX)}
_ATTRIBUTES = {
    "permutation_map": AFFINE_MAP_ATTR,
    "in_bounds": array_of("1-bit boolean array attribute", BOOL_ATTR),
}
_RULES = [
    base_is_memref_or_tensor,
    check_index_count,
    rows_hold_whole_elements,
    map_leads_from_base_to_vector,
    map_permutes_or_broadcasts,
    mask_follows_the_map,
    each_dimension_has_a_bounds_flag,
]


def _usual_attributes(op: Operation) -> dict[str, object]:
    base, order = op.type("base", RankedType), op.attributes.get("permutation_map")
    if not isinstance(order, AffineMap):
        order = AffineMap.minor_identity(base.rank, _moved_rank(base, _vector(op)))
    return {"permutation_map": order, "in_bounds": [False] * len(order.results)}


dialect.op(
    "transfer_read",
    operands={**_ADDRESS, "padding": ANY_TYPE, "mask": optional(MASK)},
    results={"vector": ANY_VECTOR},
    attributes=_ATTRIBUTES,
    traits=[MASKABLE(transfer_mask), TAKES_PASSTHRU, ACCESSES_ITS_MEMREFS],
    parse=parse_transfer_read,
    print=print_transfer_read,
    synopsis="%base[%indices, ...], %padding [, %mask] [{...}] : TYPE, VECTOR",
    implied_attributes=_usual_attributes,
    checks=[*_RULES, padding_is_an_element],
)

dialect.op(
    "transfer_write",
    operands={"valueToStore": ANY_VECTOR, **_ADDRESS, "mask": optional(MASK)},
    results={"result": optional(RANKED_TENSOR)},
    attributes=_ATTRIBUTES,
    traits=[MASKABLE(transfer_mask), ACCESSES_ITS_MEMREFS],
    parse=parse_transfer_write,
    print=print_transfer_write,
    synopsis="%valueToStore, %base[%indices, ...] [, %mask] [{...}] : VECTOR, TYPE",
    implied_results=tensors_among("base"),
    implied_attributes=_usual_attributes,
    checks=[nothing_is_broadcast, *_RULES, returns_the_updated_tensor],
)
