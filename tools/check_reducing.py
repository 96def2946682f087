"""Try `irtext extract` and `irtext reduce` on real files, with the real tools as judges."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from cutting import faults
from cutting.pieces import picks
from cutting.values import computed_values


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    trials = parser.add_subparsers(dest="trial", required=True)
    add = trials.add_parser("pieces", help="the reference accepts each piece").add_argument
    add("paths", nargs="+", type=Path, metavar="FOLDER")
    add("--count", type=int, default=500)
    trials.add_parser("values", help="JAX computes the same in a piece; run by JAX's Python")
    add = trials.add_parser("planted", help="faults on one or two ops are found").add_argument
    add("export", type=Path, metavar="FILE")
    add("--count", type=int, default=1, help="of each kind")
    add = trials.add_parser("dumps", help="those of Triton and IREE shrink").add_argument
    add("paths", nargs="+", type=Path, metavar="FILE")
    add("--python", type=Path, required=True, help="the one that has triton, beside iree-opt")
    add("--pieces", type=int, metavar="COUNT", help="instead, have them read extracted pieces")
    trials.add_parser("real", help="faults of mlir-opt 22 are found, beside mlir-reduce")
    return parser


def _trials(options: argparse.Namespace) -> faults.Trials:
    match options.trial:
        case "pieces":
            return picks(options.paths, options.count, options.seed)
        case "values":
            return computed_values(options.seed)
        case "planted":
            return faults.planted(options.export, options.count, options.seed)
        case "dumps" if options.pieces:
            return faults.pieces_of_dumps(
                options.paths, options.python, options.pieces, options.seed
            )
        case "dumps":
            return faults.dumps(options.paths, options.python, options.seed)
    return faults.real_faults(options.seed)


def main() -> int:
    options, verdicts = _parser().parse_args(), []
    for line, fault in _trials(options):
        verdicts.append(fault is None)
        if fault or (options.trial not in ("pieces", "values") and not vars(options).get("pieces")):
            print(f"{line}: FAILED: {fault}" if fault else line, flush=True)
    print(f"{sum(verdicts)} of {len(verdicts)} passed")
    return int(not (verdicts and all(verdicts)))


if __name__ == "__main__":
    sys.exit(main())
