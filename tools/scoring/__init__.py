"""The parts of conformance.py, which scores irtext against mlir-opt."""
