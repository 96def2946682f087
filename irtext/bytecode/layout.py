"""The constants of the format, which the reader and the writer share."""

from enum import IntEnum
from typing import Final


class Version(IntEnum):
    """Each is named for what it added."""

    DIALECT_VERSIONS = 1
    NESTED_SECTIONS = 2
    USE_ORDERS = 3
    OPTIONAL_ARGUMENT_LOCATIONS = 4
    PROPERTIES = 5
    NATIVE_SEGMENT_SIZES = 6


NEWEST_VERSION = max(Version)


class Section(IntEnum):
    STRINGS = 0
    DIALECTS = 1
    ENTRIES = 2
    ENTRY_SIZES = 3
    IR = 4
    RESOURCES = 5
    RESOURCE_SIZES = 6
    DIALECT_VERSION = 7
    PROPERTIES = 8


class ResourceKind(IntEnum):
    BLOB = 0
    BOOLEAN = 1
    STRING = 2


# The bits of the byte that says which parts an op has.
HAS_ATTRIBUTES: Final = 0x01
HAS_RESULTS: Final = 0x02
HAS_OPERANDS: Final = 0x04
HAS_SUCCESSORS: Final = 0x08
HAS_REGIONS: Final = 0x10
HAS_USE_ORDERS: Final = 0x20
HAS_PROPERTIES: Final = 0x40
