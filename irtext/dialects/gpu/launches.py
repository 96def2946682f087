"""Running a region, or a kernel of a `gpu.module`, on a grid of threads."""

from __future__ import annotations

from collections.abc import Sequence

from irtext.core.declarations.constraints import ANY_REGION, TypeConstraint, optional, variadic
from irtext.core.declarations.definition import OPERAND_SEGMENTS, Directive
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.attributes import SymbolRefAttr
from irtext.core.values.nodes import Type
from irtext.core.values.types import i32, index
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import FLAT_SYMBOL_REFERENCE, SYMBOL_REFERENCE
from irtext.dialects.common.clauses import read_induction_variables, resolve_early
from irtext.dialects.common.devices import NEEDS_CHIP, NvidiaChips
from irtext.dialects.common.relations import same_type
from irtext.dialects.common.types import ANY_TYPE, INDEX, signless
from irtext.dialects.gpu.attributions import (
    WORKGROUP_COUNT,
    check_attributions,
    print_attributions,
    read_attributions,
    workgroup_count,
)
from irtext.dialects.gpu.base import (
    AsyncTokenType,
    declare_async,
    dialect,
    print_dependencies,
    read_dependencies,
)
from irtext.dialects.gpu.containers import is_in_a_container
from irtext.dialects.gpu.indices import NEEDS_CLUSTERS
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Argument, Reader
from irtext.syntax.reading.scopes import Use

_GRID, _BLOCK, _CLUSTER = (
    [f"{level}Size{axis}" for axis in "XYZ"] for level in ("grid", "block", "cluster")
)
_SHARED_MEMORY = "dynamicSharedMemorySize"
_OUTLINED_AS = ("module", "function")
_LEVELS = {"clusters": (_CLUSTER, 12, 15), "blocks": (_GRID, 0, 6), "threads": (_BLOCK, 3, 9)}
"""For each keyword: its operands, and where the body's arguments have its ids and its sizes."""


def _sizes(size: TypeConstraint) -> dict[str, TypeConstraint]:
    return {
        **dict.fromkeys(_GRID + _BLOCK, size),
        **dict.fromkeys(_CLUSTER, optional(size)),
        _SHARED_MEMORY: optional(signless(32)),
    }


def _has_clusters(op: Operation) -> bool:
    return all(map(op.values, _CLUSTER))


def _needs(op: Operation) -> list[NvidiaChips]:
    return NEEDS_CLUSTERS if _has_clusters(op) else []


def _index_count(op: Operation) -> int:
    """How many of the body's arguments are ids and sizes."""
    return 18 if _has_clusters(op) else 12


def _read_level(reader: Reader, draft: Draft, keyword: str) -> dict[int, Argument]:
    """`blocks(%i, %j, %k) in (%x = %a, %y = %b, %z = %c)`, as arguments by their positions."""
    operands, first_id, first_size = _LEVELS[keyword]
    reader.expect_keyword(keyword)
    start, ids = reader.pos, read_induction_variables(reader)
    if len(ids) not in (2, 3):
        raise reader.error(f"{keyword} expects 3 arguments, but got {len(ids)}", start)
    arguments = dict(enumerate(ids, first_id))
    reader.expect_keyword("in")
    for axis, name in enumerate(operands):
        reader.expect("," if axis else "(")
        arguments[first_size + axis] = reader.argument(index)
        reader.expect("=")
        draft.operands[name] = [reader.use()]
        resolve_early(reader, draft.operands[name], [index])
    reader.expect(")")
    return arguments


def _parse_launch(reader: Reader, draft: Draft) -> None:
    token, dependencies = read_dependencies(reader)
    if dependencies and not token:
        raise reader.error("only a launch marked 'async' has dependencies", dependencies[0].start())
    resolve_early(reader, dependencies, [AsyncTokenType()] * len(dependencies))
    draft.operands["asyncDependencies"] = dependencies
    draft.types["asyncToken"] = [token] if token else []
    indices = _read_level(reader, draft, "clusters") if reader.at("clusters") else {}
    indices |= _read_level(reader, draft, "blocks") | _read_level(reader, draft, "threads")
    if reader.accept_keyword("dynamic_shared_memory_size"):
        draft.operands[_SHARED_MEMORY] = size = [reader.use()]
        resolve_early(reader, size, [i32])
    for name in _OUTLINED_AS:
        if reader.accept_keyword(name):
            reader.expect("(")
            draft.attributes[name] = reader.attribute_of_kind(SymbolRefAttr)
            reader.expect(")")
    # mlir-opt lets one id go without a name.
    unnamed = set(range(max(indices))) - indices.keys()
    if len(unnamed) > 1:
        raise Error("expected three ids for each level of the grid")
    arguments = [indices[position] for position in sorted(indices)]
    draft.regions["body"] = [body := reader.region(arguments + read_attributions(reader, draft))]
    for position in unnamed:
        body.blocks[0].arguments.insert(position, Value(index, body.blocks[0]))
    reader.merge_dictionary(draft)


