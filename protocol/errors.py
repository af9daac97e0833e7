"""The one error that bad bytes from a peer may raise."""


class ProtocolError(ValueError):
    """Input is malformed, oversized or out of turn. The message says how."""
