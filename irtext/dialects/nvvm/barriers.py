"""Barriers in shared memory, and the fence that makes a tensor map visible."""

from __future__ import annotations

from irtext.core.declarations.constraints import optional
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import TRUE
from irtext.dialects.common.devices import on_nvidia
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.types import I1, signless
from irtext.dialects.llvm.constraints import I32
from irtext.dialects.nvvm.base import (
    CLUSTER,
    GENERIC,
    IF_PREDICATE,
    OFF,
    PREDICATE,
    SCOPE,
    SHARED,
    case_of,
    dialect,
    pointer_to,
    space_of,
    usually,
)

PROXY = Enumeration(
    dialect,
    "proxy_kind",
    ["alias", "async", "async.global", "async.shared", "tensormap", "generic"],
)

_I64 = signless(64)
_OWN, _ANY = pointer_to(GENERIC, SHARED), pointer_to(GENERIC, SHARED, CLUSTER)
_ORDERING = {"scope": usually(SCOPE, "cta"), "relaxed": OFF}


def scope_is_at_most_the_cluster(op: Operation) -> None:
    if case_of(op, "scope") not in ("cta", "cluster"):
        raise op.error("mbarrier scope must be either CTA or Cluster", named=False)


def remote_barrier_gives_no_state(op: Operation) -> None:
    if op.results and space_of(op, "addr") == CLUSTER:
        raise op.error("mbarrier in shared_cluster space cannot return any value", named=False)


def predicated_arrival_is_plain(op: Operation) -> None:
    faults = (
        (case_of(op, "scope") != "cta", "mbarrier scope must be CTA"),
        (space_of(op, "addr") == CLUSTER, "mbarrier in shared_cluster space is not supported"),
        (op.results, "return-value is not supported"),
        (op.attributes.get("relaxed") is TRUE, "mbarrier with relaxed semantics is not supported"),
    )
    for holds, fault in faults if op.values("predicate") else ():
        if holds:
            raise op.error(f"{fault} when using predicate", named=False)


dialect.op(
    "mbarrier.init",
    operands={"addr": _OWN, "count": I32, **PREDICATE},
    traits=[on_nvidia(80)],
    format=f"$addr `,` $count {IF_PREDICATE} attr-dict `:` type(operands)",
)

dialect.op(
    "mbarrier.arrive",
    operands={"addr": _ANY, "count": optional(I32)},
    results={"res": optional(_I64)},
    attributes=_ORDERING,
    traits=[on_nvidia(80)],
    format="$addr (`,` $count^)? attr-dict `:` type($addr) (`->` type($res)^)?",
    checks=[scope_is_at_most_the_cluster, remote_barrier_gives_no_state],
)

dialect.op(
    "mbarrier.arrive.nocomplete",
    operands={"addr": _OWN, "count": I32},
    results={"res": _I64},
    traits=[on_nvidia(80)],
    format="$addr `,` $count attr-dict `:` type(operands) `->` type($res)",
)

dialect.op(
    "mbarrier.arrive.expect_tx",
    operands={"addr": _ANY, "txcount": I32, **PREDICATE},
    results={"res": optional(_I64)},
    attributes=_ORDERING,
    traits=[on_nvidia(90)],
    format=f"$addr `,` $txcount {IF_PREDICATE} attr-dict `:` type(operands) (`->` type($res)^)?",
    checks=[
        predicated_arrival_is_plain,
        scope_is_at_most_the_cluster,
        remote_barrier_gives_no_state,
    ],
)

dialect.op(
    "mbarrier.test.wait",
    operands={"addr": _OWN, "stateOrPhase": _I64 | I32},
    results={"res": I1},
    attributes=_ORDERING,
    traits=[on_nvidia(80)],
    format="$addr `,` $stateOrPhase attr-dict `:` type(operands) `->` type($res)",
    checks=[scope_is_at_most_the_cluster],
)

dialect.op(
    "mbarrier.try_wait.parity",
    operands={"addr": _OWN, "phase": I32, "ticks": I32},
    traits=[on_nvidia(90)],
    format="$addr `,` $phase `,` $ticks attr-dict `:` type(operands)",
)


def goes_from_generic_to_tensormap(op: Operation) -> None:
    for end, proxy in (("from", "generic"), ("to", "tensormap")):
        if case_of(op, f"{end}Proxy") != proxy:
            raise op.error(
                f"uni-directional proxies only support {proxy} for {end}_proxy attribute"
            )


dialect.op(
    "fence.proxy.acquire",
    operands={"addr": pointer_to(GENERIC), "size": I32},
    attributes={
        "scope": SCOPE.constraint,
        "fromProxy": usually(PROXY, "generic"),
        "toProxy": usually(PROXY, "tensormap"),
    },
    traits=[on_nvidia(90)],
    format="$scope $addr `,` $size (`from_proxy` `=` $fromProxy^)? (`to_proxy` `=` $toProxy^)? "
    "attr-dict",
    checks=[goes_from_generic_to_tensormap],
)
