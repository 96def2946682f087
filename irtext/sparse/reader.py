"""Reads encodings, slices and level types."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from attrs import define, evolve, field

from irtext.core.values.affine import AffineDim, AffineExpr, AffineMap, AffineSymbol
from irtext.core.values.attributes import FALSE, IntegerAttr
from irtext.core.values.nodes import Attribute
from irtext.diagnostics import Diagnostic, Error, Source
from irtext.sparse import rules
from irtext.sparse.encoding import NEGATIVE_BOUND, DimSlice, Encoding, as_slices
from irtext.sparse.known_parts import compose_encoding, guess_parts, learn_parts
from irtext.sparse.levels import PROPERTY_BITS, UNDEF, LevelFormat, LevelType
from irtext.sparse.maps import Inverse, invert
from irtext.syntax.cursor import Cursor, Token
from irtext.syntax.grammars.grammar import Grammar
from irtext.syntax.hints import did_you_mean
from irtext.syntax.reading.affine import read_affine_expr
from irtext.syntax.reading.values import ValueReader

Span = tuple[int, int]
Format = tuple[str, tuple[int, ...]]
"""A format's keyword, and its sizes."""

FORMATS = [each.value for each in LevelFormat if each is not UNDEF]
_FIELDS = {
    "posWidth": "pos_width",
    "crdWidth": "crd_width",
    "explicitVal": "explicit_val",
    "implicitVal": "implicit_val",
}
KEYS = ("map", *_FIELDS)
_WIDTH_NAMES = {"posWidth": "position", "crdWidth": "index"}

_NO_NAME = "^expected bare identifier"
_NO_DIMS = "expected '(' in dimension-specifier list"
_NO_PROPERTY = "^expected valid level property (e.g. nonordered, nonunique or high)"
_NO_FORMAT = "^expected valid level format (e.g. dense, compressed or singleton)"

GRAMMAR = Grammar(
    os.path.join(os.path.dirname(__file__), "encoding.lark"),
    ("encoding", "map", "level_type", "slice"),
    {
        "encoding }": "expected '}'",
        "map_entry map": _NO_DIMS,
        "map map": _NO_DIMS,
        "map dims": _NO_DIMS,
        "map levels": "expected '(' in level-specifier list",
        "map bound_levels": "expected '(' in level-specifier list",
        "symbols _symbol_list": _NO_NAME,
        "_symbol_list symbol": _NO_NAME,
        "_symbol_list ,": "expected ']' in symbol binding list",
        "level_variables _variable_list": _NO_NAME,
        "_variable_list variable": _NO_NAME,
        "_variable_list ,": "expected '}' in level declaration list",
        "dims _dim_list": _NO_NAME,
        "_dim_list dim": _NO_NAME,
        "_dim_list ,": "expected ')' in dimension-specifier list",
        "_level_list ,": "expected ')' in level-specifier list",
        "bound_levels _bound_list": _NO_NAME,
        "_bound_list bound_level": _NO_NAME,
        "_bound_list ,": "expected ')' in level-specifier list",
        "level level_type": _NO_FORMAT,
        "level_type level_type": _NO_FORMAT,
        "_size_list ,": "expected ']' in structured n out of m",
        "properties _property_list": _NO_PROPERTY,
        "_property_list property": _NO_PROPERTY,
        "_property_list ,": "expected ')' in level property list",
    },
)


def read_encoding(reader: ValueReader) -> Encoding:
    """The `<{...}>` after `#sparse_tensor.encoding`."""
    parts = None if reader.records_parts else guess_parts(reader.text, reader.pos)
    if parts and (encoding := compose_encoding(parts)):
        reader.pos = parts.end()
        return encoding
    encoding = _read_by_grammar(reader)
    if parts and reader.pos == parts.end():
        learn_parts(parts, encoding)
    return encoding


