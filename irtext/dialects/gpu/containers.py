"""The rules of the attributes named `gpu.something`: above all, of `gpu.container_module`."""

from __future__ import annotations

from irtext.core.interfaces import is_unknown, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.tree.symbols import SymbolTables
from irtext.core.values.attributes import UNIT, SymbolRefAttr, TypeAttr
from irtext.core.values.elements import DenseArrayAttr
from irtext.core.values.nodes import Attribute
from irtext.dialects.common.attributes import DENSE_I32_ARRAY
from irtext.dialects.common.functions import signature_of
from irtext.dialects.common.interfaces import FUNCTION_LIKE
from irtext.dialects.gpu.base import dialect
from irtext.dialects.gpu.functions import KERNEL, KNOWN_SIZES, is_kernel

CONTAINER = "gpu.container_module"


def _check_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name == CONTAINER and value is UNIT and op.name != "builtin.module":
        message = f"expected '{CONTAINER}' attribute to be attached to 'builtin.module'"
        raise op.error(message, named=False)
    if name.removeprefix("gpu.") in KNOWN_SIZES:
        if not isinstance(value, DenseArrayAttr) or not DENSE_I32_ARRAY.allows(value):
            raise op.error(f"{name} must be a dense i32 array")
        if len(value.items) != 3:
            raise op.error(f"{name} must contain exactly 3 elements")


dialect.check_op_attribute = _check_attribute


def is_in_a_container(launch: Operation) -> None:
    """As in mlir-opt, the kernel is looked at only if the launch stands directly in a function."""
    module = next((each for each in launch.ancestors() if each.name == "builtin.module"), None)
    if module is None:
        return  # it is in a function that is being built
    if module.attributes.get(CONTAINER) is not UNIT:
        raise launch.error(
            f"expected the closest surrounding module to have the '{CONTAINER}' attribute",
            hint=f"write 'module attributes {{{CONTAINER}}} {{...}}'",
        )
    if launch.parent_op and launch.parent_op.parent_op is module:
        _check_kernel(launch, launch.parent_op)


def _check_kernel(launch: Operation, function: Operation) -> None:
    reference, symbols = launch.attribute("kernel", SymbolRefAttr), SymbolTables()
    holder = symbols.lookup(function, SymbolRefAttr(reference.root))
    if holder is None:
        raise launch.error(f"kernel container '{reference.root}' is undefined")
    if holder.name == "gpu.binary" or is_unknown(holder):
        return
    if holder.name != "gpu.module":
        raise launch.error(f"kernel module '{reference.root}' is undefined")
    kernel = symbols.lookup(function, reference)
    if kernel is None:
        raise launch.error(f"kernel function '{reference}' is undefined")
    if not may_implement(kernel, FUNCTION_LIKE):
        error = launch.error(f"referenced kernel '{reference}' is not a function")
        raise error.with_note("see the kernel definition here", *kernel.place)
    if not is_kernel(kernel):
        raise launch.error(f"kernel function is missing the '{KERNEL}' attribute")
    # The types of a kernel that is lowered are no longer those of its launch.
    if kernel.name == "gpu.func" and isinstance(kernel.attributes.get("function_type"), TypeAttr):
        _check_operands(launch, kernel)


def _check_operands(launch: Operation, kernel: Operation) -> None:
    inputs, found = signature_of(kernel).inputs, launch.types("kernelOperands")
    if len(found) != len(inputs):
        raise launch.error(f"got {len(found)} kernel operands but expected {len(inputs)}")
    for position, (expected, actual) in enumerate(zip(inputs, found, strict=True)):
        if actual is not expected:
            hint = f"the kernel takes '{expected}', not '{actual}'"
            raise launch.error(f"type of function argument {position} does not match", hint=hint)
