"""What a dialect says about its ops, types and attributes."""
