"""What a program holds, and how two programs differ."""
