"""Translates the encodings of LLVM 13 to 18, or any mix of their spellings, to today's."""

from __future__ import annotations

import os
import re
from typing import Any

from attrs import frozen

from irtext.core.values.affine import AffineMap
from irtext.diagnostics import Error
from irtext.sparse.encoding import DimSlice, Encoding, spell_map
from irtext.sparse.levels import LevelType
from irtext.sparse.reader import GRAMMAR, EncodingBuilder, Format, Span, read_slice
from irtext.syntax.cursor import BARE_ID, SPACE, Token, token
from irtext.syntax.edits import Edit, Rewrite
from irtext.syntax.grammars.grammar import Grammar
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.tokens import COMMENT, tokens_of, without_comments

_OLD_VALUES = Grammar(
    os.path.join(os.path.dirname(__file__), "legacy.lark"), ("level_names", "slices"), {}
)
_RENAMED_KEYS = {"pointerBitWidth": "posWidth", "indexBitWidth": "crdWidth"}
_PARTS_OF_THE_MAP = {
    "dimLevelType": "levels",
    "lvlTypes": "levels",
    "dimOrdering": "ordering",
    "higherOrdering": "blocking",
    "dimToLvl": "blocking",
    "slice": "slices",
    "dimSlices": "slices",
    "NEW_SYNTAX": "preview",
}
OLD_KEYS = frozenset([*_RENAMED_KEYS, *_PARTS_OF_THE_MAP])
TODAYS_KEYS = frozenset(["map", "posWidth", "crdWidth", "explicitVal", "implicitVal"])
_OLD_FORMATS = {"compressed24": "structured[2, 4]", "block2_4": "structured[2, 4]"}
_SUFFIXED_FORMAT = re.compile(r"(compressed(?:[-_]hi)?|singleton)([-_]nu)?([-_]no)?")
_QUOTED_KEY = token(f'"{BARE_ID}"')
_MAP_INPUTS = re.compile(rf"affine_map{SPACE}<((?:{COMMENT}|[^-])*+)")
_PREVIEW_CAVEAT = "LLVM 17 ignored the expressions of NEW_SYNTAX, so the meaning may change"


@frozen
class Translation:
    """An old encoding in today's spelling.

    `edits` are in order and do not overlap; `text` is the `<{...}>` once they are made. `encoding`
    is None if the result breaks a rule. `caveat` then says which, or else what deserves a look.
    """

    edits: tuple[Edit, ...]
    text: str
    encoding: Encoding | None
    caveat: str | None

    @property
    def hint(self) -> str:
        one_line = " ".join(without_comments(self.text).split())
        spelling = self.encoding or f"#sparse_tensor.encoding{one_line}"
        hint = f"today's spelling is {spelling}"
        return f"{hint} ({self.caveat})" if self.caveat else hint


def translate(reader: ValueReader) -> Translation | None:
    """Read the `<{...}>` at the cursor. None if it has no old spelling, or cannot be understood."""
    builder = _Translator(reader)
    try:
        GRAMMAR.parse(reader, "encoding", builder)
        builder.merge_parts_of_the_map()
    except Error:
        return None
    if not builder.edits:
        return None
    edits = tuple(sorted(builder.edits))
    start = builder.start
    within = (Edit(each.start - start, each.end - start, each.text) for each in edits)
    text = Rewrite(reader.text[start : reader.previous_end()], within).text
    try:
        return Translation(edits, text, builder.finish(), builder.caveat)
    except Error as error:
        return Translation(edits, text, None, f"but it is refused: {error.diagnostics[0].message}")


def hint_for(reader: ValueReader, key: str | None) -> str | None:
    """Help for the refused encoding at the cursor, if it or its unknown `key` is an old one."""
    if translation := translate(reader):
        return translation.hint
    if key in _PARTS_OF_THE_MAP:
        return "this key is now a part of map, as in map = (i) -> (i : compressed)"
    return f"this key is now {_RENAMED_KEYS[key]}" if key in _RENAMED_KEYS else None


def _todays_level(name: str) -> str:
    """The spelling of a level name such as `compressed-hi-nu`. Any other name stays."""
    found = _SUFFIXED_FORMAT.fullmatch(name)
    if not found:
        return _OLD_FORMATS.get(name, name)
    format_ = "loose_compressed" if found[1].endswith("hi") else found[1]
    return str(LevelType(format_, nonunique=bool(found[2]), nonordered=bool(found[3])))


class _OldValueBuilder:
    def __init__(self, reader: ValueReader) -> None:
        self.reader = reader

    def level_name(self, offset: int, name: Token) -> LevelType:
        return LevelType.parse(_todays_level(name[1][1:-1]))

    def read_slice(self) -> DimSlice:
        return read_slice(self.reader)

    def _listed(self, offset: int, *items: object) -> list[object]:
        return list(items)

    level_names = slices = _listed


