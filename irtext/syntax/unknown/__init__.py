"""Reads ops whose custom syntax is unknown, from their tokens, brackets and layout alone."""
