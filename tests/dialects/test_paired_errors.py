"""Faults that get two errors on one line, which `%errors` cannot compare with mlir-opt."""

import re

import pytest

from irtext.api import parse
from irtext.diagnostics import Error

TYPES_MATCH = "failed to verify that specified tensor and buffer types match"

paired_errors = pytest.mark.parametrize(
    ("op", "phrases"),
    [
        (
            "bufferization.to_tensor %m : memref<3xf32> to tensor<?xf32>",
            ["shapes do not match", TYPES_MATCH],
        ),
        (
            "bufferization.to_buffer %t : tensor<3xf32> to memref<3xi8>",
            ["element types do not match", TYPES_MATCH],
        ),
        (
            "memref.extract_strided_metadata %m : memref<3xf32> -> memref<f32>, index",
            ["are incompatible with return type(s)", "failed to infer returned types"],
        ),
    ],
)


def function_with(op):
    return f"func.func @f(%m: memref<3xf32>, %t: tensor<3xf32>) {{\n{op}\nreturn\n}}"


def messages_for(op):
    with pytest.raises(Error) as caught:
        parse(function_with(op))
    return [diagnostic.message for diagnostic in caught.value.diagnostics]


@paired_errors
def test_the_cause_comes_before_the_summary(op, phrases):
    for phrase, message in zip(phrases, messages_for(op), strict=True):
        assert phrase in message


@paired_errors
def test_both_messages_are_mlir_opts(op, phrases, mlir_opt):
    assert messages_for(op) == re.findall("error: (.*)", mlir_opt(function_with(op)).stderr)
