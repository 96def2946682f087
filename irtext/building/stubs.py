"""Writes the stub from which a type checker or an editor knows `builder.arith.addf`."""

from __future__ import annotations

from collections.abc import Iterator
from inspect import Parameter
from typing import Any

from irtext.building.descriptions import op_facts, render_op
from irtext.building.signatures import escaped, signature_of, words_after
from irtext.core.context.registry import Context, bundled_dialect
from irtext.core.declarations.constraints import Arity
from irtext.core.declarations.definition import OpDefinition
from irtext.core.declarations.dialect import Dialect

_HEAD = """\
# Generated from irtext's declarations when the package was built.
import builtins
from typing import Any

from irtext.core.tree.operations import Operation, Value
"""


def stub_text(names: list[str] | None = None) -> str:
    """The text of `dialect_members.pyi`, for these bundled dialects or for all."""
    context = Context()
    dialects = list(filter(None, map(bundled_dialect, names or context.dialect_names())))
    with context.in_force():
        lines = [line for each in dialects for line in _classes(each, each.name)]
    members = [f"    {escaped(each.name)}: {_class_name(each.name)}" for each in dialects]
    return "\n".join([_HEAD, *lines, "class DialectMembers:", *members, ""])


def _class_name(prefix: str) -> str:
    return f"_{prefix.replace('.', '__')}"


def _classes(dialect: Dialect, prefix: str) -> Iterator[str]:
    """The class of the ops that start with `prefix`, after those of longer prefixes."""
    names = [name for name in dialect.op_names() if name.startswith(f"{prefix}.")]
    stems = {
        name[: name.index(".", len(prefix) + 1)] for name in names if "." in name[len(prefix) + 1 :]
    }
    body = [f'"""The ops of `{prefix}`."""']
    if prefix != dialect.name and (definition := dialect.find_op(prefix)):
        body += _method("__call__", definition)
    for word in words_after(prefix, names):
        name = f"{prefix}.{word}"
        if name in stems:
            yield from _classes(dialect, name)
            body.append(f"{escaped(word)}: {_class_name(name)}")
        elif not word.startswith("__") and (definition := dialect.find_op(name)):
            body += _method(escaped(word), definition)
    if dialect.partial or dialect.declare_on_demand:
        body.append("def __getattr__(self, name: builtins.str) -> Any: ...")
    yield f"class {_class_name(prefix)}:"
    yield from (f"    {line}" for line in body)
    yield ""


def _method(name: str, definition: OpDefinition) -> list[str]:
    signature = signature_of(definition)
    parameters = [each.replace(annotation=Any) for each in signature.parameters.values()]
    receiver = "self_" if "self" in signature.parameters else "self"  # PyTorch's ops have a `self`
    whole = signature.replace(
        parameters=[Parameter(receiver, Parameter.POSITIONAL_ONLY), *parameters]
    )
    help = render_op(op_facts(definition))
    return [f"def {name}{whole} -> {_returned(definition)}:", f"    {help!r}"]


def _returned(definition: OpDefinition) -> str:
    results = definition.results.values()
    if not results:
        return "Operation"
    if definition.regions or any(each.arity is not Arity.ONE for each in results):
        return "Any"
    return (
        "Value" if len(results) == 1 else f"builtins.tuple[{', '.join(['Value'] * len(results))}]"
    )
