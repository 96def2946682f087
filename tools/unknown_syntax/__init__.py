"""The trials of `tools/check_unknown.py`."""
