"""Print the training step of a deep transformer, with locations: about 25,000 ops, to be timed."""

from __future__ import annotations

import sys

import jax
import jax.numpy as jnp
from jax import Array

LAYERS = 210
BATCH, TOKENS, WIDTH = 2, 64, 192


def layer(x: Array, heads: int, qkv: Array, up: Array, down: Array) -> Array:
    with jax.named_scope("attention"):
        projected = (jax.nn.standardize(x) @ qkv).reshape(BATCH, TOKENS, heads, -1)
        q, k, v = jnp.split(projected, 3, axis=-1)
        scores = jax.nn.softmax(jnp.einsum("bqhd,bkhd->bhqk", q, k) / WIDTH**0.5)
        x += jnp.einsum("bhqk,bkhd->bqhd", scores, v).reshape(x.shape)
    with jax.named_scope("perceptron"):
        return x + jax.nn.gelu(jax.nn.standardize(x) @ up) @ down


def loss(weights: list[list[Array]], x: Array) -> Array:
    for number, matrices in enumerate(weights):
        with jax.named_scope(f"layer_{number}"):
            x = layer(x, (2, 4, 6, 8)[number % 4], *matrices)
    return jnp.square(x).mean()


def main() -> None:
    weights = [
        [jnp.zeros(shape) for shape in ((WIDTH, 3 * WIDTH), (WIDTH, hidden), (hidden, WIDTH))]
        for hidden in range(WIDTH, WIDTH + 8 * LAYERS, 8)
    ]
    step = jax.jit(jax.value_and_grad(loss)).lower(weights, jnp.zeros((BATCH, TOKENS, WIDTH)))
    sys.stdout.write(step.as_text(debug_info=True))


if __name__ == "__main__":
    main()
