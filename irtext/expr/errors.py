"""The two particular kinds of `irtext.Error` that expressions raise."""

from irtext.diagnostics import Error


class OperandError(Error, TypeError):
    """An operand of the wrong type. It is both a ValueError and a TypeError."""


class UndefinedError(Error, ArithmeticError):
    """A result that the lowered code leaves undefined, such as an integer divided by zero."""
