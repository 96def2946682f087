"""What `tasks.swap_operands` does, with jaxlib's bindings: `python jaxlib_job.py FILE`."""

import sys
from pathlib import Path

from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import chlo, stablehlo


def additions_of(module: ir.Module) -> list[ir.Operation]:
    found = []

    def visit(op: ir.Operation) -> ir.WalkResult:
        if op.name == "stablehlo.add":
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit)
    return found


registry = ir.DialectRegistry()
_jax_mlir_ext.register_dialects(registry)
with ir.Context() as context:
    context.append_dialect_registry(registry)
    stablehlo.register_dialect(context)
    chlo.register_dialect(context)
    module = ir.Module.parse(Path(sys.argv[1]).read_text())
    for op in additions_of(module):
        lhs, rhs = op.operands
        new = stablehlo.add(rhs, lhs, loc=op.location, ip=ir.InsertionPoint(op))
        op.result.replace_all_uses_with(new)
        op.erase()
    sys.stdout.write(str(module))
