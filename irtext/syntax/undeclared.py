"""What to say about an op that no dialect declares."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.ir.dialect_names import REFERENCE_DIALECTS
from irtext.ir.registry import Dialect, find_dialect, is_framework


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
            hint=_nearest_op(name, dialect),
        )
    if not allow_unregistered:
        raise Error(
            "operation being parsed with an unregistered dialect",
            hint="--allow-unregistered-dialect keeps it as it is written",
        )


def unknown_custom_op(written: str) -> Error:
    name = written if "." in written else f"func.{written}"
    namespace = name.partition(".")[0]
    dialect = find_dialect(namespace)
    if dialect:
        return Error(f"custom op '{written}' is unknown", hint=_nearest_op(name, dialect))
    hint = f"irtext reads the '{namespace}' dialect in generic form only"
    if namespace in REFERENCE_DIALECTS:
        hint += ", as mlir-opt --mlir-print-op-generic writes it"
    return Error(f"Dialect `{namespace}' not found for custom op '{written}'", hint=hint)


def _nearest_op(name: str, dialect: Dialect) -> str | None:
    from difflib import get_close_matches

    close = get_close_matches(name, dialect.ops, n=1)
    return f"did you mean '{close[0]}'?" if close else None
