"""From a client's first packet to the moment when the world takes over. No I/O."""

from wildrock.protocol.login.handshake import (
    LOGIN_PACKETS,
    Action,
    Admit,
    Handshake,
    Refuse,
    Send,
    StartCompression,
    StartEncryption,
)
from wildrock.protocol.login.profile import Profile

__all__ = [
    "LOGIN_PACKETS",
    "Action",
    "Admit",
    "Handshake",
    "Profile",
    "Refuse",
    "Send",
    "StartCompression",
    "StartEncryption",
]
