"""A namespace of ops, types and attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, Concatenate, ParamSpec

from irtext.core.declarations.definition import Directive, OpDefinition, Operation
from irtext.core.values.nodes import Attribute, Node, Type

P = ParamSpec("P")


def _declaring(
    define: Callable[P, OpDefinition],
) -> Callable[Concatenate[Dialect, P], OpDefinition]:
    def op(self: Dialect, /, *args: P.args, **kwargs: P.kwargs) -> OpDefinition:
        """Declare an op. The arguments are `OpDefinition`'s, the name without the dialect's."""
        definition = define(*args, **kwargs)
        definition.name = f"{self.name}.{definition.name}"
        definition.directives = self.directives
        self.admit(definition)
        return definition

    return op


class Dialect:
    """A namespace of ops, types and attributes.

    `directives` are what `custom<Name>(...)` may name in its formats. In a `partial` dialect,
    whatever is not declared passes through as if the dialect were unknown.
    """

    is_bundled = True
    """Its formats are checked by irtext's tests, and not each time that it is declared."""

    def __init__(
        self, name: str, *, directives: Mapping[str, Directive] | None = None, partial: bool = False
    ) -> None:
        self.name = name
        self.directives = dict(directives or {})
        self.partial = partial
        self.may_lack_values = True
        """Whether it lacks types and attributes too, if it is `partial`, or only ops."""
        self._ops: dict[str, OpDefinition] = {}
        self.later_modules: Sequence[str] = ()
        """Those that declare nothing but rarer ops. They are imported when an op is not found."""
        self.declare_on_demand: Callable[[str], object] | None = None
        """Gets the name, less the dialect's, of an op that is not in `ops`, and may declare it."""
        self.constant_op: str | Callable[[Any], str] | None = None
        """What a `Builder` makes of a number among the operands, if not `arith.constant`.

        The op's first attribute holds it. A function chooses the op, whose type is then its own.
        """
        self.missing_syntax: dict[str, str] = {}
        """For an op whose custom form irtext cannot read, what it would need."""
        self.readers: dict[str, Callable[..., Node]] = {}
        """By sigil and mnemonic, such as "!ptr"."""
        self.typed_attributes: set[str] = set()
        """The keys of those readers that also get the type, or None, that follows the attribute."""
        self.encodings: dict[str, str] = {}
        """By a dialect's name in bytecode, the module with its `Encoding`. Text needs none."""
        self.check_op_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The rule for an attribute named `dialect.something` on any op."""
        self.check_argument_attribute: Callable[[Operation, str, Attribute], None] | None = None
        """The same for such an attribute on a function's argument."""
        self.check_slot_attribute: (
            Callable[[Operation, str, Attribute, Type, bool], None] | None
        ) = None
        """One for arguments and results alike. It also gets the type, and True for a result."""

    op = _declaring(OpDefinition)

    @property
    def ops(self) -> dict[str, OpDefinition]:
        """By full name."""
        for module in self.later_modules:
            import_module(module)
        self.later_modules = ()
        return self._ops

    def admit(self, definition: OpDefinition) -> None:
        self._ops[definition.name] = definition

    def attribute(self, mnemonic: str, read: Callable[[Any], Attribute]) -> None:
        """Say how to read `#dialect.mnemonic`. `read` gets a reader just after the mnemonic."""
        self.readers[f"#{mnemonic}"] = read

    def type(self, mnemonic: str, read: Callable[[Any], Type]) -> None:
        """The same for `!dialect.mnemonic`."""
        self.readers[f"!{mnemonic}"] = read

    def find_op(self, name: str) -> OpDefinition | None:
        if name not in self._ops and self.declare_on_demand:
            self.declare_on_demand(name.partition(".")[2])
        return self._ops.get(name) or self.ops.get(name)

    def find_reader(self, key: str) -> Callable[..., Node] | None:
        return self.readers.get(key)

    def op_names(self) -> Iterable[str]:
        return self.ops

    def ops_spelt_like(self, name: str, count: int) -> list[str]:
        """The dialect's own name is left out of the comparison, as it would make all ops alike."""
        from difflib import get_close_matches  # only a mistake needs it

        by_rest = {each.partition(".")[2]: each for each in self.op_names()}
        rest = name.partition(".")[2]
        swapped = [each for each in by_rest if len(each) == len(rest) and {*each} == {*rest}]
        close = get_close_matches(rest, by_rest, count, cutoff=0.74) or swapped[:1]
        return [by_rest[each] for each in close]

    def reader_keys(self) -> Iterable[str]:
        return self.readers
