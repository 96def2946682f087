"""Print a two-layer JAX model as MLIR. In this folder, that gives classifier.mlir."""

import jax
import jax.numpy as jnp
import numpy as np

rng = np.random.default_rng(0)
HIDDEN = rng.integers(1, 9, (12, 8)).astype(np.float32) / 8
HIDDEN *= np.tile([1, 0, 0, 1], 2)  # pruned to 2:4
OUTPUT = rng.integers(1, 9, (8, 3)).astype(np.float32) / 8


def classify(x):
    hidden = jnp.tanh(x @ HIDDEN)
    return hidden @ OUTPUT


# Keep this machine's folders out of the locations.
jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
print(jax.jit(classify).lower(jnp.ones((32, 12))).as_text(debug_info=True), end="")
