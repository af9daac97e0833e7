"""How a login is refused."""


class Unwelcome(Exception):
    """A well-formed login that cannot be admitted: a message for the player, a reason to log."""

    def __init__(self, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason or message
