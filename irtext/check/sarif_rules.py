"""The rules of a SARIF log, with the descriptions and the help that GitHub requires of each."""

from __future__ import annotations

from typing import Any

INVALID = "invalid-mlir"
"""SARIF wants a rule for every result, and an error has no name of its own."""

_SUMMARIES = {
    INVALID: "The text cannot be read, or breaks a rule of MLIR",
    "dense-under-nonunique": "A dense level lies directly under a nonunique one",
    "empty-structured": "A structured level keeps no entries",
    "infinite-literal": "A finite literal becomes infinite or NaN in its type",
    "misplaced-structured": "A structured[n, m] level is not 'd mod m'",
    "missing-resource": "A constant names a resource that has no data",
    "misspelt-dialect": "A dialect's name is one slip from a known one",
    "narrow-crd-width": "A crdWidth is too small for a level's coordinates",
    "omitted-dimension": "A block map leaves a dimension out",
    "output-shape-mismatch": "An output_shape contradicts the result type",
    "repeated-key": "An encoding gives a key twice",
    "repeated-mod": "A block map has the same 'mod' twice",
    "singleton-under-unique": "A singleton level lies directly under a unique one",
    "sparse-operand-mismatch": "A sparse GPU op cannot work with its operands",
    "uneven-blocks": "Blocks do not divide the shape",
    "unknown-op": "An op was skipped, since its custom syntax is unknown",
    "unsupported-on-chip": "A target of a GPU module cannot run one of its ops",
}


def rule(name: str) -> dict[str, Any]:
    summary = _SUMMARIES.get(name) or name.replace("-", " ").capitalize()
    if name == INVALID:
        verdict, way_out = "This is an error.", "An error cannot be silenced."
    else:
        verdict = "This may be a mistake."
        way_out = f"If it is meant, put the comment '// irtext: ignore[{name}]' on its line."
    return {
        "id": name,
        "shortDescription": {"text": f"{summary}."},
        "fullDescription": {"text": f"{summary}. {verdict}"},
        "help": {"text": f"{summary}. Run 'irtext check' on the file for an excerpt. {way_out}"},
    }
