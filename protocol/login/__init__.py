"""From a client's first packet to the moment when the world takes over. No I/O."""

from wildrock.protocol.login.profile import Profile

__all__ = ["Profile"]
