"""Of the `rocdl` dialect: its target, and the ops that `gpu` is lowered to."""

from __future__ import annotations

from typing import Any

from irtext.core.declarations.constraints import optional
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import Listed, Trait
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr
from irtext.core.values.nodes import Attribute
from irtext.core.values.types import i16, i32
from irtext.dialects.common.attributes import BOOL_ATTR, integer_of
from irtext.dialects.common.devices import GPU_TARGET, NEEDS_CHIP, TARGET_FORMAT, Vendor
from irtext.dialects.common.formulas import always
from irtext.dialects.common.functions import SLOT_ATTRIBUTES
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import such_that
from irtext.dialects.llvm.attributes import ConstantRangeAttr
from irtext.dialects.llvm.constraints import FLOATS, I32, LLVM_TYPE
from irtext.dialects.llvm.types import StructType
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import integer

dialect = FormatDialect("rocdl", partial=True)
dialect.may_lack_values = False


@declare(dialect, "target", format=TARGET_FORMAT, interfaces=[GPU_TARGET("rocm")])
class TargetAttr(DialectAttribute):
    """mlir-opt reads any values here."""

    level: int = parameter(integer(32), default=2, name="O")
    triple: str = parameter(str, default="amdgcn-amd-amdhsa")
    chip: str = parameter(str, default="gfx900")
    features: str = parameter(str, default="")
    abi: str = parameter(str, default="600")
    flags: DictionaryAttr | None = parameter(DictionaryAttr, default=None)
    link: ArrayAttr | None = parameter(ArrayAttr, default=None)


def only_a_function_is_a_kernel(op: Operation, name: str, value: Attribute) -> None:
    if name == "rocdl.kernel" and op.name != "llvm.func":
        raise op.error(f"'{name}' attribute attached to unexpected op", named=False)


dialect.check_op_attribute = only_a_function_is_a_kernel


def _declare(name: str, *traits: Listed, **parts: Any) -> None:
    dialect.op(name, traits=[NEEDS_CHIP(lambda op: [Vendor("rocm")]), *traits], **parts)


_GRID = ("workitem.id", "workgroup.id", "workgroup.dim", "grid.dim")
for _name in ("wavefrontsize", *(f"{each}.{axis}" for each in _GRID for axis in "xyz")):
    _declare(
        _name,
        Trait.PURE,
        results={"res": LLVM_TYPE},
        attributes={"range": optional(ConstantRangeAttr.constraint)},
        format="(`range` $range^)? attr-dict `:` type($res)",
        implied_results=always(i32),
    )

for _name in ("barrier", "s.barrier"):
    _declare(_name, format="attr-dict")

for _name, _attribute, _type, _format in (
    ("s.barrier.signal", "id", i32, "`id` `=` $id attr-dict"),
    ("s.barrier.wait", "id", i16, "`id` `=` $id attr-dict"),
    ("s.waitcnt", "bitfield", i32, "attr-dict $bitfield"),
    ("s.wait.dscnt", "count", i16, "$count attr-dict"),
):
    _declare(_name, attributes={_attribute: integer_of(_type)}, format=_format)


def _binary_format(first: str, second: str) -> str:
    types = f"`(` type(${first}) `,` type(${second}) `)` `->` type($res)"
    return f"${first} `,` ${second} attr-dict `:` {types}"


for _name in ("mbcnt.lo", "mbcnt.hi"):
    _declare(
        _name,
        Trait.PURE,
        operands={"in0": I32, "in1": I32},
        results={"res": I32},
        attributes=SLOT_ATTRIBUTES,
        format=_binary_format("in0", "in1"),
    )

for _name, _operands in (("ds_bpermute", ("index", "src")), ("ds_swizzle", ("src", "offset"))):
    _declare(
        _name,
        operands=dict.fromkeys(_operands, I32),
        results={"res": I32},
        format=_binary_format(*_operands),
    )

_declare(
    "readlane",
    operands={"src0": LLVM_TYPE, "src1": I32},
    results={"res": LLVM_TYPE},
    types=[same_type("res", "src0")],
    format=_binary_format("src0", "src1"),
)

_declare(
    "readfirstlane",
    operands={"src": LLVM_TYPE},
    results={"res": LLVM_TYPE},
    types=[same_type("res", "src")],
    format="$src attr-dict `:` type($res)",
)

_declare(
    "update.dpp",
    operands={"old": LLVM_TYPE, "src": LLVM_TYPE},
    results={"res": LLVM_TYPE},
    attributes={
        **dict.fromkeys(["dppCtrl", "rowMask", "bankMask"], integer_of(i32)),
        "boundCtrl": BOOL_ATTR,
    },
    types=[same_type("res", "src", "old")],
    format="attr-dict $old `,` $src `with` $dppCtrl `,` $rowMask `,` $bankMask `,` $boundCtrl "
    "`:` type($src)",
)

_declare(
    "fmed3",
    Trait.PURE,
    operands=dict.fromkeys(["src0", "src1", "src2"], FLOATS),
    results={"res": FLOATS},
    types=[same_type("res", "src0", "src1", "src2")],
    format="$src0 `,` $src1 `,` $src2 attr-dict `:` type($res)",
)

_INACTIVE_LANES = {"fi": BOOL_ATTR, "boundControl": BOOL_ATTR}

_declare(
    "permlanex16",
    operands=dict.fromkeys(["old", "src0", "src1", "src2"], LLVM_TYPE),
    results={"res": LLVM_TYPE},
    attributes=_INACTIVE_LANES,
    types=[same_type("res", "old", "src0"), same_type("src1", "src2")],
    format="attr-dict $old `,` $src0 `,` $src1 `,` $src2 `,` $fi `,` $boundControl "
    "`:` type($src0) `,` type($src1)",
)

_PAIR = such_that(
    "LLVM dialect-compatible struct of two 32-bit signless integers",
    StructType,
    lambda found: tuple(found.elements) == (i32, i32),
)
for _name in ("permlane16.swap", "permlane32.swap"):
    _declare(
        _name,
        operands={"old": I32, "src": I32},
        results={"res": _PAIR},
        implied_results=always(StructType((i32, i32))),
        attributes=_INACTIVE_LANES,
        format="attr-dict $old `,` $src `,` $fi `,` $boundControl "
        "`:` `(` type($old) `,` type($src) `)` `->` type($res)",
    )
