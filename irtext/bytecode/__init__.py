"""MLIR's binary form. A text never needs it, so it is imported only when bytecode turns up."""
