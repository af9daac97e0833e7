"""The keys that online mode checks tokens with. It runs on the network thread."""

from wildrock.server.signin.keyring import Keyring, KeysUnavailable
from wildrock.server.signin.service import Service

__all__ = ["Keyring", "KeysUnavailable", "Service"]
