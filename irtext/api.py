"""Parsing, verifying and printing, put together."""

from __future__ import annotations

import os
from typing import TypeVar

from irtext.collector import collector_paused
from irtext.core.context.registry import Context, chosen_context, current_context, in_own_context
from irtext.core.interfaces import benefit_of_the_doubt
from irtext.core.tree.operations import Operation
from irtext.core.tree.snapshots import Outline, is_one_block, snapshot_of, take_snapshot
from irtext.core.values.nodes import Attribute, Type
from irtext.diagnostics import Error, Source, printable
from irtext.syntax.binary_files import Bytecode
from irtext.syntax.files import read_file, source_of
from irtext.syntax.printing.printer import print_operation
from irtext.syntax.reading.reader import Reader
from irtext.syntax.reading.toplevel import read_top_level
from irtext.syntax.reading.values import ValueReader
from irtext.syntax.reading.whole_value import parse_value
from irtext.syntax.recursion import room_to_nest
from irtext.verifier.edits import Unprintable
from irtext.verifier.structure import verify_operation

File = TypeVar("File", bound=Source | Bytecode)


def parse(
    text: str,
    *,
    allow_unregistered: bool = False,
    allow_unknown: bool = False,
    verify: bool = True,
    context: Context | None = None,
) -> Operation:
    """Parse and verify MLIR text, and return its `builtin.module`, which remembers the `context`.

    With `allow_unregistered`, the generic form of dialects that irtext does not define is kept.
    With `allow_unknown`, so is any custom syntax that it cannot read. Without `verify`, the ops
    may break their rules, as those in a dump from a failed pass do.
    """
    with chosen_context(context).in_force():
        return read_module(
            one_program(source_of(text)),
            allow_unregistered=allow_unregistered,
            allow_unknown=allow_unknown,
            verify=verify,
            for_editing=True,
        )


def parse_file(
    path: str | os.PathLike[str],
    *,
    allow_unregistered: bool = False,
    allow_unknown: bool = False,
    verify: bool = True,
    context: Context | None = None,
) -> Operation:
    """Like `parse`, for a UTF-8 file, bytecode, a portable artifact or a `jax.export` file."""
    with chosen_context(context).in_force():
        return read_module(
            one_program(read_file(path, may_change=True)),
            allow_unregistered=allow_unregistered,
            allow_unknown=allow_unknown,
            verify=verify,
            for_editing=True,
        )


def parse_type(
    text: str, *, allow_unregistered: bool = False, context: Context | None = None
) -> Type:
    """Parse one type, such as `tensor<8x8xf32>`."""
    with chosen_context(context).in_force():
        return parse_value(text, allow_unregistered, ValueReader.type)


def parse_attribute(
    text: str, *, allow_unregistered: bool = False, context: Context | None = None
) -> Attribute:
    """Parse one attribute, such as `dense<1.0> : tensor<4xf32>`."""
    with chosen_context(context).in_force():
        return parse_value(text, allow_unregistered, ValueReader.attribute)


def verify(op: Operation) -> None:
    """Raise `Error` if the operation, or anything within it, breaks a rule."""
    _verify(op, _untouched_in(op))


def _untouched_in(op: Operation) -> list[Operation]:
    if not isinstance(op, Operation):
        raise TypeError(f"expected an Operation, not {type(op).__name__}")
    snapshot = snapshot_of(op)
    return snapshot.untouched(op) if snapshot else []


@collector_paused()
def _verify(op: Operation, untouched: list[Operation]) -> None:
    with room_to_nest(), op.context.in_force():
        verify_operation(op, untouched=untouched)


def _fault_of(op: Operation, untouched: list[Operation]) -> Error | None:
    try:
        _verify(op, untouched)
    except Error as error:
        return error
    return None


@collector_paused()
def to_text(
    op: Operation,
    *,
    generic: bool = False,
    local_scope: bool = False,
    debug_info: bool = False,
    elide_elements_above: int | None = None,
    elide_resources_above: int | None = None,
    as_written: bool = False,
    verify: bool = True,
) -> str:
    """Verify the operation and print it as `irtext-opt` does with the `--mlir-print-...` flags.

    With `as_written`, a parsed module gives back its text, in which only what was edited is new.
    Without `verify`, a tree that breaks a rule is printed too, with known ops in generic form.
    """
    untouched = _untouched_in(op)
    fault = _fault_of(op, untouched)
    if fault and (verify or isinstance(fault, Unprintable)):
        raise fault
    elides = elide_elements_above is not None or elide_resources_above is not None
    if as_written and (generic or local_scope or debug_info or elides):
        raise Error("as_written cannot be combined with another option")
    if generic:
        check_has_generic_form(op)
    with room_to_nest(), op.context.in_force():
        if as_written:
            from irtext.source.as_written import print_as_written  # too large for every start

            return print_as_written(op, is_valid=not fault, untouched=untouched)
        return print_operation(  # compiled, it takes no other value for true or false
            op,
            generic=bool(generic or fault),
            local_scope=bool(local_scope),
            debug_info=bool(debug_info),
            elide_elements_above=elide_elements_above,
            elide_resources_above=elide_resources_above,
        )


