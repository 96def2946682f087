"""Dialects that are built, on first use, from the files that `irtext import-dialect` writes."""
