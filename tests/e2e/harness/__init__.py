"""A real server process and real clients, for end-to-end tests and benchmarks.

with ServerProcess(tmp_path / "data", {"gamemode": "creative"}) as server:
    server.wait_until_started()
    with Bot(server.port, "Alex").wait_until_spawned() as alex:
        server.command("summon cow 3 -60 0", expect="Summoned")
        alex.walk_to(alex.wait_for_actor("minecraft:cow").position)
"""

from tests.e2e.harness.bot import VERSIONS, Bot
from tests.e2e.harness.gopher import Gopher
from tests.e2e.harness.server import ServerProcess

__all__ = ["VERSIONS", "Bot", "Gopher", "ServerProcess"]
