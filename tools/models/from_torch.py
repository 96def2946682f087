"""Models in PyTorch, which torch-mlir exports in four forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_mlir import fx

SIZE = 32
FORMS = {"torch": "torch", "stablehlo": "stablehlo", "tosa": "tosa", "linalg": "linalg-on-tensors"}


class Model(nn.Module):
    """A dense layer, and then `rest` of its result and of the `layers`."""

    def __init__(self, rest: Callable[..., Any], *layers: nn.Module) -> None:
        super().__init__()
        self.first = nn.Linear(SIZE, SIZE)
        self.rest = rest
        self.layers = nn.ModuleList(layers)

    def forward(self, x: Tensor, other: Tensor) -> Any:
        return self.rest(self.first(x), other, *self.layers)


def perceptron(y: Tensor, other: Tensor, layer: nn.Module) -> Tensor:
    return layer(functional.gelu(y) + other).softmax(-1)


MASK = torch.ones(SIZE, SIZE, dtype=torch.bool).triu(1)
"""Large enough to be printed in hex."""


def attention(y: Tensor, other: Tensor) -> Tensor:
    heads = y.reshape(SIZE, 4, SIZE // 4).transpose(0, 1)
    scores = (heads @ heads.transpose(1, 2)).masked_fill(MASK, float("-inf"))
    return (scores.softmax(-1) @ heads).transpose(0, 1).reshape(SIZE, SIZE) + other


def convolution(y: Tensor, other: Tensor, *layers: nn.Module) -> Tensor:
    image = (y * other).reshape(1, 4, 16, 16)
    for layer in layers:
        image = layer(image)
    return image


def normalisation(y: Tensor, other: Tensor, norm: nn.Module) -> Tensor:
    return norm(y) * torch.rsqrt(other.pow(2).mean(-1, keepdim=True) + 1e-6)


def embedding(y: Tensor, other: Tensor, table: nn.Module) -> Tensor:
    return torch.cat([table(y.argmax(1)), other[::2]])


def recurrent(y: Tensor, other: Tensor, cell: nn.Module) -> Tensor:
    state = other[:1]
    for row in y[:3].split(1):
        state = torch.tanh(cell(state)) * torch.sigmoid(row)
    return state


def gradient(y: Tensor, other: Tensor) -> Tensor:
    """torch.export does not trace autograd, so this calls the ops of a backward pass."""
    hidden = torch.tanh(y)
    return y.T @ torch.ops.aten.tanh_backward(2 * (hidden - other), hidden)


def low_precision(y: Tensor, other: Tensor) -> tuple[Tensor, Tensor]:
    return (y * 16).clamp(-128, 127).to(torch.int8), torch.where(y > other, y, other).half()


def scan(y: Tensor, other: Tensor) -> Tensor:
    return y.cumsum(1) + other


def sorting(y: Tensor, other: Tensor) -> Any:
    return tuple(torch.topk(y + other, 3))


def random_numbers(y: Tensor, other: Tensor) -> Tensor:
    return y + torch.rand_like(other)


def product(y: Tensor, other: Tensor) -> Tensor:
    return torch.mm(other, y)


def _models() -> dict[str, Model]:
    residual = nn.Conv2d(4, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)
    separable = nn.Conv2d(4, 4, 3, stride=2, groups=4), nn.Conv2d(4, 6, 1), nn.AvgPool2d(2)
    return {
        "perceptron": Model(perceptron, nn.Linear(SIZE, 10)),
        "attention": Model(attention),
        "convolution": Model(convolution, *residual),
        "separable": Model(convolution, *separable),
        "normalisation": Model(normalisation, nn.LayerNorm(SIZE)),
        "embedding": Model(embedding, nn.Embedding(SIZE, SIZE)),
        "recurrent": Model(recurrent, nn.Linear(SIZE, SIZE)),
        "gradient": Model(gradient),
        "low_precision": Model(low_precision),
        "scan": Model(scan),
        "sorting": Model(sorting),
        "random_numbers": Model(random_numbers),
        "sparse_input": Model(product),
        "dynamic_batch": Model(product),
    }


def exports() -> Iterator[tuple[str, str, str]]:
    """Each model's name with its form, and its text without and with locations."""
    torch.manual_seed(0)
    for name, model in _models().items():
        x, other = torch.ones(SIZE, SIZE), torch.eye(SIZE)
        batch = {0: torch.export.Dim("batch")} if name == "dynamic_batch" else None
        other = other.to_sparse_csc() if name == "sparse_input" else other
        program = torch.export.export(model.eval(), (x, other), dynamic_shapes=(None, batch))
        for form, output_type in FORMS.items():
            module = fx.export_and_import(program, output_type=output_type).operation
            yield f"{name}.{form}", module.get_asm(), module.get_asm(enable_debug_info=True)
