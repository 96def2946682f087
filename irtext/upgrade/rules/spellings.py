"""Rules for types and attributes, wherever they stand in code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irtext.diagnostics import Diagnostic
from irtext.syntax.cursor import SPACE, STRING, SUFFIX_ID
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar
from irtext.upgrade.old_syntax.pointers import llvm_types, typed_pointers, with_llvm_prefix

_BUFFERIZATION_KEYS = {"inplaceable": "writable", "buffer_layout": "buffer_layout"}
_declares_runner_function = re.compile(
    r"(?:\w++\.)?func(?:\s++private)?\s++@(print_(?:memref_[if](?:8|32|64)|flops))\s*+\("
).match
SHORT_LIST = r"dense<(?P<numbers>[][\d,\s-]*+)>\s*+:\s*+(?:vector|tensor)<(?P<count>\d{1,4})xi32>"
_is_short_list = re.compile(SHORT_LIST).fullmatch


def in_code(cursor: RuleCursor, pattern: str) -> Iterator[re.Match[str]]:
    return (
        found for found in re.finditer(pattern, cursor.text) if cursor.tokens.is_code(found.start())
    )


def small_integers(dense: Fragment) -> list[int]:
    """The elements of a short list that was once written `dense<[1, 2]> : vector<2xi32>`."""
    found = _is_short_list(dense.text)
    if not found:
        raise Unfamiliar
    numbers = [int(each) for each in re.findall(r"-?\d{1,18}", found["numbers"])]
    return numbers * int(found["count"]) if len(numbers) == 1 else numbers


@rule()
def type_alias(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, rf"!{SUFFIX_ID}{SPACE}={SPACE}(type\b[ \t]*+)"):
        yield Edit(*found.span(1), "")


@rule()
def quoted_body(cursor: RuleCursor) -> Edits:
    """Another project's dialect may still want the quotes."""
    dialects = "chlo|gpu|linalg|llvm|sparse_tensor|stablehlo|vector"
    for found in in_code(cursor, rf'[#!](?:{dialects})<("([^"\\\n]++)")>'):
        yield Edit(*found.span(1), found[2])


@rule()
def dense_array(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r"\[:([if]\d++)\b *+([-+\w.,\s]*+)\]"):
        yield Edit(*found.span(), f"array<{found[1]}{': ' * bool(found[2])}{found[2]}>")


@rule()
def segment_sizes(cursor: RuleCursor) -> Edits:
    key = r"(?P<key>(?:operand|result)_segment_sizes)"
    for found in re.finditer(rf'{key}"?\s*+=\s*+(?P<value>{SHORT_LIST})', cursor.text):
        if cursor.tokens.is_code(found.start("value")):
            value = cursor.fragment(*found.span("value"))
            yield Edit(*found.span("key"), found["key"].replace("_segment_sizes", "SegmentSizes"))
            yield value.becomes(f"array<i32: {', '.join(map(str, small_integers(value)))}>")


@rule()
def elided(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r'opaque<"(?:_|elided_large_const)",\s*+"0xDEADBEEF">'):
        yield Edit(*found.span(), "dense_resource<__elided__>")


@rule()
def scalable_sizes(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r"vector<(?:\d++x)*+\[(\d++(?:x\d++)++)\]"):
        yield Edit(*found.span(1), found[1].replace("x", "]x["))


@rule()
def linear_mapping(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r"#gpu\.linear<([xyz])>"):
        yield Edit(*found.span(), f"#gpu.thread<linear_dim_{'xyz'.index(found[1])}>")


@rule()
def empty_fastmath(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r"#llvm\.fastmath<>"):
        yield Edit(*found.span(), "#llvm.fastmath<none>")


@rule()
def layout_entry(cursor: RuleCursor) -> Edits:
    for found in in_code(
        cursor, rf"#dlti\.dl_entry<(?:[if]\d++|bf16|!llvm\.ptr[^,]*+),\s*+{SHORT_LIST}"
    ):
        yield Edit(found.end() - len("32>"), found.end(), "64>")


