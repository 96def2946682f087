"""The parts of benchmark.py, which times irtext-opt against its peers."""
