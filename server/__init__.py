"""The running server: connections, the world thread, players and commands. Internal."""

__all__: list[str] = []
