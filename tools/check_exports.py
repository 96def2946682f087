"""Try irtext on a folder that export_models.py wrote.

Each file must print byte for byte as it is. After an edit that makes one argument a CSR matrix, its
exporter must read it back. JAX's context has no sparse_tensor, so it keeps the encoding as text.
Each bytecode file must print as the two texts beside it.
The frameworks come from the Python that IRTEXT_FRAMEWORKS_PYTHON names, by default this one.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import irtext
from irtext import ir
from irtext.diagnostics import Error, Source
from scoring.cache import Cache
from scoring.jaxlib_reference import Jaxlib
from scoring.outcomes import Outcome, first_difference, passed, quote, summarise
from scoring.reference import Reference, torch_mlir_opt

CSR = "#sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>"
_DENSE_MATRIX = re.compile(r"tensor<([\d?]+x){2}[a-z]\w+>|!torch.vtensor<\[[\d?]+,[\d?]+\],\w+>")


def make_first_argument_csr(module: ir.Operation) -> None:
    main = next(op for op in module.walk() if op.name == "func.func")
    argument = main.body.arguments[0]
    if not _DENSE_MATRIX.fullmatch(str(argument.type)):
        raise Error(f"the first argument is no dense matrix, but {argument.type}")
    argument.type = irtext.parse_type(f"{str(argument.type).removesuffix('>')}, {CSR}>")
    signature = main.attribute("function_type", ir.TypeAttr).value
    assert isinstance(signature, ir.FunctionType)
    changed = ir.FunctionType(main.body.argument_types, signature.results)
    main.attributes["function_type"] = ir.TypeAttr(changed)


def find_fault(text: str, debug_info: bool, exporter: Reference) -> str | None:
    module = irtext.parse(text)
    # irtext prints as mlir-opt does, which adds a newline to what the exporters' printer gives.
    printed = irtext.to_text(module, debug_info=debug_info).removesuffix("\n")
    if printed != text:
        return f"prints differently{first_difference(text, printed)}"
    make_first_argument_csr(module)
    edited = irtext.to_text(module, debug_info=debug_info)
    (answer,) = exporter.answers([edited])
    if not answer.accepted:
        return f"after the edit, the exporter {quote(answer, edited)}"
    return None if CSR in answer.text else "the exporter sees no CSR after the edit"


def check(path: Path, exporter: Reference) -> Outcome:
    source = Source(path.read_bytes().decode(), str(path))
    try:
        fault = find_fault(source.text, path.name.endswith(".loc.mlir"), exporter)
    except Error as error:
        first = error.diagnostics[0]
        fault = f"refused on line {first.line}: {first.message}"
    return Outcome(str(path), "failed", fault) if fault else passed(source)


def check_bytecode(path: Path) -> Outcome:
    """One that has no texts, since its framework is too old to read it, only has to open."""
    try:
        module = irtext.parse_file(path)
    except Error as error:
        return Outcome(str(path), "failed", f"refused: {error.diagnostics[0].message}")
    for suffix in (".mlir", ".loc.mlir"):
        if (expected := path.with_suffix(suffix)).exists():
            printed = irtext.to_text(module, debug_info=suffix != ".mlir").removesuffix("\n")
            if difference := first_difference(expected.read_bytes().decode(), printed):
                return Outcome(str(path), "failed", f"prints differently{difference}")
    return Outcome(str(path), "passed")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--match", default="*", metavar="GLOB", help="only files with such a name")
    parser.add_argument("--show", type=int, default=10, metavar="N", help="failures to show")
    options = parser.parse_args(arguments)
    bytecode = (options.folder / "bytecode").glob(options.match)
    outcomes = [check_bytecode(path) for path in sorted(bytecode) if path.suffix == ".mlirbc"]
    for framework, open_exporter in (("jax", Jaxlib), ("torch", torch_mlir_opt)):
        if paths := sorted((options.folder / framework).glob(options.match)):
            try:
                exporter = open_exporter(Cache())
            except Error as error:
                parser.error(str(error))
            outcomes += [check(path, exporter) for path in paths]
    return 0 if summarise(outcomes, "print alike and are read back", options.show, 100) else 1


if __name__ == "__main__":
    sys.exit(main())
