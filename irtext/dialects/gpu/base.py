"""The dialect, its address spaces, and the tokens that order its asynchronous ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from irtext.core.declarations.constraints import TypeConstraint, optional, variadic
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectType
from irtext.core.tree.operations import Operation, Value
from irtext.core.values.nodes import Type
from irtext.dialects.common.enums import Enumeration
from irtext.syntax.formats.declaring import declare
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.scopes import Use

dialect = FormatDialect("gpu")

ADDRESS_SPACE = Enumeration(dialect, "address_space", {"global": 1, "workgroup": 2, "private": 3})


@declare(dialect, "async.token", description="async token type")
class AsyncTokenType(DialectType):
    """Stands for the completion of an op."""


def _names_its_results(reader: Reader, after_name: int) -> bool:
    """Whether `=` stands before the name of the op that is being read."""
    resume, reader.pos = reader.pos, after_name
    reader.pos = reader.text.rfind("gpu.", 0, reader.previous_end())
    end, reader.pos = reader.previous_end(), resume
    return reader.text.endswith("=", 0, end)


def read_dependencies(reader: Reader) -> tuple[Type | None, list[Use]]:
    """`async [%a, %b]`, where each half is optional."""
    start = reader.pos
    is_async = reader.accept_keyword("async")
    if is_async and not _names_its_results(reader, start):
        raise reader.error("needs to be named when marked 'async'", start)
    dependencies = reader.delimited("[]", reader.use) if reader.at("[") else []
    return AsyncTokenType() if is_async else None, dependencies


def print_dependencies(printer: Printer, token: Type | None, dependencies: Sequence[Value]) -> str:
    keyword = "async" if token else ""
    return f"{keyword} [{printer.values(dependencies)}]".lstrip() if dependencies else keyword


dialect.directives["AsyncDependencies"] = Directive(read_dependencies, print_dependencies)


def _token(op: Operation) -> list[Type]:
    return [AsyncTokenType()] if op.values("asyncDependencies") else []


def declare_async(
    name: str,
    *,
    operands: Mapping[str, TypeConstraint] | None = None,
    results: Mapping[str, TypeConstraint] | None = None,
    format: str | None = None,
    **rest: Any,
) -> None:
    """An op that may wait for tokens, and may give one instead of blocking."""
    prefix = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) "
    dialect.op(
        name,
        operands={"asyncDependencies": variadic(AsyncTokenType.constraint), **(operands or {})},
        results={**(results or {}), "asyncToken": optional(AsyncTokenType.constraint)},
        format=format and prefix + format,
        implied_results={"asyncToken": _token},
        **rest,
    )


declare_async("wait", format="attr-dict")
