"""Export small models from JAX and PyTorch, exactly as the exporters print them.

Run it with the Python that has the extra `frameworks`. It writes FOLDER/FRAMEWORK/MODEL.FORM.mlir,
and MODEL.FORM.loc.mlir with locations. With --bytecode, it writes FOLDER/bytecode/NAME.mlirbc and
those two texts for it; JAX then needs the package `flatbuffers`.
check_exports.py tries irtext on them.
"""

from __future__ import annotations

import argparse
import warnings
from importlib import import_module
from pathlib import Path

FRAMEWORKS = ("jax", "torch")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--only", choices=FRAMEWORKS, help="export from this framework alone")
    parser.add_argument("--bytecode", action="store_true", help="write bytecode and its texts")
    options = parser.parse_args()
    warnings.simplefilter("ignore", FutureWarning)  # torch.export gives one for every model
    for framework in [options.only] if options.only else FRAMEWORKS:
        folder = options.folder / ("bytecode" if options.bytecode else framework)
        folder.mkdir(parents=True, exist_ok=True)
        models = import_module(f"models.{'artifacts' if options.bytecode else 'from'}_{framework}")
        for name, plain, located, *bytecode in models.exports():
            for file in bytecode:
                (folder / f"{name}.mlirbc").write_bytes(file)
            (folder / f"{name}.mlir").write_bytes(plain.encode())
            (folder / f"{name}.loc.mlir").write_bytes(located.encode())
            print(f"{folder.name}/{name}", flush=True)


if __name__ == "__main__":
    main()
