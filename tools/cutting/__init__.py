"""The trials of check_reducing.py."""
