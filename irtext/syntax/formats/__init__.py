"""MLIR's assembly-format language, from which an op's parser and printer are made."""
