"""Prints the ops of a file as Triton reads them. It runs in a Python that has `triton`."""

import json
import sys
from typing import Any

from triton._C import libtriton

context = libtriton.ir.context()
for part in (libtriton.ir, libtriton.nvidia, libtriton.amd):
    part.load_dialects(context)
names: list[str] = []
operands: list[list[int]] = []
definers: dict[int, int] = {}


def note(op: Any) -> None:
    definers.update((op.get_result(at).id(), len(names)) for at in range(op.get_num_results()))
    names.append(op.get_name())
    operands.append([op.get_operand(at).id() for at in range(op.get_num_operands())])


libtriton.ir.parse_mlir_module(sys.argv[1], context).walk(note)
flow = [[definers[each] for each in used if each in definers] for used in operands]
print(json.dumps(list(zip(names, flow, strict=True))))
