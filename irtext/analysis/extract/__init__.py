"""Takes a piece out of a module, as a module of its own."""
