"""Ops on storage specifiers, which hold the sizes that go with a tensor's buffers."""

from irtext.core.declarations.constraints import optional
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation
from irtext.dialects.common.constants import unsigned
from irtext.dialects.common.enums import EnumAttr
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import INDEX
from irtext.dialects.sparse_tensor.attributes import LEVEL, SPECIFIER_KIND
from irtext.dialects.sparse_tensor.base import check_level, dialect
from irtext.dialects.sparse_tensor.types import SPECIFIER, StorageSpecifierType


def field_exists(op: Operation) -> None:
    kind = op.attribute("specifierKind", EnumAttr).value
    encoding = op.type("specifier", StorageSpecifierType).encoding
    if kind == "val_mem_sz":
        if "level" in op.attributes:
            raise op.error("redundant level argument for querying value memory size", named=False)
        return
    if kind in ("dim_offset", "dim_stride") and not encoding.dim_slices:
        raise op.error("requested slice data on non-slice tensor", named=False)
    if "level" not in op.attributes:
        raise op.error("missing level argument", hint=f"write '{kind} at 0'", named=False)
    level = unsigned(op, "level")
    check_level(op, level, encoding, "requested level is out of bounds")
    if kind == "pos_mem_sz" and encoding.lvl_types[level].is_singleton:
        raise op.error("requested position memory size on a singleton level", named=False)


_FIELD = {"specifierKind": SPECIFIER_KIND, "level": optional(LEVEL)}
_FIELD_FORMAT = "$specifier $specifierKind (`at` $level^)?"

dialect.op(
    "storage_specifier.init",
    operands={"source": optional(SPECIFIER)},
    results={"result": SPECIFIER},
    traits=[Trait.PURE],
    format="attr-dict (`with` $source^)? `:` (`from` type($source)^ `to`)? type($result)",
)
dialect.op(
    "storage_specifier.get",
    operands={"specifier": SPECIFIER},
    attributes=_FIELD,
    results={"result": INDEX},
    traits=[Trait.PURE],
    format=f"{_FIELD_FORMAT} attr-dict `:` type($specifier)",
    checks=[field_exists],
)
dialect.op(
    "storage_specifier.set",
    operands={"specifier": SPECIFIER, "value": INDEX},
    attributes=_FIELD,
    results={"result": SPECIFIER},
    types=[same_type("result", "specifier")],
    traits=[Trait.PURE],
    format=f"{_FIELD_FORMAT} `with` $value attr-dict `:` type($result)",
    checks=[field_exists],
)
