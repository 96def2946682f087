"""`irtext check`: every fault of a file, what is legal but suspect, and the fixes."""
