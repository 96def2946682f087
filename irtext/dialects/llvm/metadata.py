"""The attributes that stand for LLVM's metadata: on loops, aliasing, targets and modules."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import (
    ArrayAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
)
from irtext.core.values.locations import FusedLocation
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Error
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.llvm.base import dialect
from irtext.dialects.llvm.records import (
    IDENTITY,
    NUMBER,
    STRUCT_FORMAT,
    SYMBOL,
    TEXT,
    TRUTH,
    Maybe,
    is_one_of,
    named,
    one_of,
    record,
)
from irtext.dialects.llvm.types import UNSIGNED, UNSIGNED_64
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import list_of

_record: Callable[..., None] = partial(record, __name__)
_aliased = partial(_record, aliased=True)
_IN_ORDER = "`<` params `>`"
_FALSE = Maybe(bool, False)

# Loops

_SWITCH, _COUNT = Maybe(TRUTH), Maybe(NUMBER)


def _followups(stages: str) -> dict[str, Maybe]:
    return {f"followup{each}": Maybe(named("loop_annotation")) for each in stages.split()}


_aliased(
    "loop_vectorize",
    disable=_SWITCH,
    predicateEnable=_SWITCH,
    scalableEnable=_SWITCH,
    width=_COUNT,
    **_followups("Vectorized Epilogue All"),
)
_aliased("loop_interleave", count=NUMBER)
_aliased(
    "loop_unroll",
    disable=_SWITCH,
    count=_COUNT,
    runtimeDisable=_SWITCH,
    full=_SWITCH,
    **_followups("Unrolled Remainder All"),
)
_aliased(
    "loop_unroll_and_jam",
    disable=_SWITCH,
    count=_COUNT,
    **_followups("Outer Inner RemainderOuter RemainderInner All"),
)
_aliased("loop_licm", disable=_SWITCH, versioningDisable=_SWITCH)
_aliased("loop_distribute", disable=_SWITCH, **_followups("Coincident Sequential Fallback All"))
_aliased("loop_pipeline", disable=_SWITCH, initiationinterval=_COUNT)
_aliased("loop_peeled", count=_COUNT)
_aliased("loop_unswitch", partialDisable=_SWITCH)
_aliased(
    "loop_annotation",
    disableNonforced=_SWITCH,
    **{each: Maybe(named(f"loop_{each}")) for each in ("vectorize", "interleave", "unroll")},
    unrollAndJam=Maybe(named("loop_unroll_and_jam")),
    **{
        each: Maybe(named(f"loop_{each}"))
        for each in ("licm", "distribute", "pipeline", "peeled", "unswitch")
    },
    mustProgress=_SWITCH,
    isVectorized=_SWITCH,
    startLoc=Maybe(FusedLocation),
    endLoc=Maybe(FusedLocation),
    parallelAccesses=Maybe([named("access_group")], ()),
)

# Memory

_aliased("access_group", id=IDENTITY)
_aliased("alias_scope_domain", id=Attribute, description=Maybe(TEXT))


@declare(dialect, "alias_scope", format=STRUCT_FORMAT, alias="alias_scope")
class AliasScopeAttr(DialectAttribute):
    id: Attribute = parameter(Attribute)
    domain: Attribute = parameter(named("alias_scope_domain"))
    description: StringAttr | None = parameter(TEXT, default=None)

    def validate(self) -> None:
        if not isinstance(self.id, StringAttr | DistinctAttr):
            raise Error("id of an alias scope must be a StringAttr or a DistinctAttr")


_aliased("tbaa_root", syntax="(`<` struct(params)^ `>`)?", id=Maybe(TEXT))
_record(
    "tbaa_member",
    syntax=_IN_ORDER,
    typeDesc=one_of("a TBAA root or type", "tbaa_root", "tbaa_type_desc"),
    offset=int,
)
_aliased("tbaa_type_desc", id=str, members=list_of(named("tbaa_member"), "{}"))
_aliased(
    "tbaa_tag",
    base_type=named("tbaa_type_desc"),
    access_type=named("tbaa_type_desc"),
    offset=int,
    constant=_FALSE,
)
_aliased("mmra_tag", syntax="`<` $prefix `` `:` `` $suffix `>`", prefix=str, suffix=str)

_ACCESS = Enumeration("llvm", "access", ["none", "read", "write", "readwrite"])
_record(
    "memory_effects",
    **dict.fromkeys(
        ["other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"], _ACCESS
    ),
)
_record("dereferenceable", bytes=UNSIGNED_64, mayBeNull=_FALSE)
_record("address_space", syntax=_IN_ORDER, addressSpace=UNSIGNED)
_record("mlir.workgroup_attribution", syntax=_IN_ORDER, num_elements=NUMBER, element_type=TypeAttr)

# Functions and targets

_record("blocktag", id=UNSIGNED)
_record("blockaddress", function=SYMBOL, tag=named("blocktag"))
_record("dso_local_equivalent", syntax="$sym", sym=SYMBOL)
_record("vec_type_hint", hint=TypeAttr, is_signed=_FALSE)
_record(
    "framePointerKind",
    syntax=_IN_ORDER,
    kind=Enumeration(
        "llvm", "framePointerKind", ["none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"]
    ),
)


@declare(dialect, "target_features", format="`<` $features `>`")
class TargetFeaturesAttr(DialectAttribute):
    features: tuple[StringAttr, ...] = parameter(list_of(TEXT, "[]"))

    def validate(self) -> None:
        for feature in self.features:
            if not feature.value:
                raise Error("target features can not be null or empty")
            if feature.value[0] not in "+-":
                raise Error("target features must start with '+' or '-'")
            if "," in feature.value:
                raise Error("target features can not contain ','")


_record("target", triple=TEXT, chip=TEXT, features=Maybe(TargetFeaturesAttr))

# Modules

_record("dependent_libraries", syntax=_IN_ORDER, libs=Maybe([TEXT], ()))
_record("cgprofile_entry", from_=Maybe(SYMBOL), to=Maybe(SYMBOL), count=UNSIGNED_64)
_record("profile_summary_detailed", cut_off=UNSIGNED, min_count=UNSIGNED_64, num_counts=UNSIGNED)
_record(
    "profile_summary",
    format_=Enumeration("llvm", "profile", ["SampleProfile", "InstrProf", "CSInstrProf"]),
    **{f"{each}_count": UNSIGNED_64 for each in ("total", "max", "max_internal", "max_function")},
    num_counts=UNSIGNED_64,
    num_functions=UNSIGNED_64,
    is_partial_profile=Maybe(UNSIGNED_64),
    partial_profile_ratio=Maybe(FloatAttr),
    detailed_summary=[named("profile_summary_detailed")],
)

_BEHAVIOUR = Enumeration(
    "llvm",
    "behavior",
    ["error", "warning", "require", "override", "append", "append_unique", "max", "min"],
)


@declare(dialect, "mlir.module_flag", format=_IN_ORDER)
class ModuleFlagAttr(DialectAttribute):
    behavior: str = parameter(_BEHAVIOUR)
    key: StringAttr = parameter(TEXT)
    value: Attribute = parameter(Attribute)

    def validate(self) -> None:
        key, value = self.key.value, self.value
        if key == "CG Profile":
            if not isinstance(value, ArrayAttr) or not all(
                is_one_of(each, "cgprofile_entry") for each in value
            ):
                raise Error("'CG Profile' key expects an array of '#llvm.cgprofile_entry'")
        elif key == "ProfileSummary":
            if not is_one_of(value, "profile_summary"):
                raise Error("'ProfileSummary' key expects a '#llvm.profile_summary' attribute")
        elif not isinstance(value, IntegerAttr | StringAttr):
            raise Error(
                "only integer and string values are currently supported for unknown key "
                f"'{self.key}'"
            )
