"""Changes text token by token, so that most inputs get past the lexer."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random

from fuzzing.op_mutator import operate

_BRACKETED = r"<(?:[^<>\n]|->|<(?:[^<>\n]|->|<[^<>\n]*>)*>)*>"
_SCALAR = r"[su]?i\d+|b?f\d+\w*|index"
_TYPE = (
    rf"(?:tensor|memref|vector|complex|tuple){_BRACKETED}|![\w.]+(?:{_BRACKETED})?|\b(?:{_SCALAR})"
)
_ATTRIBUTE = rf"(?:#[\w.]+|dense|array|affine_map|affine_set|strided){_BRACKETED}|#\w+"
_OP_NAME = r"(?<![#!\w])[a-z_]+\.[a-z_][\w.]+"
_NUMBER = r"-?\d+(?:\.\d*(?:e[-+]?\d+)?)?|\?"
_TOKEN = r'[%@^#!]?[\w.$]+|"[^"\n]*"|->|\S'

# Each kind of piece, with odd spellings of it that the seeds may lack.
_ODD_PIECES = {
    _TYPE: "i0 i1 si8 ui64 index none f80 f4E2M1FN complex<i1> tuple<> tensor<f32> tensor<*xf32>"
    " tensor<0xi1> tensor<?x?xindex> memref<f32> memref<*xi8> memref<?xvector<2xf32>> vector<f32>"
    " memref<4xf32,strided<[?],offset:?>> memref<4xf32,affine_map<(d0)->(d0,d0)>> memref<2xi8,1>"
    " vector<[4]xi1> vector<1x1xindex> !x.y (i1)->i1",
    _ATTRIBUTE: 'unit true 0 -1 1.0 "" @f @a::@b [] [[]] [0] [[0,1],[]] ["x"] [unit] {} i32 #x.y'
    " array<i32> array<i64> array<i64:-1> array<i32:1,1> array<i1:true> dense<1>:tensor<2xi64>"
    " affine_map<()->()> affine_map<(d0)[s0]->(s0)> affine_set<():()> distinct[0]<> loc(unknown)",
    _NUMBER: "0 1 2 3 -1 -2 ? 64 255 65536 2147483648 4294967296 9223372036854775807 0x7F 0.0 -0.0"
    " -9223372036854775808 9223372036854775808 18446744073709551616 1e400 1.0e-400",
    rf"(?<=[x<])(?:{_SCALAR})": "i1 i0 index complex<f32> vector<2xf32> !x.y",
    r"\d+x|\?x": "0x 1x ?x *x [2]x 2x2x 4611686018427387904x",
    r"\[[^][\n]*\]": "[] [0] [-1] [1,0] [0,0] [[0]] [true]",
    r"\([^()\n]*\)": "() (d0)",
    r"\{[^{}]*\}": "{} {x}",
    r'"[^"\n]*"': r'"" "\00" "\FF\"" "é" "a.b"',
    r"%[\w#]+": "%0#1 %0:2",
    r"[@^]\w+": '@"" ^bb0',
    r"\b[a-zA-Z_]\w*": "x",
    _OP_NAME: "x.y",
    _TOKEN: '\0 \x1b \x0c \x85 \u2028 \ufeff \udcff \u0663 \xb2 \\ " // {-# #-} - * :',
}
_PIECES = list(_ODD_PIECES)
_ENTRY = rf"\w+ = (?:{_ATTRIBUTE}|\[[^=\n]*\]|[^,}}\n]+)"


class Mutator:
    """`respell` gives another spelling of a text, or None if the text does not parse."""

    def __init__(self, seeds: Sequence[str], respell: Callable[[str], str | None]) -> None:
        self._respell = cache(respell)
        self._seeds = seeds
        by_op = defaultdict(list)
        for seed in seeds:
            for name in sorted(set(re.findall(_OP_NAME, seed))) or [""]:
                by_op[name].append(seed)
        self._by_op = list(by_op.items())

    def next_input(self, interesting: str, random: Random) -> str:
        """A change to an input that reached new code, or to a seed, where each op is as likely."""
        focus, relatives = random.choice(self._by_op)
        text = interesting
        if not text or random.random() < 0.7:
            text = random.choice(relatives)
            for _ in range(3):
                if respelt := self._respell(text):
                    vary = partial(self._vary, random.choice(relatives), random)
                    is_module = respelt.endswith(" : () -> ()\n\n") and random.random() < 0.7
                    if is_module and (changed := operate(text, focus, vary, random)):
                        return changed
                    text = random.choice([text, respelt])
                    break
                text = random.choice(relatives)
        for _ in range(random.choice([1, 1, 1, 1, 2, 3])):
            donor = random.choice([text, random.choice(relatives), random.choice(self._seeds)])
            text = _Change(text, focus, donor, random).apply()
        return text

    def _vary(self, donor: str, random: Random, spelling: str, is_type: bool) -> str:
        change = _Change(spelling, "", self._respell(donor) or donor, random)
        for _ in range(8):
            with suppress(IndexError):
                if random.random() < 0.3:
                    return change.material(_TYPE if is_type else _ATTRIBUTE)
                return change.reshape() if is_type or random.random() < 0.6 else change.relist()
        return spelling


class _Change:
    """One change to a text, most often in a line with `focus`, with material from `donor`."""

    def __init__(self, text: str, focus: str, donor: str, random: Random) -> None:
        self._text, self._donor, self._random = text, donor, random
        lines = list(re.finditer(r".+\n?|\Z", text))
        focused = [line for line in lines if focus in line[0]]
        self._line = random.choice(focused if focused and random.random() < 0.8 else lines)

    def apply(self) -> str:
        weights = {
            self._replace_one: 8,
            self._replace_all: 6,
            self._retype: 5,
            self.relist: 4,
            self._change_entry: 4,
            self._insert_or_delete: 2,
            self._change_line: 3,
        }
        for change in self._random.choices(list(weights), list(weights.values()), k=8):
            try:
                return change()
            except IndexError:  # the text has no such piece
                continue
        return self._text + self._donor

    def _site(self, pattern: str) -> re.Match[str]:
        found = re.compile(pattern).finditer
        near = list(found(self._text, *self._line.span())) if self._random.random() < 0.85 else []
        return self._random.choice(near or list(found(self._text)))

    def material(self, pattern: str) -> str:
        if pattern in _ODD_PIECES and self._random.random() < 0.45:
            return self._random.choice(_ODD_PIECES[pattern].split(" "))
        return str(self._random.choice(re.findall(pattern, self._donor)))

    def _put(self, site: re.Match[str], new: str) -> str:
        return self._text[: site.start()] + new + self._text[site.end() :]

    def _replace_one(self) -> str:
        pattern = self._random.choice(_PIECES)
        return self._put(self._site(pattern), self.material(pattern))

    def _replace_all(self) -> str:
        """A type is spelled at a value's definition and at each use, so all must change."""
        pattern = self._random.choice([_TYPE, _TYPE, *_PIECES])
        return self._text.replace(self._site(pattern)[0], self.material(pattern))

    def _retype(self) -> str:
        old = self._site(_TYPE)[0]
        return self._text.replace(old, _Change(old, "", self._donor, self._random).reshape())

    def reshape(self) -> str:
        pattern = self._random.choice(_PIECES[2:5])
        new = self.material(pattern) if self._random.random() < 0.8 else ""
        return self._put(self._site(pattern), new)

    def relist(self) -> str:
        site = self._site(r"(?<=[(\[{<:])[^][(){}<:\n]*(?=[)\]}>])|(?<=\[).*(?=\])")
        items = site[0].split(",")
        count = max(0, len(items) + self._random.choice([-1, 0, 1]))
        return self._put(site, ",".join(self._random.sample(items * 2, count)))

    def _change_entry(self) -> str:
        site = self._site(_ENTRY)
        name = site[0].partition(" ")[0]
        entries = [f"{name} = {self.material(_ATTRIBUTE)}", f"{site[0]}, {self.material(_ENTRY)}"]
        return self._put(site, self._random.choice([*entries, entries[0], name, "x"]))

    def _insert_or_delete(self) -> str:
        site = self._site(self._random.choice(_PIECES))
        if self._random.random() < 0.5:
            return self._put(site, "")
        return self._put(site, f"{site[0]} {self.material(self._random.choice(_PIECES))}")

    def _change_line(self) -> str:
        line, others = self._line[0], self._donor.splitlines(keepends=True)
        first = self._random.choice(range(len(others)))
        spliced = "".join(others[first : first + self._random.choice([1, 1, 3, 100])])
        return self._put(self._line, self._random.choice(["", line * 2, spliced, spliced + line]))
