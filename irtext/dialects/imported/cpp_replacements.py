"""Python that replaces an imported dialect's C++: irtext's own pieces, and those of plug-ins."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from irtext.core.context.entry_points import installed
from irtext.core.context.registry import DEFAULT_CONTEXT, current_context
from irtext.core.declarations.definition import Directive
from irtext.diagnostics import Error
from irtext.dialects.imported.upstream.functions import FUNCTIONS

_SUPPLIED = {
    **{name: name for name in ("acc", "amdgpu", "shape", "shard", "transform")},
    **{"async": "async_", "pdl": "pdl", "pdl_interp": "pdl"},
}


class Pieces:
    """Python for what an imported dialect leaves to C++.

    `directives` are by the name in `custom<Name>`. `ops` has further arguments of `Dialect.op`, by
    the op's name without the dialect's. `values` has, by "!mnemonic" or "#mnemonic", a directive
    for all that follows the mnemonic, whose arguments are the parameters. `functions` names
    the ops, again without the dialect, that have the syntax of `func.func`.
    """

    def __init__(
        self,
        *,
        directives: Mapping[str, Directive] | None = None,
        ops: Mapping[str, Mapping[str, Any]] | None = None,
        values: Mapping[str, Directive] | None = None,
        functions: Iterable[str] = (),
    ) -> None:
        if isinstance(functions, str):
            raise TypeError(f"expected a list of ops, such as [{functions!r}]")
        self.functions = frozenset(functions)
        self.directives = directives or {}
        self.ops = ops or {}
        self.values = values or {}


NO_PIECES = Pieces()


class Guarded(Directive):
    """A directive that can spell only some values. An op with others is printed generically."""

    fits: Callable[..., object]


def guarded(
    parse: Callable[..., Any], print: Callable[..., str], fits: Callable[..., object]
) -> Guarded:
    directive = Guarded(parse, print)
    directive.fits = fits
    return directive


def supply(dialect: str, pieces: Pieces) -> None:
    """Give an imported dialect of the default context its pieces, before any text needs them."""
    DEFAULT_CONTEXT.supply(dialect, pieces)


def is_upstream(namespace: str) -> bool:
    """Whether C++ has it where MLIR and the frameworks keep their dialects."""
    return bool(re.fullmatch(r"mlir(?:::torch)?(?:::\w+)?", namespace))


def own_pieces(dialect: str, namespace: str) -> Pieces:
    """Their directives are by name and kinds of argument, as another's may share a name."""
    if not is_upstream(namespace):
        return NO_PIECES
    module = _SUPPLIED.get(dialect)
    own = import_module(f"{__package__}.upstream.{module}").PIECES if module else NO_PIECES
    functions = FUNCTIONS.get(dialect, ())
    return Pieces(directives=own.directives, ops=own.ops, values=own.values, functions=functions)


def shared_directives() -> Mapping[str, Directive]:
    return import_module(f"{__package__}.upstream.shared").DIRECTIVES  # type: ignore[no-any-return]


def plugin_pieces(dialect: str, *, search: bool) -> Pieces:
    return current_context().pieces.get(dialect) or (_installed(dialect) if search else NO_PIECES)


@cache
def _installed(dialect: str) -> Pieces:
    if (entry := installed("irtext.pieces").get(dialect)) is None:
        return NO_PIECES
    try:
        pieces = entry.load()
    except Exception as error:
        raise Error(f"cannot load the pieces of '{dialect}' from {entry.value}: {error}") from error
    if not isinstance(pieces, Pieces):
        raise Error(f"the entry point {entry.value} is not a Pieces")
    return pieces
