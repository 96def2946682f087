"""Rules for `llvm`. Those that need a pointer's element type run before pointers lose it."""

from __future__ import annotations

import re
from functools import lru_cache

from irtext.diagnostics import Error
from irtext.source.recording.record import WrittenOp
from irtext.syntax.edits import Edit
from irtext.upgrade.old_syntax.cursor import Edits, Form, RuleCursor, rule
from irtext.upgrade.old_syntax.fragments import Fragment, Unfamiliar, only
from irtext.upgrade.old_syntax.pointers import TypedPointer, typed_pointers
from irtext.upgrade.rules.spellings import SHORT_LIST, small_integers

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


def _pointer(cursor: RuleCursor, type_: Fragment) -> TypedPointer:
    """The typed pointer that a type is, or is a vector of."""
    spelled = cursor.unaliased(type_)
    is_pointer = re.match(r"!llvm[.<]ptr|vector<", spelled.text)
    pointer = next(typed_pointers(cursor, spelled.start, spelled.end), None)
    if not is_pointer or pointer is None:
        raise Unfamiliar
    return pointer


@lru_cache(maxsize=1)
def _all_pointers(cursor: RuleCursor) -> list[TypedPointer]:
    """One of each kind in the chunk."""
    pointers = typed_pointers(cursor, 0, len(cursor.text))
    return [*{(each.pointee, each.opaque): each for each in pointers}.values()]


def _parameters(cursor: RuleCursor, function: WrittenOp) -> list[Fragment]:
    with cursor.visiting(function.name_end, function.end):
        cursor.skip_to("(")
        return cursor.bracketed("()").items


@lru_cache(maxsize=1)
def _functions(cursor: RuleCursor) -> dict[tuple[WrittenOp | None, str], WrittenOp]:
    """By the op that holds them, and their symbol."""
    functions = (op for op in cursor.record.ops if op.name == "llvm.func")
    named = ((op, next(cursor.tokens.names(op.name_end, op.end), None)) for op in functions)
    return {(op.parent, symbol[0]): op for op, symbol in named if symbol}


def _function(cursor: RuleCursor, symbol: str) -> WrittenOp | None:
    holder: WrittenOp | None = cursor.op
    while holder:
        holder = holder.parent
        if function := _functions(cursor).get((holder, symbol)):
            return function
    return None


@rule(Form.EITHER)
def pointee(cursor: RuleCursor) -> Edits:
    name = cursor.name
    if cursor.op.is_generic:
        if name in ("llvm.alloca", "llvm.getelementptr"):
            _, inputs, results = cursor.generic_signature()
            pointer = _pointer(cursor, only(results if name == "llvm.alloca" else inputs[:1]))
            if "elem_type" not in cursor.attributes():
                yield cursor.with_entry(f"elem_type = {pointer.pointee}")
    elif name == "llvm.getelementptr":
        yield from _element_pointer(cursor)
    elif name != "llvm.alloca":
        cursor.skip_past(":")
        stated = cursor.type()
        if not cursor.at(("->", ",")):
            element = _pointer(cursor, stated).pointee
            if name == "llvm.load":
                yield stated.followed_by(f" -> {element}")
            else:
                yield stated.preceded_by(f"{element}, ")


def _element_pointer(cursor: RuleCursor) -> Edits:
    cursor.skip_to("[")
    entries = cursor.bracketed("[]").items
    indices = [each for each in entries if each.text.startswith("%")]
    cursor.skip_past(":")
    types = cursor.bracketed("()").items
    cursor.take("->")
    result = cursor.type()
    if cursor.at(",") or len(types) != len(indices) + 1:
        return
    pointer = _pointer(cursor, types[0])
    yield result.followed_by(f", {pointer.pointee}")
    if "struct<" not in cursor.unaliased(pointer.parameters.items[0]).text:
        return
    # Until 13, the number of a struct's field was an operand.
    for index, before, type_ in zip(indices, types, types[1:], strict=False):
        if (
            type_.text == "i32"
            and index is not entries[0]
            and (number := cursor.constant_of(index)) is not None
        ):
            yield from (index.becomes(str(number)), Edit(before.end, type_.end, ""))


@rule()
def atomic_pointer(cursor: RuleCursor) -> Edits:
    cursor.skip_past(":")
    stated = cursor.type()
    if cursor.at(","):
        return
    spaces = {each.opaque for each in _all_pointers(cursor) if each.pointee == stated.text}
    # If it is another address space after all, the result does not parse, and is listed.
    yield stated.preceded_by(f"{spaces.pop() if len(spaces) == 1 else '!llvm.ptr'}, ")


@rule()
def callee_type(cursor: RuleCursor) -> Edits:
    cursor.skip_to("(")
    callee = cursor.fragment(cursor.op.name_end, cursor.pos).code.split()[-1:]
    arguments = cursor.bracketed("()")
    if cursor.at_word("vararg") or not callee:
        return
    cursor.skip_past(":")
    inputs = cursor.bracketed("()")
    cursor.take("->")
    results = cursor.bracketed("()").items if cursor.at("(") else [cursor.type()]
    if callee[0].startswith("%"):
        functions = [it for it in _all_pointers(cursor) if it.pointee.startswith("!llvm.func")]
        if any("..." in each.pointee or each.opaque != "!llvm.ptr" for each in functions):
            raise Error("it now states its callee's type, which is not clear")
        yield inputs.preceded_by("!llvm.ptr, ")
    elif function := _function(cursor, callee[0]):
        parameters = _parameters(cursor, function)
        if parameters and parameters[-1].text == "...":
            fixed = [each.text for each in inputs.items[: len(parameters) - 1]]
            result = results[0].text if results else "void"
            yield arguments.followed_by(
                f" vararg(!llvm.func<{result} ({', '.join([*fixed, '...'])})>)"
            )


