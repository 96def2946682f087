"""Rules for `llvm`. Those that need a pointer's element type run before pointers lose it."""

from __future__ import annotations

import re
from functools import lru_cache

from irtext.diagnostics import Error
from irtext.source.recording.record import WrittenOp
from irtext.syntax.edits import Edit
from irtext.upgrade.pieces import Piece, Unfamiliar, only
from irtext.upgrade.pointers import TypedPointer, typed_pointers
from irtext.upgrade.rules.spellings import SHORT_LIST, small_integers
from irtext.upgrade.site import Edits, Form, Site, rule

_FLAGS = {
    "llvm.intr.abs": (1, ["is_int_min_poison"]),
    "llvm.intr.ctlz": (1, ["is_zero_poison"]),
    "llvm.intr.cttz": (1, ["is_zero_poison"]),
    "llvm.intr.memcpy": (3, ["isVolatile"]),
    "llvm.intr.memmove": (3, ["isVolatile"]),
    "llvm.intr.memset": (3, ["isVolatile"]),
    "llvm.intr.prefetch": (1, ["rw", "hint", "cache"]),
}
_IMPLIED_TYPES = {
    "llvm.intr.coro.begin": "(!llvm.token, !llvm.ptr) ->",
    "llvm.intr.coro.free": "(!llvm.token, !llvm.ptr) ->",
    "llvm.intr.coro.id": "(i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) ->",
    "llvm.intr.coro.resume": "!llvm.ptr",
    "llvm.intr.coro.save": "(!llvm.ptr) ->",
    "llvm.intr.eh.typeid.for": "(!llvm.ptr) ->",
    "llvm.intr.stackrestore": "!llvm.ptr",
    "llvm.intr.vacopy": "!llvm.ptr, !llvm.ptr",
    "llvm.intr.vaend": "!llvm.ptr",
    "llvm.intr.vastart": "!llvm.ptr",
}
_KEYS_WITH_POINTEE = ("llvm.byval", "llvm.sret")
_find_old_weights = re.compile(
    rf"weights(?:(?P<clause>\()|\s*+=\s*+)(?P<value>{SHORT_LIST})"
).search


def _pointer(site: Site, type_: Piece) -> TypedPointer:
    """The typed pointer that a type is, or is a vector of."""
    spelled = site.spelled(type_)
    is_pointer = re.match(r"!llvm[.<]ptr|vector<", spelled.text)
    pointer = next(typed_pointers(site, spelled.start, spelled.end), None)
    if not is_pointer or pointer is None:
        raise Unfamiliar
    return pointer


@lru_cache(maxsize=1)
def _all_pointers(site: Site) -> list[TypedPointer]:
    """One of each kind in the chunk."""
    pointers = typed_pointers(site, 0, len(site.text))
    return [*{(each.pointee, each.opaque): each for each in pointers}.values()]


def _parameters(site: Site, function: WrittenOp) -> list[Piece]:
    with site.visiting(function.name_end, function.end):
        site.skip_to("(")
        return site.bracketed("()").items


@lru_cache(maxsize=1)
def _functions(site: Site) -> dict[tuple[WrittenOp | None, str], WrittenOp]:
    """By the op that holds them, and their symbol."""
    functions = {}
    for op in site.record.ops:
        if op.name == "llvm.func" and (name := next(site.tokens.names(op.name_end, op.end), None)):
            functions[op.parent, name[0]] = op
    return functions


def _function(site: Site, symbol: str) -> WrittenOp | None:
    holder: WrittenOp | None = site.op
    while holder:
        holder = holder.parent
        if function := _functions(site).get((holder, symbol)):
            return function
    return None


