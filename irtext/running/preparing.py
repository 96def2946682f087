"""Edits a copy of the user's module into one that MLIR compiles, and that computes the same."""

from __future__ import annotations

from functools import partial
from string import ascii_lowercase

import numpy as np
from attrs import evolve

from irtext.building.builder import Builder
from irtext.core.tree.operations import Operation, Value
from irtext.core.tree.symbols import symbol_name, symbols_in
from irtext.core.values.affine import AffineDim
from irtext.core.values.attributes import (
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
    TypeAttr,
)
from irtext.core.values.elements import DenseElementsAttr
from irtext.core.values.nodes import Node, bottom_up
from irtext.core.values.types import (
    FunctionType,
    IntegerType,
    Shape,
    TensorType,
    element_type_of,
    i1,
)
from irtext.diagnostics import Error
from irtext.dialects.common.functions import signature_of
from irtext.dialects.linalg.loops import indexed_shape
from irtext.dialects.linalg.structured import STRUCTURED, input_count, loop_nest, outputs_of
from irtext.rewriting.rewriter import Rewriter
from irtext.rewriting.substitution import substitute
from irtext.running.refusals import STARTS_EMPTY, builds_its_result, is_passable
from irtext.sparse.arrays import pack
from irtext.sparse.constants import constant_array, elements_in
from irtext.sparse.elements import Array
from irtext.sparse.encoding import encoding_of

_LARGE_CONSTANT = 1024
_FUSABLE = (
    *(f"arith.{name}{kind}" for name in ("add", "sub", "mul") for kind in "fi"),
    *("arith.negf", "arith.extf", "arith.truncf", "complex.add", "complex.mul", "linalg.yield"),
)


def copy_of_what_it_needs(module: Operation, name: str) -> tuple[Operation, Operation]:
    """A new module and its first op, the function. Other functions may not even compile."""
    symbols = dict(symbols_in(module))
    functions = [
        key for key, op in symbols.items() if op.name == "func.func" and op.regions[0].blocks
    ]
    if name not in functions:
        hint = f"it has {', '.join(f'@{each}' for each in functions[:20])}" if functions else None
        if module.name == "func.func":
            hint = "pass the module that the function is in"
        raise Error(f"the module has no func.func @{name} with a body", hint=hint)
    needed, seen = [name], set[Node]()
    for each in needed:
        attributes = (value for op in symbols[each].walk() for value in op.attributes.values())
        for part in (part for value in attributes for part in bottom_up(value, seen)):
            if isinstance(part, SymbolRefAttr) and part.root in symbols and part.root not in needed:
                needed.append(part.root)
    b = Builder(context=module.context)
    function, *_ = [b.insert(symbols[each].clone()) for each in needed]
    return b.module, function


def drop_signs(module: Operation) -> None:
    """The sparsifier takes only signless integers, which hold the same bits."""

    def signless(value: Node) -> Node | None:
        return IntegerType(value.width) if isinstance(value, IntegerType) else None

    substitute(module, signless, signless="unsigned")
    for op in list(module.walk()):
        is_cast = op.name in ("builtin.unrealized_conversion_cast", "tensor.bitcast")
        if is_cast and op.operand_types == op.result_types:
            Rewriter(module).replace(op, list(op.operands))


def spell_out_elementwise_ops(module: Operation) -> None:
    """The sparsifier's pipeline lowers `arith` and `math` only on scalars and vectors."""
    for op in [each for each in module.walk() if each.dialect in ("arith", "math")]:
        if not op.operands or len(op.results) != 1:
            continue
        if isinstance(type := op.result.type, TensorType):
            b, axes = Builder(before=op, location=op.location), ascii_lowercase[: type.rank]
            dynamic = [dim for dim, size in enumerate(type.shape) if size is None]
            sizes = [b.op("tensor.dim", op.operands[-1], dim).result for dim in dynamic]
            out = b.op("tensor.empty", sizes, result=type).result
            inputs = ",".join(axes if indexed_shape(each) else "" for each in op.operand_types)
            body = partial(_on_elements, b, op)
            op.result.replace_uses_with(
                b.einsum(f"{inputs}->{axes}", *op.operands, out=out, body=body)
            )
            op.erase()


def _on_elements(b: Builder, op: Operation, *elements: Value) -> Value:
    """The last of the `elements` is the output's."""
    step = op.clone()
    step.operands, step.result.type = list(elements[:-1]), elements[-1].type
    return b.insert(step).result


def rename_functions(module: Operation) -> None:
    """A call of `@select` or `@exp` would otherwise reach the C library's function."""
    for op in module.body.operations:
        if op.name == "func.func" and op.regions[0].blocks:
            Rewriter(module).rename(op, f"kernel.{symbol_name(op)}")


def fix_implied_sizes(function: Operation) -> None:
    """A sparse argument's dynamic size becomes static where a loop over it has a static bound.

    MLIR would infer that too, and then refuse the cast that it has made.
    """
    body = function.body
    for argument in body.arguments:
        stated = argument.type
        if not isinstance(stated, TensorType) or not encoding_of(stated):
            continue
        loops = [op for op in argument.users() if takes_as_input(op, argument)]
        if (shape := _implied_shape(argument, loops)) == stated.shape:
            continue
        argument.type = evolve(stated, shape=shape)
        if others := [op for op in argument.users() if op not in loops]:
            cast = Builder(before=body.operations[0]).op("tensor.cast", argument, dest=stated)
            for op in others:
                op.operands = [cast.result if each is argument else each for each in op.operands]
    _update_signature(function)


