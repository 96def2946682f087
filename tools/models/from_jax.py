"""Models in JAX, which exports StableHLO, with CHLO and Shardy's `sdy` in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.experimental import sparse
from jax.sharding import Mesh, NamedSharding, PartitionSpec

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_num_cpu_devices", 4)

SIZE = 32
MESH = Mesh(np.array(jax.devices()).reshape(2, 2), ("data", "model"))
RANDOM = np.random.default_rng(0)


def perceptron(x: Array, w: Array) -> Array:
    bias = np.linspace(-1, 1, SIZE, dtype=np.float32)
    return jax.nn.softmax(jax.nn.gelu(x @ w + bias, approximate=False) @ w.T)


def attention(x: Array, w: Array) -> Array:
    """The mask is large enough to be printed in hex."""
    heads = (x @ w).reshape(SIZE, 4, SIZE // 4)
    scores = jnp.einsum("qhd,khd->hqk", heads, heads) / np.sqrt(SIZE // 4)
    scores = jnp.where(np.tril(np.ones((SIZE, SIZE), bool)), scores, -jnp.inf)
    return jnp.einsum("hqk,khd->qhd", jax.nn.softmax(scores), heads)


def convolution(x: Array, w: Array) -> Array:
    image = (x @ w).reshape(1, 4, 16, 16)
    kernel = RANDOM.normal(size=(8, 2, 3, 3)).astype(np.float32)
    features = lax.conv_general_dilated(
        image, kernel, (1, 1), "SAME", rhs_dilation=(2, 2), feature_group_count=2
    )
    return lax.reduce_window(features, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")


def gradient(x: Array, w: Array) -> Any:
    return jax.value_and_grad(lambda w: jnp.mean(convolution(x, w) ** 2))(w)


def scan(x: Array, w: Array) -> Any:
    def step(state: Array, row: Array) -> tuple[Array, Array]:
        state = jnp.tanh(state @ w + row)
        return state, state.sum()

    return lax.scan(step, jnp.zeros(SIZE), x @ w)


def branches(x: Array, w: Array) -> Array:
    y = lax.while_loop(lambda y: jnp.abs(y).max() > 1, lambda y: y / 2, x @ w)
    return lax.switch(jnp.argmax(y[0]) % 3, [jnp.sin, jnp.exp, lambda y: jnp.cumsum(y, 1)], y)


def sorting(x: Array, w: Array) -> Any:
    y = x @ w
    return jnp.sort(y), jnp.argsort(y, axis=0, descending=True), lax.top_k(y, 3)


def random_numbers(x: Array, w: Array) -> Array:
    keep, noise = jax.random.split(jax.random.key(7))
    return x @ w * jax.random.bernoulli(keep, 0.9, x.shape) + jax.random.normal(noise, x.shape)


def embedding(x: Array, w: Array) -> Array:
    rows = jnp.argmin(x @ w, axis=1)
    return jnp.pad(w.at[rows].add(w[rows[::-1]])[1:20:3], ((1, 2), (0, 0)))


def spectrum(x: Array, w: Array) -> Any:
    y = x @ w
    return jnp.angle(jnp.fft.rfft(y)), jnp.linalg.cholesky(y), jnp.linalg.solve(y, w)


def low_precision(x: Array, w: Array) -> Any:
    y = x @ w
    whole = jnp.clip(jnp.round(y * 16), -128, 127).astype(jnp.int8)
    product = jnp.matmul(whole, whole, preferred_element_type=jnp.int32)
    return product >> 2, y.astype(jnp.float8_e4m3fn), lax.reduce_precision(y, 8, 7)


def sharded(x: Array, w: Array) -> Array:
    sharding = NamedSharding(MESH, PartitionSpec(("data", "model"), None))
    return lax.with_sharding_constraint(jnp.tanh(x @ w), sharding)


def shard_map(x: Array, w: Array) -> Array:
    def on_each_device(block: Array) -> Array:
        shifted = lax.ppermute(block, "model", [(0, 1), (1, 0)])
        return lax.all_gather(lax.psum(shifted, "data"), "model", axis=1, tiled=True)

    blocks = PartitionSpec("data", "model")
    return jax.shard_map(
        on_each_device, mesh=MESH, in_specs=blocks, out_specs=PartitionSpec(), check_vma=False
    )(x @ w)


def sparse_input(x: Array, w: sparse.BCOO) -> Array:
    return w @ (x @ np.eye(SIZE, dtype=np.float32))


MODELS: list[Callable[..., Any]] = [
    *(perceptron, attention, convolution, gradient, scan, branches, sorting, random_numbers),
    *(embedding, spectrum, low_precision, sharded, shard_map, sparse_input),
]


def exports() -> Iterator[tuple[str, str, str]]:
    """Each model's name, and its text without and with locations."""
    matrix = jnp.eye(SIZE)
    for model in MODELS:
        weights = sparse.BCOO.fromdense(matrix) if model is sparse_input else matrix
        if model is sharded:
            weights = jax.device_put(weights, NamedSharding(MESH, PartitionSpec(None, "model")))
        lowered = jax.jit(model).lower(matrix, weights)
        yield f"{model.__name__}.stablehlo", lowered.as_text(), lowered.as_text(debug_info=True)
