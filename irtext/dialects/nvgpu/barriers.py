"""Barriers in shared memory, at which threads and asynchronous copies arrive."""

from __future__ import annotations

from irtext.core.declarations.dialect_values import DialectType
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.devices import on_nvidia
from irtext.dialects.common.types import I1, INDEX, signless
from irtext.dialects.nvgpu.base import IF_PREDICATE, PREDICATE, dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import integer


@declare(
    dialect, "mbarrier.group", format="`<` struct(params) `>`", description="mbarrier barrier type"
)
class BarrierGroupType(DialectType):
    memory_space: Attribute = parameter(Attribute, name="memorySpace")
    num_barriers: int = parameter(integer(32, signed=False), default=1)


@declare(dialect, "mbarrier.token")
class BarrierTokenType(DialectType):
    """The state of a barrier when a thread arrived."""


BARRIERS, _TOKEN = BarrierGroupType.constraint, BarrierTokenType.constraint
_ONE = "$barriers `[` $mbarId `]`"
_TYPE = "attr-dict `:` type($barriers)"

dialect.op(
    "mbarrier.create",
    results={"barriers": BARRIERS},
    traits=[on_nvidia(80)],
    format="attr-dict `->` type($barriers)",
)

dialect.op(
    "mbarrier.get",
    operands={"barriers": BARRIERS, "mbarId": INDEX},
    results={"mbarrierPointer": signless(32) | signless(64)},
    traits=[on_nvidia(80)],
    format=f"{_ONE} {_TYPE} `->` type($mbarrierPointer)",
)

for _name, _count, _version in (("init", "count", 80), ("arrive.expect_tx", "txcount", 90)):
    dialect.op(
        f"mbarrier.{_name}",
        operands={"barriers": BARRIERS, _count: INDEX, "mbarId": INDEX, **PREDICATE},
        traits=[on_nvidia(_version)],
        format=f"{_ONE} `,` ${_count} {IF_PREDICATE} {_TYPE}",
    )

dialect.op(
    "mbarrier.arrive",
    operands={"barriers": BARRIERS, "mbarId": INDEX},
    results={"token": _TOKEN},
    traits=[on_nvidia(80)],
    format=f"{_ONE} {_TYPE} `->` type($token)",
)

dialect.op(
    "mbarrier.arrive.nocomplete",
    operands={"barriers": BARRIERS, "mbarId": INDEX, "count": INDEX},
    results={"token": _TOKEN},
    traits=[on_nvidia(80)],
    format=f"{_ONE} `,` $count {_TYPE} `->` type($token)",
)

dialect.op(
    "mbarrier.test.wait",
    operands={"barriers": BARRIERS, "token": _TOKEN, "mbarId": INDEX},
    results={"waitComplete": I1},
    traits=[on_nvidia(80)],
    format=f"{_ONE} `,` $token {_TYPE} `,` type($token)",
)

dialect.op(
    "mbarrier.try_wait.parity",
    operands={"barriers": BARRIERS, "phaseParity": I1, "ticks": INDEX, "mbarId": INDEX},
    traits=[on_nvidia(90)],
    format=f"{_ONE} `,` $phaseParity `,` $ticks {_TYPE}",
)
