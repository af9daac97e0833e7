"""The owner's ways to give commands: a pipe, a terminal, and `wildrock send`."""
