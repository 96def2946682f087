"""Printing some ops in generic form and the rest in custom form, as where a piece is lacking."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from irtext.core.tree.operations import Operation
from irtext.syntax.printing.printer import print_operation

Fits = Callable[[Operation], bool]


def print_mixed(module: Operation, seed: int) -> str:
    """Each op has an even chance of being printed as if it did not fit its custom form."""
    random = Random(seed)
    generic = {op for op in module.walk() if random.random() < 0.5}
    own = {op.definition: op.definition.fits_custom_form for op in module.walk() if op.definition}

    def unless_chosen(fits: Fits | None) -> Fits:
        return lambda op: op not in generic and (fits is None or fits(op))

    try:
        for definition, fits in own.items():
            definition.fits_custom_form = unless_chosen(fits)
        return print_operation(module)
    finally:
        for definition, fits in own.items():
            definition.fits_custom_form = fits
