"""A module per command. Each has `add_command(commands)`, which declares it."""
