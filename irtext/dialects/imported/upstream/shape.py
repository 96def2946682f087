"""The pieces of `shape`."""

from __future__ import annotations

from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import DictionaryAttr, IntegerAttr, StringAttr
from irtext.core.values.spelling import bare_or_quoted
from irtext.dialects.common.clauses import print_optional_results, read_optional_results
from irtext.dialects.imported.cpp_replacements import Pieces
from irtext.syntax.printing.printer import Printer
from irtext.syntax.reading.draft import Draft
from irtext.syntax.reading.reader import Reader


def _parse_reduce(reader: Reader, draft: Draft) -> None:
    operands = reader.delimited("()", reader.use)
    draft.operands["shape"], draft.operands["initVals"] = operands[:1], operands[1:]
    reader.expect(":")
    draft.types["shape"] = [reader.type()]
    draft.types["initVals"] = draft.types["result"] = read_optional_results(reader)
    draft.regions["region"] = [reader.region()]
    reader.merge_dictionary(draft)


def _print_reduce(printer: Printer, op: Operation) -> str:
    head = f"({printer.values(op.operands)}) : {printer.text(op.type('shape'))}"
    head += print_optional_results(printer, op)
    return f"{head} {printer.region(op.regions[0])}{printer.dictionary(op)}"


def _parse_library(reader: Reader, draft: Draft) -> None:
    draft.attributes["sym_name"] = StringAttr(reader.symbol_name())
    reader.merge_dictionary(draft, keyword=True)
    draft.regions["body"] = [reader.region()]
    reader.expect_keyword("mapping")
    draft.attributes["mapping"] = reader.attribute_of_kind(DictionaryAttr)


def _print_library(printer: Printer, op: Operation) -> str:
    head = bare_or_quoted(op.attribute("sym_name", StringAttr).value)
    head += printer.dictionary(op, ["sym_name", "mapping"], keyword=True)
    body = printer.region(op.regions[0], entry_arguments=False)
    return f" @{head} {body} mapping {printer.text(op.attributes['mapping'])}"


PIECES = Pieces(
    ops={
        "const_size": {
            "uses": ["value"],
            "result_names": lambda op: [f"c{op.attribute('value', IntegerAttr).value}"],
        },
        "reduce": {
            "uses": ["shape", "initVals", "result", "region"],
            "parse": _parse_reduce,
            "print": _print_reduce,
            "fits_custom_form": lambda op: op.types("initVals") == op.result_types,
        },
        "function_library": {
            "uses": ["sym_name", "mapping", "body"],
            "parse": _parse_library,
            "print": _print_library,
        },
    }
)