@rule()
def compile_unit(cursor: RuleCursor) -> Edits:
    """Units that are spelled alike were one attribute, and must stay so."""
    numbers: dict[str, int] = {}
    taken = [*map(int, re.findall(r"distinct\s*\[\s*(\d{1,18})", cursor.text))]
    for found in in_code(cursor, rf"#llvm\.di_compile_unit(?=<{SPACE}sourceLanguage\b)"):
        cursor.move_to(found.end())
        try:
            fields = cursor.bracketed("<>").items
        except Unfamiliar:
            continue
        if not any(re.match(r"id\s*=", each.text) for each in fields):
            spelling = "".join("".join(each.code for each in fields).split())
            number = numbers.setdefault(spelling, max(taken, default=-1) + 1 + len(numbers))
            yield fields[0].preceded_by(f"id = distinct[{number}]<>, ")


@rule()
def device_name(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, rf"{STRING}{SPACE}(:)(?={SPACE}#dlti\.target_device_spec<)"):
        yield Edit(*found.span(1), "=" if cursor.text[found.start(1) - 1].isspace() else " =")


@rule()
def memory_effects(cursor: RuleCursor) -> Edits:
    """What is now told apart was a part of `other` or of `inaccessibleMem`."""
    fields = r"<other = (\w++), argMem = \w++, inaccessibleMem = (\w++)()>"
    for found in in_code(cursor, rf"#llvm\.memory_effects{fields}"):
        if cursor.text.endswith("memory = ", 0, found.start()):
            yield Edit(found.start() - len(" = "), found.start(), "_effects = ")
        targets = f"targetMem0 = {found[2]}, targetMem1 = {found[2]}"
        yield Edit(*found.span(3), f", errnoMem = {found[1]}, {targets}")


@rule()
def llvm_array(cursor: RuleCursor) -> Edits:
    for _, parameters in llvm_types(cursor, "array", 0, len(cursor.text)):
        for found in re.finditer(r"(?:^|\barray)<\d++( ?x(?=[\w!]))", parameters.text):
            yield Edit(parameters.start + found.start(1), parameters.start + found.end(1), " x ")


@rule()
def llvm_vector(cursor: RuleCursor) -> Edits:
    for start, parameters in llvm_types(cursor, "vec", 0, len(cursor.text)):
        shape = re.fullmatch(r"(?s)(\?\s*x\s*)?(\d+)\s*x\s*(.+)", parameters.text[1:-1].strip())
        if shape:
            size = f"[{shape[2]}]" if shape[1] else shape[2]
            start -= len("!llvm.") * cursor.text.endswith("!llvm.", 0, start)
            yield Edit(start, parameters.end, f"vector<{size}x{with_llvm_prefix(shape[3])}>")


@rule()
def opaque_pointer(cursor: RuleCursor) -> Edits:
    for pointer in typed_pointers(cursor, 0, len(cursor.text)):
        yield pointer.parameters.becomes(pointer.opaque.removeprefix("!llvm.ptr"))


@rule()
def bufferization_key(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, rf"linalg\.({'|'.join(_BUFFERIZATION_KEYS)})(?=\s*+=)"):
        yield Edit(*found.span(), f"bufferization.{_BUFFERIZATION_KEYS[found[1]]}")


@rule()
def escape_key(cursor: RuleCursor) -> Edits:
    for found in in_code(cursor, r"bufferization\.escape\s*+=\s*+\[([\w,\s]*+)\]"):
        cursor.move_to(max(cursor.text.rfind("{", max(found.start() - 1000, 0), found.start()), 0))
        try:
            dictionary = cursor.bracketed("{}")
        except Unfamiliar:
            continue
        if any(item.start == found.start() for item in dictionary.items):
            yield cursor.without_entries(dictionary, "bufferization.escape")
            if "false" in found[1]:
                message = "bufferization no longer frees this: run --buffer-deallocation-pipeline"
                cursor.warn(message, found.start())


@rule()
def runner_function(cursor: RuleCursor) -> Edits:
    """A function with a body is the program's own, and after release 14 so is one without."""
    if "@print_" not in cursor.text or (cursor.from_release or 0) > 14:
        return
    for op in cursor.record.ops:
        found = _declares_runner_function(cursor.text, op.name_start)
        if not found or op.regions:
            continue
        first, *rest = found[1].split("_")
        new = first + "".join(word.capitalize() for word in rest)
        if cursor.from_release and f"@{new}" not in cursor.text:
            uses = in_code(cursor, rf"@{found[1]}(?![\w$.])")
            yield from (Edit(*use.span(), f"@{new}") for use in uses)
            return  # a second module may declare the same name
        else:
            message = f"since LLVM 15, the runner's library calls this function {new}"
            advice = "" if cursor.from_release else "; say with --from which release this is for"
            cursor.remarks.append(Diagnostic(message + advice, None, found.start(1)))