@rule()
def pointee_argument(cursor: RuleCursor) -> Edits:
    for parameter in _parameters(cursor, cursor.op):
        if not any(key in parameter.text for key in _KEYS_WITH_POINTEE):
            continue
        cursor.move_to(parameter.start)
        if cursor.at("%"):
            cursor.skip_past(":")
        stated = cursor.type()
        for key, entry in cursor.entries().items():
            if key in _KEYS_WITH_POINTEE and entry.end == entry.key_end:
                yield Edit(entry.end, entry.end, f" = {_pointer(cursor, stated).pointee}")


@rule()
def plain_positions(cursor: RuleCursor) -> Edits:
    cursor.skip_to("[")
    for position in cursor.bracketed("[]").items:
        if typed := re.match(r"(-?\d+)\s*:", position.text):
            yield position.becomes(typed[1])
    cursor.skip_past(":")
    first = cursor.type()
    cursor.allow_reading_past_op()
    if cursor.name == "llvm.shufflevector" and cursor.accept(","):
        yield Edit(first.end, cursor.type().end, "")


@rule(Form.EITHER)
def branch_weights(cursor: RuleCursor) -> Edits:
    found = _find_old_weights(cursor.text, cursor.op.name_end, cursor.op.end)
    if found and cursor.tokens.is_code(found.start("value")):
        value = cursor.fragment(*found.span("value"))
        listed = ", ".join(map(str, small_integers(value)))
        yield value.becomes(f"[{listed}]" if found["clause"] else f"array<i32: {listed}>")


@rule()
def switch(cursor: RuleCursor) -> Edits:
    operand = cursor.operand()
    if cursor.at(","):
        yield operand.followed_by(" : i32")


@rule(Form.GENERIC)
def flag_operand(cursor: RuleCursor) -> Edits:
    position, keys = _FLAGS[cursor.name]
    operands, types, _ = cursor.generic_signature()
    if len(operands) != position + len(keys):
        return
    entries = []
    for key, operand, type_ in zip(keys, operands[position:], types[position:], strict=True):
        flag = cursor.constant_of(operand)
        if flag is None:
            raise Error(f"{key} is now an attribute, and {operand.text} is not a constant")
        value = str(bool(flag)).lower() if type_.text == "i1" else f"{flag} : {type_.text}"
        entries.append(f"{key} = {value}")
    yield from (Edit(each[position - 1].end, each[-1].end, "") for each in (operands, types))
    yield cursor.with_entry(", ".join(entries))


@rule()
def operand_types(cursor: RuleCursor) -> Edits:
    """These ops used to imply their operands' types."""
    cursor.separated(cursor.operand)
    if cursor.accept_keyword("to"):
        cursor.operand()
    cursor.entries()
    types = _IMPLIED_TYPES[cursor.name]
    if not cursor.accept(":"):
        end = cursor.previous_end()
        yield Edit(end, end, f" : {types}")
    elif types.endswith("->") and not cursor.at("("):
        yield cursor.type().preceded_by(f"{types} ")


@rule()
def intrinsic_attributes(cursor: RuleCursor) -> Edits:
    """The dictionary used to follow the types. 17 printed the name in it again."""
    colon = cursor.skip_past(":")
    cursor.bracketed("()")
    cursor.take("->")
    result = cursor.bracketed("()") if cursor.at("(") else cursor.type()
    cursor.allow_reading_past_op()
    if cursor.at("{"):
        dictionary = cursor.bracketed("{}")
        kept = [each.text for each in dictionary.items if not re.match(r"intrin\s*=", each.text)]
        text = dictionary.text if len(kept) == len(dictionary.items) else f"{{{', '.join(kept)}}}"
        yield Edit(result.end, dictionary.end, "")
        yield colon.preceded_by(f"{text} " * bool(kept))


@rule(Form.EITHER)
def lifetime(cursor: RuleCursor) -> Edits:
    if cursor.op.is_generic:
        if "size" in cursor.attributes():
            yield cursor.without_entries(cursor.dictionaries()[0], "size")
    elif not cursor.at("%"):
        start = cursor.pos
        cursor.skip_past(",")
        yield Edit(start, cursor.pos, "")


@rule(Form.EITHER)
def constructors(cursor: RuleCursor) -> Edits:
    start = cursor.pos
    entries = cursor.attributes()
    key = cursor.name.removeprefix("llvm.mlir.global_")
    if entries.keys() != {key, "priorities"}:
        raise Unfamiliar
    end = cursor.previous_end()
    functions, priorities = (cursor.value_of(entries[each]) for each in (key, "priorities"))
    cursor.move_to(functions.start)
    data = ", ".join("#llvm.zero" for _ in cursor.bracketed("[]").items)
    if cursor.op.is_generic:
        yield cursor.with_entry(f"data = [{data}]")
    else:
        lists = f"{key} = {functions.text}, priorities = {priorities.text}, data = [{data}]"
        yield Edit(start, end, lists)


@rule(Form.EITHER)
def debug_expressions(cursor: RuleCursor) -> Edits:
    entry = cursor.attributes_anywhere().get("dbg_expr")
    if entry and not cursor.unaliased(value := cursor.value_of(entry)).text.startswith("["):
        yield Edit(entry.start, entry.key_end, "dbg_exprs")
        yield from (value.preceded_by("["), value.followed_by("]"))
