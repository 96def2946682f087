"""Seeded edits of a tree, each of which notes the ops that a diff has to name."""

from __future__ import annotations

from random import Random

from irtext import ir
from irtext.core.interfaces import Trait
from irtext.core.tree.symbols import symbol_name

_ATTEMPTS = 40


class Editor:
    """Edits a copy. Every operand stays defined ahead of its use.

    No op is edited twice, and no edit hides another, as removing an op would hide that one of its
    users was given another operand.
    """

    def __init__(self, module: ir.Operation, random: Random) -> None:
        self.copy = module.clone()
        self.originals = dict(zip(self.copy.walk(), module.walk(), strict=True))
        self.edited: dict[ir.Operation, str] = {}
        """The ops of the copy, removed ones too, and what was done to each."""
        self._random = random
        self._ops = [op for op, it in self.originals.items() if _has_text(it)]

    def make(self, count: int) -> None:
        edits = (self.insert, self.splice, self.remove, self.bypass, self.move)
        edits += (self.set_attribute, self.retype, self.swap_operands, self.replace_operand)  # type: ignore[assignment]
        for _ in range(count):
            edit = self._random.choice(edits)
            for op in self._random.choices(self._ops, k=_ATTEMPTS) if self._ops else ():
                if op not in self.edited and (touched := edit(op)):
                    self.edited |= dict.fromkeys(touched, edit.__name__)
                    break

    def insert(self, op: ir.Operation) -> list[ir.Operation]:
        """A copy of an earlier op, but not of the one that it comes to stand beside."""
        models = [it for it in _before(op)[:-1] if not it.regions and it not in self.edited]
        model = self._random.choice(models) if models else None
        if model is None or symbol_name(model):
            return []
        if any(ir.equivalent(model, it) for it in (op, _before(op)[-1])):
            return []
        self._ops = [it for it in self._ops if it is not model]
        return [op.insert_before(model.clone())]

    def splice(self, op: ir.Operation) -> list[ir.Operation]:
        """A new op between this one and one of its operands."""
        if not op.operands or op.syntax:
            return []
        at = self._random.randrange(len(op.operands))
        value = op.operands[at]
        added = ir.Operation("builtin.unrealized_conversion_cast", [value], [value.type])
        op.operands[at] = op.insert_before(added).result
        return [op, added]

    def remove(self, op: ir.Operation) -> list[ir.Operation]:
        if op.regions or _is_last(op) or self._is_used(op):
            return []
        return [op.detach()]

    def _is_used(self, op: ir.Operation) -> bool:
        return any(result.users() for result in op.results + self.originals[op].results)

    def bypass(self, op: ir.Operation) -> list[ir.Operation]:
        """Its users take its operand, as after a fold."""
        if op.regions or len(op.results) != 1 or op.result.type not in op.operand_types:
            return []
        users = op.result.users()
        if len(users) != len(self.originals[op].result.users()) or self.edited.keys() & users:
            return []
        self._ops = [it for it in self._ops if it not in users]
        op.result.replace_uses_with(op.operands[op.operand_types.index(op.result.type)])
        return [op.detach()]

    def move(self, op: ir.Operation) -> list[ir.Operation]:
        """Past two ops or more, since of two neighbours either may be said to have moved."""
        needed = {value.owner for each in op.walk() for value in each.operands}
        passed = []
        for other in reversed(_before(op)):
            if other in needed:
                break
            passed.append(other)
        passed = [it for it in passed if it not in self.edited]
        if len(passed) < 2 or _is_last(op) or any(ir.equivalent(op, it) for it in passed):
            return []
        return [self._random.choice(passed[1:]).insert_before(op.detach())]

    def set_attribute(self, op: ir.Operation) -> list[ir.Operation]:
        if op.syntax:
            return []
        numbers = [name for name, it in op.attributes.items() if isinstance(it, ir.IntegerAttr)]
        name = self._random.choice(numbers or ["trial.note"])
        old = op.attributes.get(name, ir.IntegerAttr(0, ir.i64))
        assert isinstance(old, ir.IntegerAttr)
        op.attributes[name] = ir.IntegerAttr(int(not old.value), old.type)
        return [op]

    def retype(self, op: ir.Operation) -> list[ir.Operation]:
        if op.syntax or not op.results:
            return []
        op.results[0].type = ir.IntegerType(7)
        return [op]

    def swap_operands(self, op: ir.Operation) -> list[ir.Operation]:
        if len(op.operands) < 2 or op.operands[0] is op.operands[1]:
            return []
        op.operands[:2] = op.operands[1::-1]
        return [op]

    def replace_operand(self, op: ir.Operation) -> list[ir.Operation]:
        if not op.operands or not op.parent:
            return []
        at = self._random.randrange(len(op.operands))
        visible = [*op.parent.arguments, *(it for each in _before(op) for it in each.results)]
        old = op.operands[at]
        others = [it for it in visible if it.type is old.type and it is not old]
        if not others:
            return []
        op.operands[at] = self._random.choice(others)
        return [op]


def _has_text(op: ir.Operation) -> bool:
    return op.parent_op is not None and op.source is not None and op.offset > op.parent_op.offset


def _before(op: ir.Operation) -> list[ir.Operation]:
    return op.parent.operations[: op.parent.position_of(op)] if op.parent else []


def _is_last(op: ir.Operation) -> bool:
    return op.has_trait(Trait.TERMINATOR) or not op.parent or op is op.parent.operations[-1]
