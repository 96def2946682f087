"""The `.lark` grammars of MLIR's builtin values, and the loop that runs any grammar."""
