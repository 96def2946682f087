"""jaxlib's parser and printer as a process, run by the Python that has JAX.

Each line of input is `[text, flags]` in JSON, with mlir-opt's flags. Each line of output is the
fields of an `Answer`.
"""

from __future__ import annotations

import json
import re
import signal
import sys

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir

_CPU_SECONDS = 20


def answer(text: str, flags: list[str]) -> tuple[str, str, int | None]:
    context = make_ir_context()
    context.allow_unregistered_dialects = "--allow-unregistered-dialect=false" not in flags
    try:
        module = ir.Module.parse(text.encode("utf-8", "surrogateescape"), context)
    except ir.MLIRError as error:
        if not error.error_diagnostics:
            return "refused", str(error), None
        first = error.error_diagnostics[0]
        line = re.match(r'loc\("-":(\d+):', str(first.location))
        return "refused", first.message, int(line[1]) if line else None
    printed = module.operation.get_asm(
        binary=True,
        print_generic_op_form="--mlir-print-op-generic" in flags,
        enable_debug_info="--mlir-print-debuginfo" in flags,
        use_local_scope="--mlir-print-local-scope" in flags,
    )
    # mlir-opt ends its output with one more newline.
    return "accepted", printed.decode("utf-8", "surrogateescape") + "\n", None


if __name__ == "__main__":
    print("ready", flush=True)
    for request in sys.stdin:
        # With no handler, the signal ends a process that hangs in C++.
        signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
        print(json.dumps(answer(*json.loads(request))), flush=True)