def _print_launch(printer: Printer, op: Operation) -> str:
    arguments, name = op.body.arguments, printer.value
    token = next(iter(op.result_types), None)
    words = [print_dependencies(printer, token, op.values("asyncDependencies"))]
    for keyword, (operands, first_id, first_size) in _LEVELS.items():
        if op.values(operands[0]):
            ids = printer.values(arguments[first_id : first_id + 3])
            pairs = zip(arguments[first_size:], map(op.value, operands), strict=False)
            sizes = ", ".join(f"{name(size)} = {name(value)}" for size, value in pairs)
            words.append(f"{keyword}({ids}) in ({sizes})")
    words += [f"dynamic_shared_memory_size {name(size)}" for size in op.values(_SHARED_MEMORY)]
    words += [f"{key}({op.attributes[key]})" for key in _OUTLINED_AS if key in op.attributes]
    text = " ".join(filter(None, words)) + print_attributions(printer, op, _index_count(op))
    body = printer.region(op.regions[0], entry_arguments=False)
    spelled = (OPERAND_SEGMENTS, WORKGROUP_COUNT, *_OUTLINED_AS)
    return f" {text} {body}{printer.dictionary(op, spelled)}"


def _fits_custom_launch(op: Operation) -> bool:
    """mlir-opt's custom form has dependencies only after `async`, and makes every id an index."""
    count = _index_count(op)
    if op.values("asyncDependencies") and not op.results:
        return False
    return bool(op.regions[0].blocks) and op.body.argument_types[:count] == [index] * count


def clusters_have_three_sizes(op: Operation) -> None:
    if any(map(op.values, _CLUSTER)) and not _has_clusters(op):
        raise op.error("cluster size must be all present")


def body_takes_indices_and_buffers(op: Operation) -> None:
    if not op.regions[0].blocks:
        return
    if len(op.body.arguments) < _index_count(op) + workgroup_count(op):
        raise op.error("unexpected number of region arguments")
    check_attributions(op, _index_count(op))


def body_exits_by_the_terminator(op: Operation) -> None:
    for block in op.regions[0].blocks:
        last = block.operations[-1]
        if not last.successors and last.name != "gpu.terminator":
            message = "expected 'gpu.terminator' or a terminator with successors"
            raise last.error(message, named=False).with_note(
                "in 'gpu.launch' body region", *op.place
            )


declare_async(
    "launch",
    operands=_sizes(INDEX),
    attributes=dict.fromkeys(_OUTLINED_AS, optional(FLAT_SYMBOL_REFERENCE)),
    regions={"body": ANY_REGION},
    traits=[
        Trait.AFFINE_SCOPE,
        Trait.ALLOCATION_SCOPE,
        Trait.AS_PURE_AS_ITS_BODY,
        NEEDS_CHIP(_needs),
    ],
    parse=_parse_launch,
    print=_print_launch,
    fits_custom_form=_fits_custom_launch,
    synopsis="[async [%token, ...]] [clusters(...) in (...)] blocks(%x, %y, %z) in (%a = "
    "%gridSizeX, ...) threads(%x, %y, %z) in (%a = %blockSizeX, ...) "
    "[dynamic_shared_memory_size %size] [workgroup(...)] [private(...)] {...}",
    implied_arguments=lambda op, _: [index] * (18 if op.values("clusterSizeX") else 12),
    checks=[clusters_have_three_sizes],
    region_checks=[body_takes_indices_and_buffers, body_exits_by_the_terminator],
)

dialect.op(
    "terminator", traits=[Trait.TERMINATOR, Trait.PURE], parents=["gpu.launch"], format="attr-dict"
)


def _read_size_type(reader: Reader, cluster: Use | None) -> tuple[Type | None, ...]:
    type_ = reader.type() if reader.accept(":") else index
    return type_, *[type_ if cluster else None] * 3


def _print_size_type(printer: Printer, type_: Type, *clusters: object) -> str:
    return "" if type_ is index else f": {printer.text(type_)}"


def _read_kernel_operands(reader: Reader) -> tuple[list[Use], list[Type]]:
    def read_operand() -> tuple[Use, Type]:
        use = reader.use()
        reader.expect(":")
        return use, reader.type()

    has_operands = reader.accept_keyword("args")
    pairs = reader.delimited("()", read_operand, "in argument list") if has_operands else []
    return [use for use, _ in pairs], [type_ for _, type_ in pairs]


def _print_kernel_operands(printer: Printer, operands: Sequence[Value], types: object) -> str:
    items = [f"{printer.value(each)} : {printer.text(each.type)}" for each in operands]
    return f"args({', '.join(items)})" if items else ""


dialect.directives.update(
    LaunchDimType=Directive(_read_size_type, _print_size_type),
    LaunchFuncOperands=Directive(_read_kernel_operands, _print_kernel_operands),
)


def cluster_sizes_have_one_type(op: Operation) -> None:
    if _has_clusters(op) and len(set(map(op.type, _CLUSTER))) > 1:
        raise op.error("expects types of the cluster dimensions must be the same")


def _clusters_are_like_the_grid(op: Operation) -> bool:
    """The custom form has all three sizes of a cluster or none, and one type for every size."""
    types = [type_ for name in _CLUSTER for type_ in op.types(name)]
    return types in ([], op.types("gridSizeX") * 3)


declare_async(
    "launch_func",
    operands={
        **_sizes(INDEX | signless(32) | signless(64)),
        "kernelOperands": variadic(ANY_TYPE),
        "asyncObject": optional(ANY_TYPE),
    },
    attributes={"kernel": SYMBOL_REFERENCE},
    types=[same_type(*_GRID, *_BLOCK)],
    traits=[NEEDS_CHIP(_needs)],
    format="""
        (`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel
        (`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?
        `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
        `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
        custom<LaunchDimType>(type($gridSizeX), ref($clusterSizeX),
            type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ))
        (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
        custom<LaunchFuncOperands>($kernelOperands, type($kernelOperands)) attr-dict
    """,
    fits_custom_form=_clusters_are_like_the_grid,
    checks=[cluster_sizes_have_one_type],
    context_checks=[is_in_a_container],
)
