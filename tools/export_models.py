"""Export small models from JAX and PyTorch, exactly as the exporters print them.

Run it with the Python that has the extra `frameworks`. It writes FOLDER/FRAMEWORK/MODEL.FORM.mlir,
and MODEL.FORM.loc.mlir with locations. check_exports.py tries irtext on them.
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
    options = parser.parse_args()
    warnings.simplefilter("ignore", FutureWarning)  # torch.export gives one for every model
    for framework in [options.only] if options.only else FRAMEWORKS:
        folder = options.folder / framework
        folder.mkdir(parents=True, exist_ok=True)
        for name, plain, located in import_module(f"models.from_{framework}").exports():
            (folder / f"{name}.mlir").write_bytes(plain.encode())
            (folder / f"{name}.loc.mlir").write_bytes(located.encode())
            print(f"{framework}/{name}", flush=True)


if __name__ == "__main__":
    main()
