"""Makes ops from Python values."""
