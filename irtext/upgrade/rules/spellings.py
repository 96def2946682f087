"""Rules for types and attributes, wherever they stand in code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irtext.diagnostics import Diagnostic
from irtext.syntax.cursor import SPACE, STRING, SUFFIX_ID
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar
from irtext.upgrade.pointers import in_full, llvm_types, typed_pointers
from irtext.upgrade.site import Edits, Site, rule

_BUFFERIZATION_KEYS = {"inplaceable": "writable", "buffer_layout": "buffer_layout"}
_declares_runner_function = re.compile(
    r"(?:\w++\.)?func(?:\s++private)?\s++@(print_(?:memref_[if](?:8|32|64)|flops))\s*+\("
).match
SHORT_LIST = r"dense<(?P<numbers>[][\d,\s-]*+)>\s*+:\s*+(?:vector|tensor)<(?P<count>\d{1,4})xi32>"
_is_short_list = re.compile(SHORT_LIST).fullmatch


def in_code(site: Site, pattern: str) -> Iterator[re.Match[str]]:
    return (
        found for found in re.finditer(pattern, site.text) if site.tokens.is_code(found.start())
    )


def small_integers(site: Site, dense: Piece) -> list[int]:
    """The elements of a short list that was once written `dense<[1, 2]> : vector<2xi32>`."""
    found = _is_short_list(dense.text)
    if not found:
        raise Unfamiliar
    numbers = [int(each) for each in re.findall(r"-?\d{1,18}", found["numbers"])]
    return numbers * int(found["count"]) if len(numbers) == 1 else numbers


@rule()
def type_alias(site: Site) -> Edits:
    for found in in_code(site, rf"!{SUFFIX_ID}{SPACE}={SPACE}(type\b[ \t]*+)"):
        yield Edit(*found.span(1), "")


@rule()
def quoted_body(site: Site) -> Edits:
    """Another project's dialect may still want the quotes."""
    dialects = "gpu|linalg|llvm|sparse_tensor|vector"
    for found in in_code(site, rf'[#!](?:{dialects})<("([^"\\\n]++)")>'):
        yield Edit(*found.span(1), found[2])


@rule()
def dense_array(site: Site) -> Edits:
    for found in in_code(site, r"\[:([if]\d++)\b *+([-+\w.,\s]*+)\]"):
        yield Edit(*found.span(), f"array<{found[1]}{': ' * bool(found[2])}{found[2]}>")


@rule()
def segment_sizes(site: Site) -> Edits:
    key = r"(?P<key>(?:operand|result)_segment_sizes)"
    for found in re.finditer(rf'{key}"?\s*+=\s*+(?P<value>{SHORT_LIST})', site.text):
        if site.tokens.is_code(found.start("value")):
            value = site.piece(*found.span("value"))
            yield Edit(*found.span("key"), found["key"].replace("_segment_sizes", "SegmentSizes"))
            yield value.becomes(f"array<i32: {', '.join(map(str, small_integers(site, value)))}>")


@rule()
def elided(site: Site) -> Edits:
    for found in in_code(site, r'opaque<"(?:_|elided_large_const)",\s*+"0xDEADBEEF">'):
        yield Edit(*found.span(), "dense_resource<__elided__>")


@rule()
def scalable_sizes(site: Site) -> Edits:
    for found in in_code(site, r"vector<(?:\d++x)*+\[(\d++(?:x\d++)++)\]"):
        yield Edit(*found.span(1), found[1].replace("x", "]x["))


@rule()
def linear_mapping(site: Site) -> Edits:
    for found in in_code(site, r"#gpu\.linear<([xyz])>"):
        yield Edit(*found.span(), f"#gpu.thread<linear_dim_{'xyz'.index(found[1])}>")


@rule()
def empty_fastmath(site: Site) -> Edits:
    for found in in_code(site, r"#llvm\.fastmath<>"):
        yield Edit(*found.span(), "#llvm.fastmath<none>")


@rule()
def layout_entry(site: Site) -> Edits:
    for found in in_code(
        site, rf"#dlti\.dl_entry<(?:[if]\d++|bf16|!llvm\.ptr[^,]*+),\s*+{SHORT_LIST}"
    ):
        yield Edit(found.end() - len("32>"), found.end(), "64>")


