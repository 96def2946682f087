"""What `jax.export` serializes, each file with the texts that jaxlib prints for it."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, export, lax
from jax._src.interpreters.mlir import make_ir_context
from jax.sharding import NamedSharding, PartitionSpec
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

from models import from_jax

Artifact = tuple[str, str, str, bytes]
"""A name, the text without and with locations, and the file."""


def _texts(module: Any) -> tuple[str, str]:
    return module.operation.get_asm(), module.operation.get_asm(enable_debug_info=True)


def opened(name: str, file: bytes, artifact: bytes) -> Artifact:
    with make_ir_context() as context:
        return name, *_texts(stablehlo.deserialize_portable_artifact(context, artifact)), file


def _padded_sum(x: Array, w: Array) -> Array:
    return jnp.pad(x @ w, ((0, x.shape[0]), (1, 1))).reshape(-1).cumsum()


def _gathered(x: Array, w: Array) -> Any:
    return jnp.take(x, jnp.arange(x.shape[0]) // 2, axis=0) @ w, lax.top_k(x, 2)


def _programs() -> Iterator[tuple[str, Callable[..., Any], tuple[Any, ...]]]:
    def matrix(shape: Any, *axes: str | None) -> Any:
        sharding = NamedSharding(from_jax.MESH, PartitionSpec(*axes)) if axes else None
        return jax.ShapeDtypeStruct(shape, jnp.float32, sharding=sharding)

    square = (from_jax.SIZE, from_jax.SIZE)
    batch = export.symbolic_shape(f"batch, {from_jax.SIZE}")
    for model in from_jax.MODELS:
        if model is not from_jax.sparse_input:
            yield model.__name__, model, (matrix(square), matrix(square))
    for model in (from_jax.perceptron, from_jax.attention, from_jax.scan):
        sharded = matrix(square, "data", None), matrix(square, None, "model")
        yield f"{model.__name__}_on_a_mesh", model, sharded
    for model in (from_jax.perceptron, from_jax.scan, from_jax.branches, _padded_sum, _gathered):
        yield f"{model.__name__.strip('_')}_symbolic", model, (matrix(batch), matrix(square))


def exports() -> Iterator[Artifact]:
    """`serialize` needs the package `flatbuffers`. Each program also comes as plain bytecode."""
    for name, model, arguments in _programs():
        exported = export.export(jax.jit(model))(*arguments)
        file = exported.serialize(vjp_order=int(name == "perceptron"))
        artifact = opened(f"jax.{name}.exported", bytes(file), exported.mlir_module_serialized)
        yield artifact
        with make_ir_context():
            module = ir.Module.parse(artifact[2])
            yield f"jax.{name}.stablehlo", *_texts(module), _bytecode_of(module)


def _bytecode_of(module: Any) -> bytes:
    file = io.BytesIO()
    module.operation.write_bytecode(file)
    return file.getvalue()
