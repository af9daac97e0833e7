"""The network thread, and its hand-over to the world thread. See docs/internals/network.md."""

from wildrock.server.network.errors import NetworkError
from wildrock.server.network.gateway import Gateway
from wildrock.server.network.thread import Network

__all__ = ["Gateway", "Network", "NetworkError"]
