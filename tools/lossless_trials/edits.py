"""Random edits of a tree. Each gives the ops that it touched, or None if it does not apply."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import irtext
from irtext import ir
from irtext.ir import Operation

Touched = list[Operation] | None

_CAST = "builtin.unrealized_conversion_cast"
_ATTRIBUTES = ("1 : i32", '"text"', "unit", "affine_map<(d0) -> (d0 + 7)>", "distinct[0]<>")


def _users(op: Operation) -> list[Operation]:
    return [user for result in op.results for user in result.users()]


def _if_implied(op: Operation) -> list[Operation]:
    """An edit beside an op that is not written touches the one that implies it."""
    return [op] if op.parent_op and op.parent_op.place == op.place else []


def set_an_attribute(op: Operation, random: Random) -> Touched:
    name = random.choice([*op.attributes, "test.note", "test.note"])
    op.attributes[name] = irtext.parse_attribute(random.choice(_ATTRIBUTES))
    return [op]


def change_a_type(op: Operation, random: Random) -> Touched:
    """Of one value, or of all in the module that have the same type."""
    values = [*op.results, *(each for r in op.regions for b in r.blocks for each in b.arguments)]
    if not values:
        return None
    chosen = random.choice(values)
    old = chosen.type
    new: ir.Type = ir.i64 if isinstance(old, ir.IntegerType) else ir.f64
    if isinstance(old, ir.TensorType):
        new = ir.TensorType(old.shape, ir.f64, old.encoding)
    if random.random() < 0.3:
        chosen.type = new
        return [op, *chosen.users()]
    touched = []
    for each in op.scope.walk():
        arguments = [value for r in each.regions for b in r.blocks for value in b.arguments]
        if any(value.type in (old, new) for value in (*each.results, *arguments, *each.operands)):
            touched.append(each)
        for value in (*each.results, *arguments):
            value.type = new if value.type is old else value.type
        signature = getattr(each.attributes.get("function_type"), "value", None)
        if isinstance(signature, ir.FunctionType):
            sides = (signature.inputs, signature.results)
            inputs, results = ([new if t is old else t for t in side] for side in sides)
            each.attributes["function_type"] = ir.TypeAttr(ir.FunctionType(inputs, results))
            touched.append(each)
    return touched


def replace(op: Operation, random: Random) -> Touched:
    if not op.results:
        return None
    touched = [*op.walk(), *_users(op)]
    op.replace_with(Operation(_CAST, op.operands, op.result_types))
    return touched


def insert(op: Operation, random: Random) -> Touched:
    """A new op, which may take over the users of a result."""
    if not op.results or random.random() < 0.5:
        op.insert_before(
            Operation(_CAST, op.operands[:1], [ir.i32, ir.f32][: random.randint(1, 2)])
        )
        return _if_implied(op)
    result = random.choice(op.results)
    touched = [*result.users(), *_if_implied(op)]
    result.replace_uses_with(op.insert_after(Operation(_CAST, [result], [result.type])).result)
    return touched


def duplicate(op: Operation, random: Random) -> Touched:
    """The copy comes first, where it could be taken for the original."""
    copy = op.insert_before(op.clone())
    copy.attributes["test.copy"] = ir.UnitAttr()
    if "sym_name" in copy.attributes:
        copy.attributes["sym_name"] = ir.StringAttr(f"copy{random.randrange(1000)}")
    return _if_implied(op)


def move(op: Operation, random: Random) -> Touched:
    """Within its block, or to any other place."""
    assert op.parent
    module = [*op.ancestors()][-1]
    near = op.parent.operations if random.random() < 0.5 else [*module.walk()][1:]
    target = random.choice(near)
    if target is op or op in target.ancestors():
        return None
    block, position = op.parent.operations, op.parent.operations.index(op)
    neighbours = block[max(position - 1, 0) : position + 2]
    target.insert_before(op.detach())
    # Of two ops that trade places, the tree cannot tell which has moved.
    is_swap = op in block[max(position - 1, 0) : position + 2]
    moved = [each for root in (neighbours if is_swap else [op]) for each in root.walk()]
    return [*moved, *_if_implied(target), *(user for each in moved for user in _users(each))]


def erase(op: Operation, random: Random) -> Touched:
    op.erase()
    return [*op.walk()]


EDITS: tuple[Callable[[Operation, Random], Touched], ...] = (
    set_an_attribute,
    change_a_type,
    replace,
    insert,
    duplicate,
    move,
    erase,
)
