"""Changes a tree."""
