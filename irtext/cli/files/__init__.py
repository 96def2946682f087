"""How the commands find, read and write files."""
