"""irtext's own pieces. A directive's key has the kinds of its arguments, which must all match."""
