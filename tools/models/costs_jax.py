"""Prints JAX exports as JSON, each with XLA's count for its contractions and convolutions.

XLA counts the body of a loop once, and every kind of op. So it is asked about each such op alone,
and the answer is multiplied by the lengths of the scans around it.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.extend.core import jaxprs_in_params

_PRODUCTS = ("dot_general", "conv_general_dilated")


def perceptron(x: Any, w: Any, v: Any) -> Any:
    return jax.nn.relu(x @ w) @ v


def attention(x: Any, w: Any, out: Any) -> Any:
    query, key, value = jnp.einsum("btd,sdhk->sbhtk", x, w)
    scores = jax.nn.softmax(query @ key.mT)
    return jnp.einsum("bhtk,hkd->btd", scores @ value, out)


def convolutions(x: Any, first: Any, depthwise: Any, up: Any) -> Any:
    convolve = partial(lax.conv_general_dilated, dimension_numbers=("NHWC", "HWIO", "NHWC"))
    x = jax.nn.relu(convolve(x, first, (2, 2), "SAME"))
    x = convolve(
        x, depthwise, (1, 1), ((3, 0), (-1, 2)), rhs_dilation=(2, 1), feature_group_count=64
    )
    return lax.conv_transpose(x, up, (2, 3), "SAME")


def training(x: Any, *weights: Any) -> Any:
    return jax.grad(lambda each: jnp.square(convolutions(x, *each)).sum())(weights)


def recurrent(xs: Any, w: Any, u: Any) -> Any:
    return lax.scan(lambda h, x: (jnp.tanh(x @ w + h @ u), h), jnp.zeros((8, 256)), xs)[1]


def iteration(a: Any, x: Any) -> Any:
    inner = jax.jit(lambda x: lax.fori_loop(2, 7, lambda _, y: a @ y, x))
    return inner(lax.fori_loop(0, 12, lambda _, y: inner(y) / 2, x))


_IMAGES: list[tuple[int, ...]] = [(2, 17, 16, 32), (3, 3, 32, 64), (3, 3, 1, 64), (4, 4, 64, 32)]
_MODELS: dict[Callable[..., Any], list[tuple[int, ...]]] = {
    perceptron: [(32, 784), (784, 512), (512, 10)],
    attention: [(2, 128, 512), (3, 512, 8, 64), (8, 64, 512)],
    convolutions: _IMAGES,
    training: _IMAGES,
    recurrent: [(20, 8, 128), (128, 256), (256, 256)],
    iteration: [(64, 64), (64,)],
}


def _flops(function: Callable[..., Any], *arguments: Any) -> int:
    return int(jax.jit(function).lower(*arguments).cost_analysis()["flops"])


def _flops_of_products(jaxpr: Any) -> int:
    total = 0
    for equation in jaxpr.eqns:
        if equation.primitive.name in _PRODUCTS:
            shapes = [jax.ShapeDtypeStruct(it.aval.shape, it.aval.dtype) for it in equation.invars]
            total += _flops(partial(equation.primitive.bind, **equation.params), *shapes)
        inner = sum(map(_flops_of_products, jaxprs_in_params(equation.params)))
        total += inner * equation.params.get("length", 1)
    return total


def main() -> None:
    exports = {}
    for model, shapes in _MODELS.items():
        arguments = [jax.ShapeDtypeStruct(shape, jnp.float32) for shape in shapes]
        exports[model.__name__] = {
            "text": jax.export.export(jax.jit(model))(*arguments).mlir_module(),
            "products": _flops_of_products(jax.make_jaxpr(model)(*arguments).jaxpr),
            "whole": _flops(model, *arguments),
        }
    print(json.dumps(exports))


if __name__ == "__main__":
    main()
