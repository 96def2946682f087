"""What lit and FileCheck read in a test. Nothing here runs a command or needs lit."""
