"""What to say about an op that no dialect declares."""

from __future__ import annotations

from attrs import evolve

from irtext.core.context.registry import find_dialect, is_framework
from irtext.core.declarations.dialect import Dialect
from irtext.core.dialect_names import REFERENCE_DIALECTS
from irtext.diagnostics import Error
from irtext.syntax.cursor import Token
from irtext.syntax.hints import did_you_mean

UNREGISTERED_HINT = (
    "--allow-unregistered-dialect keeps it as it is written; "
    "`irtext import-dialect` makes a file for --load-dialect from its ODS"
)
_AS_TEXT = "`irtext.parse(..., allow_unknown=True)` keeps such an op as text"


def check_may_be_undeclared(name: str, *, allow_unregistered: bool) -> None:
    """For an op in generic form."""
    if not name or "\0" in name:
        raise Error("empty operation name is invalid, as is a null character")
    namespace = name.partition(".")[0]
    dialect = find_dialect(namespace)
    may_lack_ops = dialect and (dialect.partial or (allow_unregistered and is_framework(dialect)))
    if dialect and not may_lack_ops:
        raise Error(
            f"unregistered operation '{name}' found in dialect ('{namespace}') "
            "that does not allow unknown operations",
            hint=_successor(name) or _nearest_op(name, dialect),
        )
    if not allow_unregistered:
        raise Error(
            "operation being parsed with an unregistered dialect",
            hint=_successor(name) or UNREGISTERED_HINT,
        )


def unknown_custom_op(written: str, known_as: str | None = None) -> Error:
    name = known_as or (written if "." in written else f"func.{written}")
    namespace = name.partition(".")[0]
    dialect = find_dialect(namespace)
    successor = _successor(written, is_custom=True)
    if dialect and name in dialect.missing_syntax:
        return Error(
            f"the custom form of '{name}' needs {dialect.missing_syntax[name]}",
            hint="write the op in generic form, or have a plug-in supply that piece; " + _AS_TEXT,
        )
    if dialect:
        hint = successor or (_in_part(namespace) if dialect.partial else _nearest_op(name, dialect))
        return Error(
            f"custom op '{written}' is unknown", hint=hint or (_AS_TEXT if "." in written else None)
        )
    hint = f"irtext reads the '{namespace}' dialect in generic form only"
    if namespace in REFERENCE_DIALECTS:
        hint += ", as mlir-opt --mlir-print-op-generic writes it"
    hint += f"; `irtext import-dialect` makes a file for --load-dialect from its ODS; {_AS_TEXT}"
    return Error(
        f"Dialect `{namespace}' not found for custom op '{written}'", hint=successor or hint
    )


def with_hint_for_old_syntax(error: Error, name: Token) -> Error:
    """For an op in custom form that cannot be read."""
    from irtext.history import hint_for_old_syntax
    from irtext.history.later import has_later_syntax

    first, *rest = error.diagnostics
    hint = hint_for_old_syntax(name[1], name.string, name.end())
    if has_later_syntax(name.string, name.start()):
        hint = f"this is the syntax of a release after LLVM 22; {_AS_TEXT}"
    return Error([evolve(first, hint=hint), *rest]) if hint else error


def _successor(name: str, *, is_custom: bool = False) -> str | None:
    from irtext.history import hint_for_old_name, old_name

    return hint_for_old_name(old_name(name) if is_custom else name)


def _in_part(namespace: str) -> str:
    return (
        f"irtext has only part of the '{namespace}' dialect; write its other ops in generic form, "
        "or add them with `irtext import-dialect`"
    )


def _nearest_op(name: str, dialect: Dialect) -> str | None:
    close = dialect.ops_spelt_like(name, 1)
    return did_you_mean(name, close[0], quote="'") if close else None
