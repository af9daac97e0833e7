"""The server's side of what plugins are offered."""
