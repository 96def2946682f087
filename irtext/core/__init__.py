"""The data of MLIR: values, declarations, the context and the tree. It reads and prints nothing."""
