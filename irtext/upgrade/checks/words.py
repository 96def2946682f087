"""Upgrades what a pattern shows too little of for the rules, and finds what stays old."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irtext.core.context.registry import find_dialect, find_op
from irtext.history import MERGED_INTO, Change, changes_to
from irtext.history.change import VALUE
from irtext.sparse.legacy import OLD_KEYS
from irtext.upgrade.checks.draft import Statement
from irtext.upgrade.checks.masks import GAP, HOLE
from irtext.upgrade.checks.output import Output
from irtext.upgrade.rules.encodings import OLD_DTYPE, OLD_LEVEL

_NAME = re.compile(r"(?:(?<![\w.#!@%$-])|(?<=\d_))[a-z]\w*+\.(?:(?!0mask)[\w.])++")
_OLD_SPELLING = re.compile(
    rf"\b(?:{'|'.join(sorted(OLD_KEYS - {'slice'}))})\b|{OLD_LEVEL}|{OLD_DTYPE}"
    r"|!llvm\.ptr<[a-z!]\w*+|\boffset: [-?\w]++, strides:|\boperand_segment_sizes = dense"
    r"|(?<=_spec<)#dlti\.dl_entry"
)
_ONLY_WARNS = "float_extreme"
_is_plain = re.compile(rf"(?:%[\w#-]++|{HOLE}|[\s,:\"'])*+").fullmatch
_is_bare = re.compile(rf"[\"']?\s*+(?:{HOLE}.*)?").fullmatch
_OPERANDS = rf"(?:%[\w#-]++|{HOLE}|[ ,])*+"
_GENERIC_START = re.compile(r'"(?P<name>(?:tosa|stablehlo|chlo)\.\w++)"(?P<rest>.*)')
_generic_rest = re.compile(rf"\(({_OPERANDS})(?:\)(.*))?|").fullmatch
_ON_ENTRY_BLOCK = re.compile(r"(?<=\):) *+// no predecessors")
_CONSTANT = re.compile(r'(?<="tosa\.const"\(\) )<?\{values? = ([^{}]*+)(\}>?)?')
_UNTYPED_INIT = re.compile(r"\blinalg\.init_tensor \[([^]]*+)\](?= *+(?::|\Z|0mask))")


def respell(statement: Statement, output: Output) -> None:
    for at, line in enumerate(statement.new):
        line = _UNTYPED_INIT.sub(_as_empty, line)
        line = _CONSTANT.sub(lambda found: f"<{{values = {found[1]}{'}>' * bool(found[2])}", line)
        if output.test.predates(15):
            line = _ON_ENTRY_BLOCK.sub("", line)
        rest = " ".join(statement.new[at + 1 :])
        for found in reversed([*_NAME.finditer(line)]):
            if new := _successor(found[0], line[found.end() :], rest, statement.suffix):
                line = line[: found.start()] + new + line[found.end() :]
        statement.new[at] = line
    if output.has_custom_forms:
        statement.new[0] = _GENERIC_START.sub(_in_custom_form, statement.new[0])


def _as_empty(found: re.Match[str]) -> str:
    sizes = [each for each in found[1].split(", ") if each and not each.isdigit()]
    is_clear = all(re.fullmatch(r"%[\w#-]++", each) for each in sizes)
    return f"tensor.empty({', '.join(sizes)})" if is_clear else found[0]


def _has_custom_form(name: str) -> bool:
    """Some ops of StableHLO are printed in it only at times."""
    definition = find_op(name)
    if not (definition and definition.syntax()[1]):
        return False
    return name.startswith("tosa.") or not definition.fits_custom_form


def _in_custom_form(found: re.Match[str]) -> str:
    """That of `tosa` is the generic one, less its quotes and some brackets."""
    name, rest = found["name"], _generic_rest(found["rest"])
    definition = find_op(name)
    if not (rest and definition and _has_custom_form(name)):
        return found[0]
    if not found["rest"]:
        return name
    if not name.startswith("tosa.") or definition.regions or name == "tosa.yield":
        return found[0]
    return f"{name} {rest[1]}{(rest[2] or '').replace('<{', '{').replace('}>', '}')}".rstrip()


def _ending_of(name: str, following: str) -> Change | None:
    """The change that ended this name. A pattern that stops after it may match a longer one."""
    change = next((each for each in changes_to(name) if each.ops[name] != name), None)
    if change and (not following or re.match(HOLE, following)):
        dialect = find_dialect(name.partition(".")[0])
        if dialect and any(each.startswith(name) for each in dialect.ops):
            return None
    return change


def _successor(name: str, following: str, later_lines: str, suffix: str) -> str | None:
    """The new name, if that is all that has to change."""
    change = _ending_of(name, following)
    new = change and change.ops[name]
    if not change or not new:
        return None
    if change.rule and new in MERGED_INTO:
        return new if suffix != "NOT" and _is_bare(following) and not later_lines else None
    return new if change.rule in ("", _ONLY_WARNS) or _is_plain(following + later_lines) else None


def old_names_in(pattern: str) -> Iterator[str]:
    """What became of each op in the pattern of a `CHECK-NOT` that no longer exists."""
    for found in _NAME.finditer(pattern):
        if change := _ending_of(found[0], pattern[found.end() :]):
            yield _fate(found[0], change, "NOT")


def why_stale(statement: Statement, output: Output) -> str:
    text = f" {GAP} ".join(filter(None, statement.new))
    if old := _OLD_SPELLING.search(text):
        return f"it has the old spelling '{old[0].lstrip(': ')}'"
    for found in _NAME.finditer(text):
        name, following = found[0], text[found.end() :]
        if change := _ending_of(name, following):
            return _fate(name, change, statement.suffix)
        if name in output.test.reinterpreted:
            return f"this file's '{name}' is rewritten to keep its meaning"
        for change in changes_to(name):
            is_certain = not (statement.has_wildcards and VALUE in change.pattern)
            is_certain |= output.test.predates(change.release)
            if is_certain and _shows_old_syntax(change, following.removeprefix('"').lstrip()):
                return f"'{name}' changed in LLVM {change.release}: {change.plain_summary}"
    generic = _GENERIC_START.search(text)
    if generic and output.has_custom_forms and _has_custom_form(generic["name"]):
        return f"'{generic['name']}' is now printed in its custom form"
    return ""


def _shows_old_syntax(change: Change, following: str) -> bool:
    """Only what is shown counts: a pattern may end anywhere, and a hole may hide anything."""
    found = re.match(change.pattern, following) if change.pattern else None
    if not found:
        return False
    rest = following[found.end() - found[0].endswith("0") :].lstrip()  # a hole starts with a digit
    looks_for_a_lack = "(?!" in change.pattern
    return not looks_for_a_lack or bool(rest and not re.match(HOLE, rest))


def _fate(name: str, change: Change, suffix: str) -> str:
    new, summary = change.ops[name], change.plain_summary
    fate = f"is now '{new}'" if new else f"was removed in LLVM {change.release}"
    consequence = ", so this can no longer fail" if suffix == "NOT" else ""
    return f"'{name}' {fate}{f' ({summary})' if summary else ''}{consequence}"
