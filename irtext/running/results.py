"""Makes arrays of the buffers that the entry function returns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from irtext.core.values.nodes import Type
from irtext.core.values.types import (
    IntegerType,
    RankedType,
    Signedness,
    TensorType,
    element_type_of,
)
from irtext.diagnostics import Error
from irtext.running.arguments import Argument, dtype_of
from irtext.sparse import layout
from irtext.sparse.arrays import pack
from irtext.sparse.arrays.unpacking import stored_elements, to_scipy
from irtext.sparse.elements import Array
from irtext.sparse.encoding import encoding_of
from irtext.sparse.names import common_name

_SCIPY_FORMATS = {"CSR": "csr", "CSC": "csc"}


def as_results(
    types: Sequence[Type], outputs: Sequence[Array], arguments: Sequence[Argument]
) -> list[Any]:
    remaining, results = iter(outputs), []
    for type in types:
        element = _with_its_sign(element_type_of(type), arguments)
        if isinstance(type, TensorType) and encoding_of(type):
            wants_scipy = type.rank == 2 and any(each.is_scipys for each in arguments)
            results.append(_sparse(type, element, remaining, wants_scipy))
        else:
            array = next(remaining).view(dtype_of(element))
            results.append(array if isinstance(type, RankedType) else array[()])
    return results


def _with_its_sign(element: Type, arguments: Sequence[Argument]) -> Type:
    """`i8` has no sign. It is taken as `ui8` if all the arrays given for `i8` were `uint8`."""
    if isinstance(element, IntegerType) and element.is_signless:
        unsigned = f"uint{element.width}"
        alike = [each for each in arguments if element_type_of(each.type) is element]
        if {each.given_dtype.name for each in alike if each.shape} == {unsigned}:
            return IntegerType(element.width, Signedness.UNSIGNED)
    return element


def _sparse(type: TensorType, element: Type, outputs: Iterator[Array], wants_scipy: bool) -> Any:
    """Packing anew checks the buffers, and drops the room that MLIR left in them."""
    encoding = layout.sparse_encoding(type)
    type = TensorType(next(outputs).tolist(), element, encoding)
    *levels, values = islice(outputs, len(layout.fields_of(encoding)))
    unsigned = [each.view(f"u{each.itemsize}") for each in levels]
    try:
        elements = stored_elements(type, (*unsigned, values.view(dtype_of(element))))
    except Error as error:
        reason = error.diagnostics[0].message
        raise Error(f"MLIR returned buffers that are no '{type}': {reason}") from None
    if wants_scipy:
        return to_scipy(elements).asformat(_SCIPY_FORMATS.get(common_name(encoding)[0], "coo"))
    return pack(elements, type)