@rule(Form.EITHER)
def pointee(site: Site) -> Edits:
    name = site.name
    if site.op.is_generic:
        if name in ("llvm.alloca", "llvm.getelementptr"):
            _, inputs, results = site.generic_signature()
            pointer = _pointer(site, only(results if name == "llvm.alloca" else inputs[:1]))
            if "elem_type" not in site.attributes():
                yield site.with_entry(f"elem_type = {pointer.pointee}")
    elif name == "llvm.getelementptr":
        yield from _element_pointer(site)
    elif name != "llvm.alloca":
        site.skip_past(":")
        stated = site.type()
        if not site.at(("->", ",")):
            element = _pointer(site, stated).pointee
            if name == "llvm.load":
                yield stated.followed_by(f" -> {element}")
            else:
                yield stated.preceded_by(f"{element}, ")


def _element_pointer(site: Site) -> Edits:
    site.skip_to("[")
    entries = site.bracketed("[]").items
    indices = [each for each in entries if each.text.startswith("%")]
    site.skip_past(":")
    types = site.bracketed("()").items
    site.take("->")
    result = site.type()
    if site.at(",") or len(types) != len(indices) + 1:
        return
    pointer = _pointer(site, types[0])
    yield result.followed_by(f", {pointer.pointee}")
    if "struct<" not in site.spelled(pointer.parameters.items[0]).text:
        return
    # Until 13, the number of a struct's field was an operand.
    for index, before, type_ in zip(indices, types, types[1:], strict=False):
        if (
            type_.text == "i32"
            and index is not entries[0]
            and (number := site.constant_of(index)) is not None
        ):
            yield from (index.becomes(str(number)), Edit(before.end, type_.end, ""))


@rule()
def atomic_pointer(site: Site) -> Edits:
    site.skip_past(":")
    stated = site.type()
    if site.at(","):
        return
    spaces = {each.opaque for each in _all_pointers(site) if each.pointee == stated.text}
    # If it is another address space after all, the result does not parse, and is listed.
    yield stated.preceded_by(f"{spaces.pop() if len(spaces) == 1 else '!llvm.ptr'}, ")


@rule()
def callee_type(site: Site) -> Edits:
    site.skip_to("(")
    callee = site.piece(site.op.name_end, site.pos).code.split()[-1:]
    arguments = site.bracketed("()")
    if site.at_word("vararg") or not callee:
        return
    site.skip_past(":")
    inputs = site.bracketed("()")
    site.take("->")
    results = site.bracketed("()").items if site.at("(") else [site.type()]
    if callee[0].startswith("%"):
        functions = [each for each in _all_pointers(site) if each.pointee.startswith("!llvm.func")]
        if any("..." in each.pointee or each.opaque != "!llvm.ptr" for each in functions):
            raise Error("it now states its callee's type, which is not clear")
        yield inputs.preceded_by("!llvm.ptr, ")
    elif function := _function(site, callee[0]):
        parameters = _parameters(site, function)
        if parameters and parameters[-1].text == "...":
            fixed = [each.text for each in inputs.items[: len(parameters) - 1]]
            result = results[0].text if results else "void"
            yield arguments.followed_by(
                f" vararg(!llvm.func<{result} ({', '.join([*fixed, '...'])})>)"
            )


@rule()
def pointee_argument(site: Site) -> Edits:
    for parameter in _parameters(site, site.op):
        if not any(key in parameter.text for key in _KEYS_WITH_POINTEE):
            continue
        site.move_to(parameter.start)
        if site.at("%"):
            site.skip_past(":")
        stated = site.type()
        for key, entry in site.entries().items():
            if key in _KEYS_WITH_POINTEE and entry.end == entry.key_end:
                yield Edit(entry.end, entry.end, f" = {_pointer(site, stated).pointee}")


@rule()
def plain_positions(site: Site) -> Edits:
    site.skip_to("[")
    for position in site.bracketed("[]").items:
        if typed := re.match(r"(-?\d+)\s*:", position.text):
            yield position.becomes(typed[1])
    site.skip_past(":")
    first = site.type()
    site.look_beyond()
    if site.name == "llvm.shufflevector" and site.accept(","):
        yield Edit(first.end, site.type().end, "")


