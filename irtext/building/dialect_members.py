"""The place of a `Builder`'s dialects for a type checker. A wheel has a stub of this module."""


class DialectMembers:
    """`stubs.py` writes a member for each bundled dialect, and a method for each of its ops."""