def takes_as_input(op: Operation, value: Value) -> bool:
    return STRUCTURED.behaviour_of(op) is not None and value not in outputs_of(op)


def _implied_shape(argument: Value, loops: list[Operation]) -> Shape:
    shape = indexed_shape(argument.type)
    for op in loops:
        maps = loop_nest(op).maps
        bounds: dict[object, int] = {
            expr: size
            for operand, map_ in zip(op.operands, maps, strict=True)
            for expr, size in zip(map_.results, indexed_shape(operand.type), strict=True)
            if size is not None and isinstance(expr, AffineDim)
        }
        own = zip(maps[op.operands.index(argument)].results, shape, strict=True)
        shape = tuple(bounds.get(expr) if size is None else size for expr, size in own)
    return shape


def keep_dense_steps_apart(module: Operation) -> None:
    """MLIR would fuse a step such as ReLU with sparse loops, and then fail. A copy stops that."""
    nests = [op for op in module.walk() if STRUCTURED.behaviour_of(op)]
    dense = {op for op in nests if not any(map(encoding_of, op.operand_types))}
    apart = {op for op in dense if any(s.name not in _FUSABLE for s in op.body.operations)}
    for op in nests if len(dense) < len(nests) else ():
        for at, operand in enumerate(op.operands[: input_count(op)]):
            maker = operand.defining_op
            if maker and _is_elementwise(maker) and (maker in apart) != (op in apart):
                copy = Builder(before=op).op(
                    "bufferization.alloc_tensor", copy=operand, result=operand.type
                )
                op.operands[at] = copy.result


def _is_elementwise(op: Operation) -> bool:
    """With a dense result, and of tensors."""
    if not STRUCTURED.behaviour_of(op) or any(map(encoding_of, op.result_types)):
        return False
    depth, maps = loop_nest(op)
    return len(maps[-1].results) == depth and any(each.results for each in maps[: input_count(op)])


def pass_weights_as_arguments(function: Operation) -> list[Array]:
    """Large constants become further arguments, since compiling them takes seconds a megabyte.

    Returns their data.
    """
    weights = []
    for op in [each for each in function.body.operations if each.name == "arith.constant"]:
        type, data = op.result.type, op.attributes["value"]
        is_large = isinstance(type, TensorType) and (type.element_count or 0) >= _LARGE_CONSTANT
        is_plain = is_large and is_passable(type) and not encoding_of(type)
        is_splat = isinstance(data, DenseElementsAttr) and data.is_splat
        if is_plain and not is_splat and (array := constant_array(op.result)) is not None:
            weights.append(array)
            op.result.replace_uses_with(function.body.add_argument(type))
            op.erase()
    own = [DictionaryAttr({})] * (len(function.body.arguments) - len(weights))
    stated = function.attributes.get("arg_attrs")
    read_only = DictionaryAttr({"bufferization.writable": IntegerAttr(0, i1)})
    attributes = [*(stated if isinstance(stated, ArrayAttr) else own), *[read_only] * len(weights)]
    function.attributes["arg_attrs"] = ArrayAttr(attributes)
    _update_signature(function)
    return weights


def _update_signature(function: Operation) -> None:
    signature = FunctionType(function.body.argument_types, signature_of(function).results)
    function.attributes["function_type"] = TypeAttr(signature)


def builder_after(op: Operation) -> Builder:
    """For an op that is no terminator, and so has a successor."""
    assert op.parent
    return Builder(before=op.parent.operations[op.parent.position_of(op) + 1], location=op.location)


def pack_constants(module: Operation) -> None:
    """MLIR would build a sparse constant by insertion, which it gets wrong for some formats."""
    for op in [each for each in module.walk() if each.name == "arith.constant"]:
        type = op.result.type
        is_sparse = isinstance(type, TensorType) and encoding_of(type)
        if is_sparse and (elements := elements_in(op.attributes["value"])):
            assert isinstance(type, TensorType)
            try:
                packed = pack(elements, type)
            except Error as error:
                raise error.placed(*op.place) from None
            op.result.replace_uses_with(packed.assemble(Builder(before=op, location=op.location)))
            op.erase()


def pad_empty_buffers(module: Operation) -> None:
    """MLIR cannot take a view of an empty constant. The positions still say that none is used."""
    for op in [each for each in module.walk() if each.name == "sparse_tensor.assemble"]:
        for at, operand in enumerate(list(op.operands)):
            if (array := constant_array(operand)) is not None and not array.size:
                padded = np.zeros([size or 1 for size in array.shape], array.dtype)
                b = Builder(before=op, location=op.location)
                op.operands[at] = b.constant(padded, element_type_of(operand.type))


def sort_what_is_built(module: Operation) -> None:
    """MLIR fills a tensor that has a `nonordered` level without sorting, and so garbles it.

    Each is built in order first, and then converted.
    """
    for op in list(module.walk()):
        if not builds_its_result(op) or op.name in STARTS_EMPTY:
            continue
        stated = op.result.type
        encoding = encoding_of(stated)
        if isinstance(stated, TensorType) and encoding:
            levels = [evolve(level, nonordered=False) for level in encoding.lvl_types]
            op.result.type = evolve(stated, encoding=evolve(encoding, lvl_types=levels))
            if op.result.type is not stated:
                converted = builder_after(op).op("sparse_tensor.convert", op.result, dest=stated)
                op.result.replace_uses_with(converted.result)