class _Translator(EncodingBuilder):
    """Reads today's grammar, but takes the old words too and notes an edit for each."""

    def __init__(self, reader: ValueReader) -> None:
        super().__init__(reader)
        self.edits: list[Edit] = []
        self.caveat: str | None = None
        self.current_key = ""
        self.parts: dict[str, tuple[int, Any]] = {}
        self.entries: list[tuple[Span, bool]] = []
        """Where each entry stands, and whether it is a part of today's `map`."""

    def read_old_key(self) -> Token | None:
        return self.reader.match(_QUOTED_KEY)

    def key(self, offset: int, word: Token) -> str:
        name = word[1].strip('"')
        self.current_key = key = _RENAMED_KEYS.get(name, name)
        if key == "NEW_SYNTAX":
            self.edits.append(Edit(*word.span(1), "map"))
        elif key not in _PARTS_OF_THE_MAP and key != word[1]:
            self.edits.append(Edit(*word.span(1), key))
        return key if key in _PARTS_OF_THE_MAP else self.known_key(offset, key)

    def read_value(self) -> tuple[int, Any]:
        reader, part = self.reader, _PARTS_OF_THE_MAP.get(self.current_key)
        if part == "preview":
            return reader.pos, GRAMMAR.parse(reader, "map", self)
        if part in ("levels", "slices"):
            start = "level_names" if part == "levels" else "slices"
            return reader.pos, _OLD_VALUES.parse(reader, start, _OldValueBuilder(reader))
        return super().read_value()

    def entry(self, offset: int, key: str, placed_value: tuple[int, Any]) -> None:
        part = _PARTS_OF_THE_MAP.get(key)
        self.entries.append(((offset, self.reader.previous_end()), part is not None))
        if part is None:
            super().entry(offset, key, placed_value)
        elif part == "preview":
            self.caveat = _PREVIEW_CAVEAT
        else:
            self.parts[part] = placed_value

    def map_entry(self, offset: int, mapping: None) -> None:
        self.entries.append(((offset, self.reader.previous_end()), True))

    def plain_format(self, offset: int, word: Token) -> Format:
        if word[1] == "block" and self.reader.at("["):
            self.edits.append(Edit(*word.span(1), "structured"))
            return self.structured(offset, *self.reader.delimited("[]", self.read_size))
        return word[1], ()

    def property(self, offset: int, word: Token) -> str:
        return word[1] if word[1] == "high" else super().property(offset, word)

    def level_type(
        self, offset: int, format_: Format, properties: tuple[str, ...] | None
    ) -> LevelType:
        keyword, properties = format_[0], properties or ()
        if keyword == "compressed" and "high" in properties:
            keyword = "loose_compressed"
            properties = tuple(name for name in properties if name != "high")
        elif "high" in properties:
            raise Error("only a compressed level could be high")
        spelling = _todays_level(keyword)
        if spelling == format_[0]:
            return super().level_type(offset, format_, properties)
        base = LevelType.parse(spelling)
        sizes = (base.n, base.m) if base.is_structured else ()
        level = super().level_type(offset, (base.format.value, sizes), base.properties + properties)
        self.edits.append(Edit(offset, self.reader.previous_end(), str(level)))
        return level

    def merge_parts_of_the_map(self) -> None:
        """Turn the keys for level types, orderings and slices into a single `map`."""
        if not self.parts:
            return
        _, self.lvl_types = self.parts.get("levels", (0, self.lvl_types))
        _, self.dim_slices = self.parts.get("slices", (0, self.dim_slices))
        names = self._merge_orderings()
        mapping, slices = self.dim_to_lvl, [each for each in self.dim_slices if each]
        if len(mapping.results) != len(self.lvl_types) or len(slices) not in (0, mapping.dim_count):
            raise Error("the ranks of the old keys disagree")
        dims, symbols = names[: mapping.dim_count], names[mapping.dim_count :]
        if len(names) == mapping.input_count:
            text = spell_map(mapping, self.lvl_types, slices, dims.__getitem__, symbols.__getitem__)
        else:
            text = spell_map(mapping, self.lvl_types, slices)
        self._replace_parts_of_the_map(f"map = {text}")

    def _merge_orderings(self) -> list[str]:
        """Set `dim_to_lvl`, and give the user's names for its inputs where the text shows them."""
        orderings = [self.parts[part] for part in ("blocking", "ordering") if part in self.parts]
        if not orderings:
            if "map" not in self.spans:
                self.dim_to_lvl = AffineMap.identity(len(self.lvl_types))
            return [*self.last_scope.dims, *self.last_scope.symbols]
        if not all(isinstance(value, AffineMap) for _, value in orderings):
            raise Error("an ordering is an affine map")
        (offset, self.dim_to_lvl), *later = orderings
        for _, ordering in later:
            self.dim_to_lvl = ordering.compose(self.dim_to_lvl)
        inputs = _MAP_INPUTS.match(self.reader.text, offset)
        return re.findall(BARE_ID, without_comments(inputs[1])) if inputs else []

    def _replace_parts_of_the_map(self, text: str) -> None:
        """The first part becomes `text`. Each later one goes, with the comma before it."""
        replaced: list[Edit] = []
        previous_end = 0
        for (start, end), is_part in self.entries:
            if is_part and not replaced:
                replaced.append(Edit(start, end, text))
            elif is_part:
                replaced += self._removal(previous_end, start, end)
            previous_end = end
        self.edits = replaced + [
            edit
            for edit in self.edits
            if not any(each.start <= edit.start < each.end for each in replaced)
        ]

    def _removal(self, previous_end: int, start: int, end: int) -> list[Edit]:
        if "//" not in self.reader.text[previous_end:start]:
            return [Edit(previous_end, end, "")]
        comma = next(tokens_of(self.reader.source).between(previous_end, start)).start()
        return [Edit(comma, comma + 1, ""), Edit(start, end, "")]
