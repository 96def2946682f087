"""MLIR's ops whose C++ reads and prints just what that of `func.func` does, by dialect."""

FUNCTIONS = {
    "async": ["func"],
    "emitc": ["func"],
    "pdl_interp": ["func"],
    "shape": ["func"],
    "transform": ["named_sequence"],
}
