"""The syntax tree: types, attributes, affine maps and operations."""
