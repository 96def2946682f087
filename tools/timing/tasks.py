"""Uses of the library, to be timed as whole processes: `python tasks.py TASK FILE`."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable

import irtext
from irtext import ir


def command(task: Callable[[str], None]) -> list[str]:
    return [sys.executable, "-P", __file__, task.__name__]


def one_edit(path: str) -> None:
    module = irtext.parse_file(path)
    module.body.operations[0].attributes["my.note"] = irtext.parse_attribute("1")
    sys.stdout.write(irtext.to_text(module, as_written=True))


def one_edit_then_exit(path: str) -> None:
    """It ends as `irtext-opt` does, without freeing the tree."""
    one_edit(path)
    sys.stdout.flush()
    os._exit(0)


def swap_operands(path: str) -> None:
    """The same job as `jaxlib_job.py`."""
    module = irtext.parse_file(path)
    for op in [each for each in module.walk() if each.name == "stablehlo.add"]:
        lhs, rhs = op.operands
        op.replace_with(ir.build("stablehlo.add", lhs=rhs, rhs=lhs))
    sys.stdout.write(irtext.to_text(module))


def pickle_module(path: str) -> None:
    pickle.loads(pickle.dumps(irtext.parse_file(path)))


def pickle_functions(path: str) -> None:
    for function in irtext.parse_file(path).body.operations:
        pickle.loads(pickle.dumps(function))


def str_of_each_op(path: str) -> None:
    for op in irtext.parse_file(path).walk():
        str(op)


def parse_each_line(path: str) -> None:
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            irtext.parse(line)


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
