"""An op as a method of a `Builder`: its name in Python, its parameters and its help."""

from __future__ import annotations

from collections.abc import Iterable
from inspect import Parameter, Signature
from keyword import iskeyword

from irtext.building.parts import static_companion
from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition


def escaped(word: str) -> str:
    """Python's keywords are written with a trailing underscore, as in `scf.for_`."""
    return f"{word}_" if iskeyword(word) else word


def unescaped(word: str) -> str:
    return word[:-1] if word.endswith("_") and iskeyword(word[:-1]) else word


def words_after(prefix: str, op_names: Iterable[str]) -> list[str]:
    """What may follow `llvm.intr` and a dot, say."""
    rests = (name[len(prefix) + 1 :] for name in op_names if name.startswith(f"{prefix}."))
    return sorted(filter(str.isidentifier, {rest.partition(".")[0] for rest in rests}))


def signature_of(definition: OpDefinition) -> Signature:
    """Operands may come by position. From the first variadic one on, they are `*operands`."""
    operands, required = definition.operands, _required_attributes(definition)
    names = [*operands, *definition.attributes, *definition.results]
    names += [*definition.regions, *definition.successors]
    parameters: list[Parameter] = []
    is_needed = True
    for name, constraint in operands.items():
        if constraint.arity is Arity.VARIADIC or not name.isidentifier():
            rest = "operands_" if "operands" in names else "operands"
            parameters.append(Parameter(rest, Parameter.VAR_POSITIONAL))
            break
        is_needed = is_needed and constraint.arity is Arity.ONE
        default = Parameter.empty if is_needed else None
        parameters.append(
            Parameter(escaped(name), Parameter.POSITIONAL_OR_KEYWORD, default=default)
        )
    taken = {each.name for each in parameters}
    for name in filter(str.isidentifier, dict.fromkeys(map(escaped, names))):
        if name not in taken:
            default = Parameter.empty if name in required else None
            parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default))
    return Signature(parameters)


def _required_attributes(definition: OpDefinition) -> set[str]:
    if definition.implied_attributes or definition.complete:
        return set()
    from_operands = {
        constraint.group_sizes or static_companion(definition, name)
        for name, constraint in definition.operands.items()
    }
    return {name for name in definition.required_attributes if name not in from_operands}