def _read_by_grammar(reader: ValueReader) -> Encoding:
    start, depth = reader.pos, reader.depth
    builder = EncodingBuilder(reader)
    try:
        GRAMMAR.parse(reader, "encoding", builder)
    except Error as error:
        first, *others = error.diagnostics
        # Reading a nested value's fault again at every level would take exponential time.
        if reader.depth > depth:
            raise
        from irtext.sparse.legacy import hint_for

        reader.pos = start
        hint = hint_for(reader, builder.unknown_key) or first.hint
        raise Error([evolve(first, hint=hint), *others]) from None
    return builder.finish()


def read_slice(cursor: Cursor) -> DimSlice:
    """The `(offset, size, stride)` after `#sparse_tensor<slice`."""
    dim_slice: DimSlice = GRAMMAR.parse(cursor, "slice", _SliceBuilder(cursor))
    return dim_slice


def parse_level_type(text: str) -> LevelType:
    cursor = Cursor(Source(text))
    level: LevelType = GRAMMAR.parse(cursor, "level_type", _LevelBuilder(cursor))
    if not cursor.at_end:
        raise cursor.error("unexpected text after the level type")
    return level


def _end_before(cursor: Cursor, offset: int) -> int:
    """Where the token before the one at `offset` ends."""
    resume, cursor.pos = cursor.pos, offset
    end = cursor.previous_end()
    cursor.pos = resume
    return end


def _name_offset(cursor: Cursor, mnemonic: str, parameters: int) -> int:
    """mlir-opt reports a broken rule at the attribute's name, which a custom form leaves out."""
    name = _end_before(cursor, parameters) - len(mnemonic)
    return name if cursor.text.startswith(mnemonic, name) else parameters


def _suggestion(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:40], known, n=1)
    return did_you_mean(word, close[0]) if close else f"use one of {', '.join(known)}"


class _SliceBuilder:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.start = cursor.pos

    def read_bound(self) -> int | None:
        return self.cursor.optional_integer()

    def bound(self, offset: int, value: int | None = None) -> int | None:
        if value is not None and value < 0:
            raise self.cursor.error(NEGATIVE_BOUND, culprit=(offset, self.cursor.previous_end()))
        return value

    def slice(self, offset: int, *bounds: int | None) -> DimSlice:
        try:
            return DimSlice(*bounds)
        except Error as error:
            raise error.placed(
                self.cursor.source, _name_offset(self.cursor, "slice", self.start)
            ) from None


@lru_cache(maxsize=256)
def _level_type(keyword: str, sizes: tuple[int, ...], properties: tuple[str, ...]) -> LevelType:
    if keyword not in FORMATS:
        raise Error(f"unknown level format: {keyword}", hint=_suggestion(keyword, FORMATS))
    n, m = sizes or (0, 0)
    return LevelType(keyword, n=n, m=m, **dict.fromkeys(properties, True))


class _LevelBuilder:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor

    def plain_format(self, offset: int, word: Token) -> Format:
        return word[1], ()

    def read_size(self) -> int:
        cursor, offset = self.cursor, self.cursor.pos
        try:
            size = cursor.optional_integer()
        except Error:
            size = 2**63
        if size is None:
            raise cursor.error("expected valid integer for structured size")
        if not -(2**31) <= size < 2**31:
            messages = ("integer value too large", "failed to parse structured size")
            raise Error(Diagnostic(message, cursor.source, offset) for message in messages)
        if size < 0:
            raise cursor.error("expected structured size to be >= 0", offset)
        return size

    def structured(self, offset: int, *sizes: int) -> Format:
        if len(sizes) != 2:
            raise Error("expected exactly 2 structured sizes", hint="as in structured[2, 4]")
        if sizes[0] > sizes[1]:
            raise Error("expected n <= m in n_out_of_m", hint="n of every m elements are stored")
        return "structured", sizes

    def property(self, offset: int, word: Token) -> str:
        if word[1] not in PROPERTY_BITS:
            message = f"unknown level property: {word[1]}"
            hint = _suggestion(word[1], PROPERTY_BITS)
            raise self.cursor.error(message, offset, hint=hint, culprit=word.span(1))
        return word[1]

    def properties(self, offset: int, *names: str) -> tuple[str, ...]:
        return names

    def level_type(
        self, offset: int, format_: Format, properties: tuple[str, ...] | None
    ) -> LevelType:
        return _level_type(*format_, properties or ())


