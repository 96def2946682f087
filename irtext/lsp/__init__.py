"""The language server. It only turns what other parts find into the protocol's messages."""
