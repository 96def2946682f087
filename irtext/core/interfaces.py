"""What an op, type or attribute is for. A rule asks, and is told yes, no or "unknown"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from irtext.core.dialect_names import REFERENCE_DIALECTS


class Trait(Enum):
    """Facts about an op that the core and the rules of many dialects ask for."""

    __hash__ = object.__hash__  # Enum's own is a Python function, and traits are looked up often

    TERMINATOR = auto()
    NO_TERMINATOR = auto()
    ISOLATED_FROM_ABOVE = auto()
    GRAPH_REGIONS = auto()
    SYMBOL = auto()
    SYMBOL_TABLE = auto()
    CONSTANT = auto()
    """Its one result is its attribute `value`."""
    PURE = auto()
    """It has no side effects."""
    AS_PURE_AS_ITS_BODY = auto()
    """It has no side effects but those of the ops within it."""
    CACHED = auto()
    """Its `checks` and its syntax depend on its types and attributes alone."""
    NAMED_BY_CONTEXT = auto()
    """Its `result_names` may look at the ops that define its operands."""
    MERGES_OPERANDS = auto()
    """Its custom form may make one operand of a value that it mentions twice."""
    AFFINE_SCOPE = auto()
    ALLOCATION_SCOPE = auto()
    OPERAND_SEGMENTS = auto()
    """It has `operandSegmentSizes`. Two operand groups of variable length imply this."""
    RESULT_SEGMENTS = auto()
    EQUAL_GROUP_SIZES = auto()
    """Its groups of variable length are equally long, so it needs no segment sizes."""


class Interface(NamedTuple):
    """Something that a definition can list. Two with one name are the same; MLIR's keep theirs.

    List it as it is, or as `interface(behaviour)` where rules need more than a yes.
    """

    name: str

    def __call__(self, behaviour: object) -> Implementation:
        """This interface with what `behaviour_of` then gives, usually a function of the op."""
        return Implementation(self, behaviour)

    def behaviour_of(self, subject: Subject) -> Any:
        """What the subject's definition listed with this interface, or None."""
        return subject.interfaces.get(self)


class Implementation(NamedTuple):
    interface: Interface
    behaviour: object


Listed = Trait | Interface | Implementation
Interfaces = Mapping[Trait | Interface, Any]


class Subject(Protocol):
    """An op, a type or an attribute."""

    @property
    def interfaces(self) -> Interfaces: ...

    @property
    def undeclared_dialect(self) -> str | None:
        """The name of its dialect, if irtext has no definition of it."""


def index_interfaces(listed: Iterable[Listed]) -> Interfaces:
    return dict(each if isinstance(each, Implementation) else (each, None) for each in listed)


_doubt_is_general: ContextVar[bool] = ContextVar("doubt_is_general", default=False)


@contextmanager
def benefit_of_the_doubt() -> Iterator[None]:
    """Within this, nothing is known of any undeclared dialect, as in its own project's compiler."""
    token = _doubt_is_general.set(True)
    try:
        yield
    finally:
        _doubt_is_general.reset(token)


def is_unknown(subject: Subject) -> bool:
    """Whether it has a definition that irtext cannot see, and so may implement anything.

    To mlir-opt, what belongs to none of its own dialects implements nothing.
    """
    dialect = subject.undeclared_dialect
    if dialect is None or dialect in REFERENCE_DIALECTS or _doubt_is_general.get():
        return dialect is not None
    return getattr(subject, "syntax", None) is not None  # mlir-opt could not read such an op


def implements(subject: Subject, interface: Trait | Interface) -> bool | None:
    """Whether the op, type or attribute implements this; None if that cannot be known."""
    return interface in subject.interfaces or (None if may_implement(subject, interface) else False)


def may_implement(subject: Subject, interface: Trait | Interface) -> bool:
    """For a rule that refuses only what it knows to be wrong."""
    listed = subject.interfaces
    if interface in listed or is_unknown(subject):
        return True
    return OPEN_ENDED in listed and isinstance(interface, Interface)


def may_list(subject: Subject, interface: Interface) -> bool:
    """For what only a definition itself can say, and none of mlir-opt's foreign ones does."""
    if interface in subject.interfaces or UNDESCRIBED in subject.interfaces:
        return True
    return is_unknown(subject) and subject.undeclared_dialect not in REFERENCE_DIALECTS


UNDESCRIBED = Interface("Undescribed")
"""It belongs to an imported dialect, but only C++ defines it."""
OPEN_ENDED = Interface("OpenEnded")
"""Its definition lists all its traits, but C++ may attach further interfaces to it."""

EFFECTS_IF = Interface("MemoryEffectOpInterface")
"""With a function that says whether the op itself has effects. Without one, only C++ knows."""
ADDS_TO = Interface("AddsTo")
"""With the positions of the operands that may be a running total which starts from zero."""
REFERS_BY_STRING = Interface("RefersByString")
"""With the name of an op's attribute, or a type's parameter, whose string names a symbol."""

FLOAT_TYPE = Interface("FloatType")
"""A dialect's own float type. Perhaps with its width."""
VALUE_SEMANTICS = Interface("ValueSemantics")
"""A container that elementwise ops take, as they do a tensor."""
VECTOR_ELEMENT = Interface("VectorElementTypeInterface")
MEMREF_ELEMENT = Interface("MemRefElementTypeInterface")
MEMREF_LAYOUT = Interface("MemRefLayoutAttrInterface")
ELEMENTS = Interface("ElementsAttr")
JUDGED_IN_CONTEXT = Interface("JudgedInContext")
"""Whether an op may have this attribute depends on what stands around the op."""
