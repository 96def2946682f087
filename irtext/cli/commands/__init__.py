"""The subcommands of `irtext`. Each has `add_arguments(parser)` and `run(arguments) -> int`."""
