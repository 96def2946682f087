"""Text to tree and back. This package is private and knows no dialect."""
