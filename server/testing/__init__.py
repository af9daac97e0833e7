"""The real game with no threads or sockets, on a stepped clock and a seed."""

from wildrock.server.testing.bot import Bot
from wildrock.server.testing.simulation import Simulation

__all__ = ["Bot", "Simulation"]
