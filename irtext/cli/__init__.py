"""The `irtext-opt` and `irtext` commands."""