@define
class Scope:
    """One `map` as it is being read."""

    symbols: dict[str, AffineExpr] = field(factory=dict)
    variables: dict[str, AffineExpr] = field(factory=dict)
    dims: dict[str, AffineExpr] = field(factory=dict)
    inverse: Inverse = field(factory=list)
    results: list[AffineExpr] = field(factory=list)


class EncodingBuilder(_LevelBuilder):
    """Collects the entries of one encoding, and where they stand. `finish` applies the rules."""

    def __init__(self, reader: ValueReader) -> None:
        super().__init__(reader)
        self.reader = reader
        self.start = reader.pos
        self.scope = self.last_scope = Scope()
        self.dim_to_lvl = AffineMap(0, 0, ())
        self.lvl_types: list[LevelType] = []
        self.dim_slices: list[DimSlice | None] = []
        self.options: dict[str, Any] = {}
        self.unknown_key: str | None = None
        self.spans: dict[int | str, Span] = {}
        """Where each key's value and each level starts, and where the token after it does."""

    def finish(self) -> Encoding:
        try:
            encoding = Encoding(
                self.lvl_types, self.dim_to_lvl, dim_slices=self.dim_slices, **self.options
            )
        except rules.BrokenRule as broken:
            if broken.rule in rules.RULES_AFTER_WRITTEN_INVERSE:
                self._check_written_inverse()
            raise self.refusal(broken.problem) from None
        self._check_written_inverse()
        return encoding

    def _check_written_inverse(self) -> None:
        scope = self.last_scope
        if not any(scope.inverse) or scope.inverse == (inverse := invert(self.dim_to_lvl)):
            return
        hint = "leave out the dimensions' expressions"
        if inverse and scope.variables:
            name = list(scope.variables).__getitem__
            dims = zip(scope.dims, inverse, strict=True)
            written = [f"{dim} = {expr.render(name)}" if expr else dim for dim, expr in dims]
            hint += f", or write ({', '.join(written)})"
        message = "expected lvlToDim to be an inverse of dimToLvl"
        raise self.refusal(rules.Problem(message, hint, "dims"))

    def refusal(self, problem: rules.Problem) -> Error:
        """An error at the attribute's name, as in mlir-opt, that underlines the part at fault."""
        span = self.spans.get(problem.subject)
        return self.reader.error(
            problem.message,
            _name_offset(self.reader, "encoding", self.start),
            hint=problem.hint,
            culprit=span and (span[0], _end_before(self.reader, span[1])),
        )

    def _nothing(self, offset: int, *children: object) -> None:
        """Most rules have done their work by the time that they end."""

    encoding = symbols = level_variables = levels = bound_level = _nothing

    def read_old_key(self) -> Token | None:
        return None

    def key(self, offset: int, word: Token) -> str:
        return self.known_key(offset, word[1])

    def known_key(self, offset: int, key: str) -> str:
        if key not in _FIELDS:
            self.unknown_key = key
            self.spans[key] = (offset, self.reader.pos)
            hint = _suggestion(key, KEYS)
            raise self.refusal(rules.Problem(f"unexpected key: {key}", hint, key))
        return key

    def read_value(self) -> tuple[int, Any]:
        return self.reader.pos, self.reader.attribute()

    def entry(self, offset: int, key: str, placed_value: tuple[int, Attribute]) -> None:
        start, value = placed_value
        self.spans[key] = (start, self.reader.pos)
        if key not in _WIDTH_NAMES:
            if not isinstance(value, rules.Number):
                hint = "use an integer, a float or a #complex.number"
                raise self.refusal(rules.Problem(f"expected a numeric value for {key}", hint, key))
            self.options[_FIELDS[key]] = value
        elif isinstance(value, IntegerAttr) and value is not FALSE:
            self.options[_FIELDS[key]] = value.value
        else:
            message = f"expected an integral {_WIDTH_NAMES[key]} bitwidth"
            raise self.refusal(rules.Problem(message, "use 0 (index), 8, 16, 32 or 64", key))

    def map_entry(self, offset: int, mapping: None) -> None:
        """`map` has done the work."""

    def map(self, offset: int, *children: None) -> None:
        # As in mlir-opt, a second map replaces the first, but adds to its levels and slices.
        scope = self.last_scope = self.scope
        self.scope = Scope()
        self.spans["map"] = (offset, self.reader.pos)
        self.dim_to_lvl = AffineMap(len(scope.dims), len(scope.symbols), scope.results)
        self.dim_slices = list(as_slices(self.dim_slices))

    def _declare(self, name: Token, names: dict[str, AffineExpr], expr: AffineExpr) -> None:
        scope = self.scope
        if name[1] in scope.symbols or name[1] in scope.variables or name[1] in scope.dims:
            message = f"redefinition of identifier '{name[1]}'"
            raise self.reader.error(message, name.start(), culprit=name.span(1))
        names[name[1]] = expr

    def symbol(self, offset: int, name: Token) -> None:
        self._declare(name, self.scope.symbols, AffineSymbol(len(self.scope.symbols)))

    def variable(self, offset: int, name: Token) -> None:
        self._declare(name, self.scope.variables, AffineDim(len(self.scope.variables)))

    def dim_name(self, offset: int, name: Token) -> None:
        self._declare(name, self.scope.dims, AffineDim(len(self.scope.dims)))

    def _read_expr(self, names: dict[str, AffineExpr]) -> AffineExpr:
        symbols = self.scope.symbols
        return read_affine_expr(self.reader, lambda name: names.get(name) or symbols.get(name))

    def read_dim_expr(self) -> AffineExpr:
        return self._read_expr(self.scope.variables)

    def read_level_expr(self) -> AffineExpr:
        return self._read_expr(self.scope.dims)

    def read_slice(self) -> DimSlice:
        offset = self.reader.pos
        value = self.reader.attribute()
        if not isinstance(value, DimSlice):
            hint = "write #sparse_tensor<slice(offset, size, stride)>"
            raise self.reader.error("expected SparseTensorDimSliceAttr", offset, hint=hint)
        return value

    def dim(self, offset: int, name: None, expr: AffineExpr | None, part: DimSlice | None) -> None:
        self.scope.inverse.append(expr)
        self.dim_slices.append(part)

    def dims(self, offset: int, *dims: None) -> None:
        self.spans["dims"] = (offset, self.reader.pos)

    def level(self, offset: int, expr: AffineExpr, level: LevelType) -> None:
        self.spans[len(self.lvl_types)] = (offset, self.reader.pos)
        self.scope.results.append(expr)
        self.lvl_types.append(level)

    def binding(self, offset: int, name: Token) -> None:
        variable, position = self.scope.variables.get(name[1]), len(self.scope.results)
        if not isinstance(variable, AffineDim):
            hint = f"each level starts with one of {', '.join(self.scope.variables)} and '='"
            message = f"use of undeclared identifier '{name[1]}'"
            raise self.reader.error(message, offset, hint=hint, culprit=name.span(1))
        if variable.position != position:
            raise Error(
                f"Level-variable ordering mismatch. The variable '{name[1]}' was forward-declared "
                f"as the {_ordinal(variable.position)} level; but is bound by the "
                f"{_ordinal(position)} specification.",
                hint="bind level variables in the order of their declaration",
            )

    def bound_levels(self, offset: int, *levels: None) -> None:
        declared = len(self.scope.variables)
        if declared != len(levels):
            raise self.reader.error(
                "Level-rank mismatch between forward-declarations and specifiers. "
                f"Declared {declared} level-variables; but got {len(levels)} level-specifiers.",
                offset,
                hint=f"no level binds {list(self.scope.variables)[len(levels)]}",
            )


def _ordinal(number: int) -> str:
    """As in mlir-opt's message, which has "3th" and "21th" in it."""
    return {1: "1st", 2: "2nd"}.get(number, f"{number}th")
