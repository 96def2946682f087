"""What the declarations of several dialects share."""
