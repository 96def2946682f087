"""What `check_diff.py` needs."""
