"""Shrinks a module for as long as a command keeps failing on it in the same way."""
