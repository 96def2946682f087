"""Loads, stores and prefetches whose subscripts are affine expressions."""

from __future__ import annotations

from irtext.core.declarations.constraints import variadic
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.affine import AffineMap
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.memref import MemRefType
from irtext.core.values.types import RankedType, VectorType, element_type_of
from irtext.dialects.affine.base import dialect, print_access, read_subscripts
from irtext.dialects.affine.identifiers import check_indices, check_inputs
from irtext.dialects.common.attributes import AFFINE_MAP_ATTR
from irtext.dialects.common.formulas import element_of_first_operand
from irtext.dialects.common.hints import PREFETCH_HINTS, print_prefetch_hints, read_prefetch_hints
from irtext.dialects.common.types import ANY_TYPE, INDEX, MEMREF, VECTOR
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader

_ADDRESS = {"memref": MEMREF, "indices": variadic(INDEX)}


def _read_address(reader: Reader, draft: Draft) -> None:
    draft.operands["memref"] = [reader.use()]
    draft.attributes["map"], draft.operands["indices"] = read_subscripts(reader)


def _read_memref_type(reader: Reader, draft: Draft) -> MemRefType:
    reader.merge_dictionary(draft)
    reader.expect(":")
    memref = reader.type_of_kind(MemRefType)
    draft.types["memref"] = [memref]
    return memref


def _print_address(printer: Printer, op: Operation) -> str:
    map_ = op.attribute("map", AffineMap)
    return print_access(printer, op.value("memref"), map_, op.values("indices"))


def _moves_a_vector(name: str) -> bool:
    return name.startswith("affine.vector_")


def parse_load_or_store(reader: Reader, draft: Draft) -> None:
    is_store = "value" in draft.definition.operands
    if is_store:
        draft.operands["value"] = [reader.use()]
        reader.expect(",")
    _read_address(reader, draft)
    moved = _read_memref_type(reader, draft).element_type
    if _moves_a_vector(draft.definition.name):
        reader.expect(",")
        moved = reader.type_of_kind(VectorType)
    draft.types["value" if is_store else "result"] = [moved]


def print_load_or_store(printer: Printer, op: Operation) -> str:
    moved = (op.results or op.operands)[0]
    stored = "" if op.results else f" {printer.value(moved)},"
    typed = [op.value("memref"), moved] if _moves_a_vector(op.name) else op.values("memref")
    return (
        f"{stored} {_print_address(printer, op)}{printer.dictionary(op, ('map',))}"
        f" : {printer.types_of(typed)}"
    )


def moves_the_memref_elements(op: Operation) -> None:
    moved, element = (op.results or op.operands)[0].type, element_type_of(op.type("memref"))
    if _moves_a_vector(op.name):
        if element_type_of(moved) is not element:
            raise op.error("requires memref and vector types of the same elemental type")
    elif moved is not element:
        raise op.error(
            "result type must match element type of memref"
            if op.results
            else "value to store must have the same type as memref element type"
        )


def map_addresses_the_memref(op: Operation) -> None:
    map_ = op.attribute("map", AffineMap)
    if len(map_.results) != op.type("memref", MemRefType).rank:
        raise op.error("affine map num results must equal memref rank")
    if map_.input_count != len(op.values("indices")):
        raise op.error("expects as many subscripts as affine map inputs")


def subscripts_are_affine(op: Operation) -> None:
    check_inputs(op, op.values("indices"), op.attribute("map", AffineMap).dim_count)


for prefix, payload, types in (("", ANY_TYPE, "MEMREF"), ("vector_", VECTOR, "MEMREF, VECTOR")):
    for verb, operands, results in (
        ("load", _ADDRESS, {"result": payload}),
        ("store", {"value": payload, **_ADDRESS}, {}),
    ):
        dialect.op(
            prefix + verb,
            operands=operands,
            results=results,
            attributes={"map": AFFINE_MAP_ATTR},
            traits=[Trait.MERGES_OPERANDS],
            parse=parse_load_or_store,
            print=print_load_or_store,
            synopsis="%value, " * (verb == "store") + f"%memref[EXPRESSIONS] : {types}",
            implied_results=element_of_first_operand if prefix + verb == "load" else None,
            implied_attributes=lambda op: {
                "map": AffineMap.identity(op.type("memref", RankedType).rank)
            },
            checks=[moves_the_memref_elements, map_addresses_the_memref],
            context_checks=[subscripts_are_affine],
        )

_PREFETCH_ATTRIBUTES = {**PREFETCH_HINTS, "map": AFFINE_MAP_ATTR}


def parse_prefetch(reader: Reader, draft: Draft) -> None:
    _read_address(reader, draft)
    reader.expect(",")
    draft.attributes.update(zip(PREFETCH_HINTS, read_prefetch_hints(reader), strict=True))
    _read_memref_type(reader, draft)


def print_prefetch(printer: Printer, op: Operation) -> str:
    hints = print_prefetch_hints(printer, *(op.attribute(n, IntegerAttr) for n in PREFETCH_HINTS))
    return (
        f" {_print_address(printer, op)}, {hints}"
        f"{printer.dictionary(op, _PREFETCH_ATTRIBUTES)} : {printer.text(op.type('memref'))}"
    )


dialect.op(
    "prefetch",
    operands=_ADDRESS,
    attributes=_PREFETCH_ATTRIBUTES,
    traits=[Trait.MERGES_OPERANDS],
    parse=parse_prefetch,
    print=print_prefetch,
    synopsis="%memref[EXPRESSIONS], read|write, locality<N>, data|instr : MEMREF",
    checks=[map_addresses_the_memref],
    context_checks=[lambda op: check_indices(op, op.values("indices"))],
)