@rule()
def compile_unit(site: Site) -> Edits:
    """Units that are spelled alike were one attribute, and must stay so."""
    numbers: dict[str, int] = {}
    taken = [*map(int, re.findall(r"distinct\s*\[\s*(\d{1,18})", site.text))]
    for found in in_code(site, rf"#llvm\.di_compile_unit(?=<{SPACE}sourceLanguage\b)"):
        site.move_to(found.end())
        try:
            fields = site.bracketed("<>").items
        except Unfamiliar:
            continue
        if not any(re.match(r"id\s*=", each.text) for each in fields):
            spelling = "".join("".join(each.code for each in fields).split())
            number = numbers.setdefault(spelling, max(taken, default=-1) + 1 + len(numbers))
            yield fields[0].preceded_by(f"id = distinct[{number}]<>, ")


@rule()
def device_name(site: Site) -> Edits:
    for found in in_code(site, rf"{STRING}{SPACE}(:)(?={SPACE}#dlti\.target_device_spec<)"):
        yield Edit(*found.span(1), "=" if site.text[found.start(1) - 1].isspace() else " =")


@rule()
def memory_effects(site: Site) -> Edits:
    """What is now told apart was a part of `other` or of `inaccessibleMem`."""
    fields = r"<other = (\w++), argMem = \w++, inaccessibleMem = (\w++)()>"
    for found in in_code(site, rf"#llvm\.memory_effects{fields}"):
        if site.text.endswith("memory = ", 0, found.start()):
            yield Edit(found.start() - len(" = "), found.start(), "_effects = ")
        targets = f"targetMem0 = {found[2]}, targetMem1 = {found[2]}"
        yield Edit(*found.span(3), f", errnoMem = {found[1]}, {targets}")


@rule()
def llvm_array(site: Site) -> Edits:
    for _, parameters in llvm_types(site, "array", 0, len(site.text)):
        for found in re.finditer(r"(?:^|\barray)<\d++( ?x(?=[\w!]))", parameters.text):
            yield Edit(parameters.start + found.start(1), parameters.start + found.end(1), " x ")


@rule()
def llvm_vector(site: Site) -> Edits:
    for start, parameters in llvm_types(site, "vec", 0, len(site.text)):
        shape = re.fullmatch(r"(?s)(\?\s*x\s*)?(\d+)\s*x\s*(.+)", parameters.text[1:-1].strip())
        if shape:
            size = f"[{shape[2]}]" if shape[1] else shape[2]
            start -= len("!llvm.") * site.text.endswith("!llvm.", 0, start)
            yield Edit(start, parameters.end, f"vector<{size}x{in_full(shape[3])}>")


@rule()
def opaque_pointer(site: Site) -> Edits:
    for pointer in typed_pointers(site, 0, len(site.text)):
        yield pointer.parameters.becomes(pointer.opaque.removeprefix("!llvm.ptr"))


@rule()
def bufferization_key(site: Site) -> Edits:
    for found in in_code(site, rf"linalg\.({'|'.join(_BUFFERIZATION_KEYS)})(?=\s*+=)"):
        yield Edit(*found.span(), f"bufferization.{_BUFFERIZATION_KEYS[found[1]]}")


@rule()
def escape_key(site: Site) -> Edits:
    for found in in_code(site, r"bufferization\.escape\s*+=\s*+\[([\w,\s]*+)\]"):
        site.move_to(max(site.text.rfind("{", max(found.start() - 1000, 0), found.start()), 0))
        try:
            dictionary = site.bracketed("{}")
        except Unfamiliar:
            continue
        if any(item.start == found.start() for item in dictionary.items):
            yield site.without_entries(dictionary, "bufferization.escape")
            if "false" in found[1]:
                message = "bufferization no longer frees this: run --buffer-deallocation-pipeline"
                site.warn(message, found.start())


@rule()
def runner_function(site: Site) -> Edits:
    """A function with a body is the program's own, and after release 14 so is one without."""
    if site.from_release and site.from_release > 14:
        return
    for op in site.record.ops:
        found = _declares_runner_function(site.text, op.name_start)
        if not found or op.regions:
            continue
        first, *rest = found[1].split("_")
        new = first + "".join(word.capitalize() for word in rest)
        if site.from_release and f"@{new}" not in site.text:
            uses = in_code(site, rf"@{found[1]}(?![\w$.])")
            yield from (Edit(*use.span(), f"@{new}") for use in uses)
            return  # a second module may declare the same name
        else:
            message = f"since LLVM 15, the runner's library calls this function {new}"
            advice = "" if site.from_release else "; say with --from which release this is for"
            site.remarks.append(Diagnostic(message + advice, None, found.start(1)))
