"""Where mlir-opt loses data, so that irtext differs from it on purpose."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from irtext.syntax.cursor import STRING
from scoring.corpus import Case

_BODY_START = re.compile(rf"{STRING}|[#!](\w++)[\w.$]*+<")
_BODY_TOKEN = re.compile(rf"{STRING}|->|[<>]")
_ALIAS_OR_DISTINCT = re.compile(rf"{STRING}|([#!][A-Za-z_][\w$]*+(?![.<])|\bdistinct\[)")
_LAST_OP_WITH_ATTRIBUTES = re.compile(
    r'^ *+"[\w.]++"\([^()\n]*+\) (\{.*\}) : .*+\n *+\}', re.MULTILINE
)


def data_loss(case: Case, registered: Container[str]) -> str | None:
    """What mlir-opt loses of this case, if anything. It knows the `registered` dialects."""
    if any(map(_names_alias_or_distinct, _opaque_bodies(case.generic, registered))):
        return "an alias or distinct id inside an opaque body"
    if _drops_terminator_attributes(case):
        return "attributes on an elided terminator"
    if any("dense<" in line and "complex<i1>" in line for line in case.generic.split("\n")):
        return "complex<i1> elements"
    return None


def _opaque_bodies(text: str, registered: Container[str]) -> Iterator[str]:
    for start in _BODY_START.finditer(text):
        if start[1] and start[1] not in registered:
            depth = 1
            for token in _BODY_TOKEN.finditer(text, start.end()):
                depth += {"<": 1, ">": -1}.get(token[0], 0)
                if not depth:
                    yield text[start.end() : token.start()]
                    break


def _names_alias_or_distinct(body: str) -> bool:
    return any(_ALIAS_OR_DISTINCT.findall(body))


def _drops_terminator_attributes(case: Case) -> bool:
    return any(
        case.custom.count(attributes) < case.generic.count(attributes)
        for attributes in _LAST_OP_WITH_ATTRIBUTES.findall(case.generic)
    )
