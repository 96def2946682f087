"""What counts when an edited tree is compared with one that was read from its text."""

from __future__ import annotations

from irtext.core.tree.equivalence import Comparison, own_parts, stated_argument_types
from irtext.core.tree.operations import Block, Operation, Value
from irtext.core.values.locations import UNKNOWN_LOCATION, Location


def is_alike(new: Operation, old: Operation) -> bool:
    """Whether they have the very same types and attributes, so that one text serves for both."""
    return own_parts(new) == own_parts(old)


def stated_location(holder: Operation | Value) -> Location | None:
    found = holder.origin if isinstance(holder, Value) else holder.stated_location
    return found if isinstance(found, Location) else None


def has_same_location(new: Operation | Value, old: Operation | Value) -> bool:
    return (stated_location(new) or UNKNOWN_LOCATION) is (stated_location(old) or UNKNOWN_LOCATION)


def has_same_arguments(new: Block, old: Block) -> bool:
    return stated_argument_types(new) == stated_argument_types(old) and all(
        map(has_same_location, new.arguments, old.arguments)
    )


class WrittenComparison(Comparison):
    """A location counts where the edited tree states one, apart from the module's own."""

    def are_ops_alike(self, a: Operation, b: Operation) -> bool:
        is_placed_alike = not a.parent or not a.stated_location or has_same_location(a, b)
        return is_placed_alike and super().are_ops_alike(a, b)

    def are_arguments_alike(self, a: Block, b: Block) -> bool:
        has_its_locations = all(map(has_same_location, a.arguments, b.arguments))
        return has_its_locations and super().are_arguments_alike(a, b)