def check_has_generic_form(op: Operation) -> None:
    if unknown := next((each for each in op.walk() if each.syntax), None):
        raise unknown.error("has no generic form, since its custom syntax is unknown")


def to_bytecode(op: Operation) -> bytes:
    """Verify the operation and give it as MLIR bytecode of version 6, which mlir-opt 22 reads."""
    from irtext.bytecode.writer import write_in_pieces  # a text needs none of it

    verify(op)
    with room_to_nest(), collector_paused(), op.context.in_force():
        return b"".join(write_in_pieces(op))


@in_own_context
def describe(op: Operation, **elisions: int) -> str:
    """An operation's `str`: its text or, if it is broken, the fault and its generic form.

    An op inside another one is shown without its weights.
    """
    try:
        verify(op)
        with room_to_nest():
            return print_operation(op, is_a_view=True, **elisions)
    except Unprintable as error:
        return f"// failed to verify: {printable(error.diagnostics[0].message)}\n{op!r}"
    except Error as error:
        with room_to_nest():  # verifying has brought the signatures up to date
            text = print_operation(op, generic=True, is_a_view=True, **elisions)
        return f"// failed to verify: {printable(error.diagnostics[0].message)}\n{text}"


def describe_in_html(op: Operation) -> str:
    """What a notebook shows of an operation."""
    from irtext.syntax.printing.highlighting import MOST_ELEMENTS, as_html

    return as_html(describe(op, elide_elements_above=MOST_ELEMENTS, elide_resources_above=0))


def one_program(source: File) -> File:
    """mlir-opt would take the dumps of a pass log for the ops of one module."""
    if isinstance(source, Source) and " IR Dump " in source.text:
        from irtext.source.logs import refuse_a_log  # too large for every start

        refuse_a_log(source)
    return source


def read_module(
    source: Source | Bytecode,
    *,
    allow_unregistered: bool = False,
    allow_unknown: bool = False,
    verify: bool = True,
    implicit_module: bool = True,
    for_editing: bool = False,
) -> Operation:
    """`for_editing` takes the snapshot by which printing can pass over untouched functions."""
    if isinstance(source, Bytecode):
        from irtext.bytecode.loading import read_bytecode  # a text needs none of it

        return read_bytecode(
            source,
            allow_unregistered=bool(allow_unregistered),
            allow_unknown=bool(allow_unknown),
            verify=verify,
            implicit_module=implicit_module,
        )
    if allow_unknown:
        from irtext.syntax.unknown.reader import TolerantReader  # too large for every start

        reader: Reader = TolerantReader(source, later_syntax=True)
        if not allow_unregistered:
            reader.dialects.switch_frameworks_on()
    else:
        reader = Reader(source, allow_unregistered=bool(allow_unregistered))
        try:
            return _read_text(reader, verify, implicit_module, for_editing)
        except Error:
            if not reader.op_without_parser:
                raise
            from irtext.dialects.imported.function_reader import FunctionReader, is_function

            if not is_function(reader.op_without_parser):
                raise
        reader = FunctionReader(source, allow_unregistered=bool(allow_unregistered))
    source.allows_unknown = True
    with benefit_of_the_doubt():
        return _read_text(reader, verify, implicit_module, for_editing)


def _read_text(reader: Reader, verify: bool, implicit_module: bool, for_editing: bool) -> Operation:
    with room_to_nest(), collector_paused():
        module = read_top_level(reader, implicit_module=implicit_module)
        module.context = current_context()
        if verify:
            verify_operation(module, just_parsed=True)
        if for_editing:
            _take_snapshot(module, reader, is_verified=bool(verify))
    return module


def _take_snapshot(module: Operation, reader: Reader, *, is_verified: bool) -> None:
    """How an unknown op is read depends on the rest of the text, so none may be left out then."""
    source = reader.source
    has_unknown_ops = source.allows_unknown and any(op.syntax for op in module.walk())
    if has_unknown_ops or not is_one_block(module):
        return
    keys = {resource: key for key, resource in reader.resources.items()}
    may_have_undeclared = reader.allow_unregistered or source.allows_unknown
    offsets = [op.offset for op in module.body.operations]
    outline = Outline(source, offsets, reader.resumptions, keys, is_verified, may_have_undeclared)
    take_snapshot(module, outline)
