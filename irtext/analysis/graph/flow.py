"""The data flow of a function: a node for each op, and an edge from a value to each user."""

from __future__ import annotations

from collections.abc import Hashable

from irtext.analysis.functions import Functions
from irtext.analysis.graph.drawing import Drawing, Edge, Look, Node, tally
from irtext.analysis.labels import place_of, shape_label, short_places, symbol_label
from irtext.analysis.regions import blocks_of
from irtext.analysis.summary.products import multiplies
from irtext.analysis.summary.repeats import is_control_flow
from irtext.analysis.summary.tensors import count_of, element_of
from irtext.core.interfaces import Trait
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.attributes import FloatAttr, IntegerAttr
from irtext.core.values.custom_syntax import UNKNOWN_TYPE
from irtext.core.values.elements import DenseElementsAttr, DenseResourceElementsAttr
from irtext.core.values.types import ShapedType

_DEEPEST_FRAME = 12


def _number(value: object) -> str:
    return str(float(f"{value:.6g}") if isinstance(value, float) else value)


def _literal(op: Operation) -> str | None:
    """A setting or a single number, which is written in its users and has no node."""
    if op.name == "torch.prim.ListConstruct":
        makers = [each.defining_op for each in op.operand_list]
        members = [each and not each.operand_list and _literal(each) for each in makers]
        return f"[{', '.join(map(str, members))}]" if all(members) else None
    if not op.has_trait(Trait.CONSTANT) or len(op.results) != 1:
        return None
    value = op.attribute_dict.get("value")
    if isinstance(value, DenseElementsAttr) and not value.type.rank:
        return _number(value.values[0])
    if isinstance(value, IntegerAttr):
        return value.literal
    if isinstance(value, FloatAttr):
        return _number(value.value)
    return "none" if op.name == "torch.constant.none" else None


def _is_scalar(value: Value) -> bool:
    type_ = value.type
    return type_ is element_of(type_) or (isinstance(type_, ShapedType) and count_of(type_) == 1)


def _is_formula(op: Operation) -> bool:
    """Whether its regions only say what to do with one element, as in `linalg.generic`."""
    blocks = blocks_of(op)
    arguments = [each for block in blocks for each in block.arguments]
    has_arrays = any(element_of(it.type) and not _is_scalar(it) for it in op.operand_list)
    return (
        has_arrays
        and not is_control_flow(op)
        and bool(arguments)
        and all(map(_is_scalar, arguments))
    )


class Flow:
    def __init__(self, function: Operation, functions: Functions) -> None:
        self.drawing = Drawing(f"The data flow of {symbol_label(function)}")
        self._function, self._named_by = function, functions.named_by
        self._place_of = {op: place_of(op) for op in function.walk()}
        self._places = short_places(self._place_of.values())
        self._literals = {
            op.results[0]: text
            for op in self._place_of
            if op.results[:1] and (text := _literal(op))
        }
        self._used = {value for op in self._place_of for value in op.operand_list}
        self._makers: dict[Value, Hashable] = {}
        self._uses: list[tuple[Value, Operation]] = []
        self._unused = {each: at for at, each in enumerate(function.body.arguments)}
        self._add_regions(function, ())
        for argument, position in self._unused.items():
            self._add_argument(argument, position, ())
        for value, user in self._uses:
            self.drawing.edges[self._makers.get(value), user] = Edge()

    def _add_regions(self, op: Operation, frames: tuple[int, ...]) -> None:
        for region in op.regions:
            for number, block in enumerate(region.blocks):
                inner = frames
                if len(region.blocks) > 1:
                    inner = (*frames, self.drawing.frame(f"^bb{number}"))
                elif len(op.regions) > 1 and frames:
                    inner = (*frames, self.drawing.frame(_region_name(op, block)))
                self._add_block(op, block, inner)

    def _add_block(self, parent: Operation, block: Block, frames: tuple[int, ...]) -> None:
        if block is not self._function.body:
            for position, argument in enumerate(block.arguments):
                if argument not in self._used:
                    continue
                self._add_argument(argument, position, frames)
                if block.parent and block is block.parent.blocks[0]:
                    self.drawing.edges[parent, argument] = Edge(is_dashed=True)
        for op in block.operations:
            is_idle = op.has_trait(Trait.TERMINATOR) and not op.operand_list
            if not is_idle and not (op.results and op.results[0] in self._literals):
                self._add_op(op, frames)
                if op is block.operations[-1] and parent.results:
                    self.drawing.edges[op, (parent, "results")] = Edge(is_dashed=True)

    def _add_argument(self, argument: Value, position: int, frames: tuple[int, ...]) -> None:
        lines = [f"argument {position}", shape_label(argument.type)]
        self.drawing.nodes[argument] = Node(lines, Look.BOUNDARY, "argument", frames)
        self._makers[argument] = argument

    def _add_op(self, op: Operation, frames: tuple[int, ...]) -> None:
        has_regions = any(region.blocks for region in op.regions)
        is_open = has_regions and len(frames) < _DEEPEST_FRAME and not _is_formula(op)
        within = [] if is_open else list(op.walk())[1:]
        if not frames:
            # An argument comes just before its first user, and so is merged with that.
            for value in [each for inner in op.walk() for each in inner.operand_list]:
                if value in self._unused:
                    self._add_argument(value, self._unused.pop(value), ())
        self._uses += [(value, op) for inner in (op, *within) for value in inner.operand_list]
        types = tally(shape_label(each) for each in op.result_types if each is not UNKNOWN_TYPE)
        lines = [self._heading(op), self._inputs(op)]
        if names := [it.name for it in within if not it.has_trait(Trait.TERMINATOR)]:
            lines.append(f"{{{', '.join(tally(names))}}}")
        place, maker = self._places[self._place_of[op]], (op, "results") if is_open else op
        if is_open:
            frames = (*frames, self.drawing.frame(op.name))
            self.drawing.nodes[op] = Node([*lines, place], Look.CONTROL, op.name, frames)
            self._add_regions(op, frames)
            if op.results:
                self.drawing.nodes[maker] = Node(
                    ["results", *types], Look.CONTROL, "results", frames
                )
        else:
            self.drawing.nodes[op] = Node([*lines, *types, place], self._look(op), op.name, frames)
        self._makers.update(dict.fromkeys(op.results, maker))
        for successor in op.successors:
            for argument in successor.arguments:
                self.drawing.edges[op, argument] = Edge(is_dashed=True)

    def _heading(self, op: Operation) -> str:
        value = op.attribute_dict.get("value")
        if isinstance(value, DenseResourceElementsAttr):
            return f"{op.name} {value.resource.key}"
        return " ".join([op.name, *map(symbol_label, self._named_by.get(op, ()))])

    def _inputs(self, op: Operation) -> str:
        """`(_, 2)`, if an operand is a literal."""
        if not any(each in self._literals for each in op.operand_list):
            return ""
        return f"({', '.join(self._literals.get(each, '_') for each in op.operand_list)})"

    def _look(self, op: Operation) -> Look:
        if op.has_trait(Trait.CONSTANT):
            return Look.DATA
        if op in self._named_by:
            return Look.CONTROL
        if op.has_trait(Trait.TERMINATOR) and op.parent_op is self._function:
            return Look.BOUNDARY
        return Look.HEAVY if multiplies(op) else Look.PLAIN


def _region_name(op: Operation, block: Block) -> str:
    assert block.parent
    position = op.regions.index(block.parent)
    names = [*op.definition.regions] if op.definition else []
    return names[position] if len(names) == len(op.regions) else f"region {position}"
