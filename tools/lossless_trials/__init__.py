"""The trials of `tools/lossless.py`."""
