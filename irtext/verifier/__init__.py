"""Checks that an operation obeys the rules of MLIR and of its dialect."""
