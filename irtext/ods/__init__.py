"""Cuts a dialect's ODS down to a dialect file. Its C++ is matched against tables, and never run."""
