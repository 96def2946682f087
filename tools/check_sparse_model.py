"""Export a pruned two-layer model from PyTorch, make its weights sparse, and compare the results.

It also packs PyTorch's tensors of each layout. The frameworks come from the Python that
IRTEXT_FRAMEWORKS_PYTHON names, which must be of this one's version, or else from this one.
"""

from __future__ import annotations

import os
import site
import subprocess
import sys
import warnings
from collections.abc import Iterator

import numpy as np

import irtext
from irtext import ir, sparse


def model_results() -> Iterator[tuple[str, bool]]:
    import torch
    from torch.nn.utils import prune
    from torch_mlir import fx

    torch.manual_seed(0)
    layers = torch.nn.Linear(64, 128), torch.nn.Linear(128, 12)
    model, x = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1]), torch.randn(5, 64)
    for layer in layers:
        prune.remove(prune.l1_unstructured(layer, "weight", 0.8), "weight")
    text = str(fx.export_and_import(model, x, output_type="linalg-on-tensors"))
    for name in ("CSR", "CSC", "COO", "BSR", "2:4"):
        module = irtext.parse(text)
        constants = [op for op in module.walk() if op.name == "arith.constant"]
        weights = [op for op in constants if getattr(op.result.type, "rank", 0) == 2]
        for weight in weights:
            packed = sparse.make_sparse(module, weight, name, prune=name == "2:4")
            (layer,) = [each for each in layers if tuple(each.weight.shape) == packed.shape]
            if name == "2:4":
                layer.weight.data = torch.from_numpy(packed.to_dense())
        products = [op for op in module.walk() if op.name == "linalg.matmul"]
        are_sparse = [bool(sparse.encoding_of(op.operands[1].type)) for op in products]
        stored: ir.Operation = irtext.parse(irtext.to_text(module))
        difference = np.abs(irtext.run(stored, "main", x) - model(x).detach().numpy()).max()
        title = f"{name} weights: the largest difference from PyTorch is {difference:.1e}"
        yield title, are_sparse == [True, True] and difference < 1e-5


def layout_results() -> Iterator[tuple[str, bool]]:
    import torch

    for dtype in (torch.float32, torch.bfloat16, torch.int8, torch.complex64, torch.bool):
        dense = (torch.arange(24).reshape(4, 6) % 5 // 3 * torch.arange(6)).to(dtype)
        tensors = [dense, dense.T.contiguous().T, dense.to_sparse(), dense.to_sparse(1)]
        tensors += [dense.to_sparse_csr(), dense.to_sparse_csc()]
        tensors += [dense.to_sparse_bsr((2, 3)), dense.to_sparse_bsc((2, 2))]
        expected = dense.to(torch.complex64).numpy()
        arrays = [sparse.pack(each, "CSR").to_dense() for each in tensors]
        yield (
            f"{dtype} in {len(tensors)} layouts",
            all(np.array_equal(each.astype(np.complex64), expected) for each in arrays),
        )


def main() -> int:
    if python := os.environ.get("IRTEXT_FRAMEWORKS_PYTHON"):
        question = "import sysconfig; print(sysconfig.get_path('purelib'))"
        site.addsitedir(subprocess.check_output([python, "-c", question], text=True).strip())
    with warnings.catch_warnings(action="ignore"):
        results = [*model_results(), *layout_results()]
    for title, holds in results:
        print(f"{title}: {'ok' if holds else 'FAILED'}")
    return int(not all(holds for _, holds in results))


if __name__ == "__main__":
    sys.exit(main())
