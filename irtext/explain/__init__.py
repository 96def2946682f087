"""`irtext explain`: what a sparse format stores, and what it would save."""
