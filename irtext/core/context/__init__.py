"""Which dialects are on."""
