"""Small models for export. Each starts with a product of its first argument, a matrix."""
