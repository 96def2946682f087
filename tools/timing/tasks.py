"""Uses of the library, to be timed as whole processes: `python tasks.py TASK FILE`."""

from __future__ import annotations

import pickle
import sys

import irtext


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
