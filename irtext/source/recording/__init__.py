"""Reads a chunk with the one reader, noting where everything stands and going on after a fault."""