@rule(Form.EITHER)
def branch_weights(site: Site) -> Edits:
    found = _find_old_weights(site.text, site.op.name_end, site.op.end)
    if found and site.tokens.is_code(found.start("value")):
        value = site.piece(*found.span("value"))
        listed = ", ".join(map(str, small_integers(site, value)))
        yield value.becomes(f"[{listed}]" if found["clause"] else f"array<i32: {listed}>")


@rule()
def switch(site: Site) -> Edits:
    operand = site.operand()
    if site.at(","):
        yield operand.followed_by(" : i32")


@rule(Form.GENERIC)
def flag_operand(site: Site) -> Edits:
    position, keys = _FLAGS[site.name]
    operands, types, _ = site.generic_signature()
    if len(operands) != position + len(keys):
        return
    entries = []
    for key, operand, type_ in zip(keys, operands[position:], types[position:], strict=True):
        flag = site.constant_of(operand)
        if flag is None:
            raise Error(f"{key} is now an attribute, and {operand.text} is not a constant")
        value = str(bool(flag)).lower() if type_.text == "i1" else f"{flag} : {type_.text}"
        entries.append(f"{key} = {value}")
    yield from (Edit(each[position - 1].end, each[-1].end, "") for each in (operands, types))
    yield site.with_entry(", ".join(entries))


@rule()
def operand_types(site: Site) -> Edits:
    """These ops used to imply their operands' types."""
    site.separated(site.operand)
    if site.accept_keyword("to"):
        site.operand()
    site.entries()
    types = _IMPLIED_TYPES[site.name]
    if not site.accept(":"):
        end = site.previous_end()
        yield Edit(end, end, f" : {types}")
    elif types.endswith("->") and not site.at("("):
        yield site.type().preceded_by(f"{types} ")


@rule()
def intrinsic_attributes(site: Site) -> Edits:
    """The dictionary used to follow the types. 17 printed the name in it again."""
    colon = site.skip_past(":")
    site.bracketed("()")
    site.take("->")
    result = site.bracketed("()") if site.at("(") else site.type()
    site.look_beyond()
    if site.at("{"):
        dictionary = site.bracketed("{}")
        kept = [each.text for each in dictionary.items if not re.match(r"intrin\s*=", each.text)]
        text = dictionary.text if len(kept) == len(dictionary.items) else f"{{{', '.join(kept)}}}"
        yield Edit(result.end, dictionary.end, "")
        yield colon.preceded_by(f"{text} " * bool(kept))


@rule(Form.EITHER)
def lifetime(site: Site) -> Edits:
    if site.op.is_generic:
        if "size" in site.attributes():
            yield site.without_entries(site.dictionaries()[0], "size")
    elif not site.at("%"):
        start = site.pos
        site.skip_past(",")
        yield Edit(start, site.pos, "")


@rule(Form.EITHER)
def constructors(site: Site) -> Edits:
    start = site.pos
    entries = site.attributes()
    key = site.name.removeprefix("llvm.mlir.global_")
    if entries.keys() != {key, "priorities"}:
        raise Unfamiliar
    end = site.previous_end()
    functions, priorities = (site.value_of(entries[each]) for each in (key, "priorities"))
    site.move_to(functions.start)
    data = ", ".join("#llvm.zero" for _ in site.bracketed("[]").items)
    if site.op.is_generic:
        yield site.with_entry(f"data = [{data}]")
    else:
        lists = f"{key} = {functions.text}, priorities = {priorities.text}, data = [{data}]"
        yield Edit(start, end, lists)


@rule(Form.EITHER)
def debug_expressions(site: Site) -> Edits:
    entry = site.attributes_anywhere().get("dbg_expr")
    if entry and not site.spelled(value := site.value_of(entry)).text.startswith("["):
        yield Edit(entry.start, entry.key_end, "dbg_exprs")
        yield from (value.preceded_by("["), value.followed_by("]"))
