"""Gives `Expr` the functions behind its operators and methods."""

from irtext.expr.building import apply_operator, call, negate
from irtext.expr.expression import hooks
from irtext.expr.indexing import subscript, tensor_element, tensor_store
from irtext.expr.memory import Address
from irtext.expr.printer import display, display_type, summary
from irtext.expr.walk import flattened


def wire() -> None:
    hooks.apply_operator, hooks.negate, hooks.address = apply_operator, negate, Address
    hooks.call, hooks.subscript = call, subscript
    hooks.tensor_element, hooks.tensor_store = tensor_element, tensor_store
    hooks.display, hooks.display_type, hooks.summary = display, display_type, summary
    hooks.flattened = flattened
