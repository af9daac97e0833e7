"""Keep a data folder as this version writes it: `python -m tests.promises.make_release`.

A real server makes it while real clients play, first signed in and then offline. Its identity key
and the sign-in service are throwaways.
"""

import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.e2e.harness import ServerProcess
from tests.e2e.survivor import Survivor, teleport
from tests.e2e.test_pets import Keeper, tame_a_wolf
from tests.server.network.support import new_key
from tests.server.signin.support import XUID, KeyService

HERE = Path(__file__).parent

_PASSING = shutil.ignore_patterns("logs", "__pycache__", "world.lock", ".*")
_KIT = (
    "chest",
    "wooden_door",
    "sandstone 9",
    "diamond 7",
    'iron_sword 1 0 {"wildrock:name": "Nip"}',
)
_ALEX = (
    "op Alex",
    "clear Alex bone",
    "replaceitem entity Alex slot.armor.head 0 iron_helmet",
    "replaceitem entity Alex slot.weapon.offhand 0 shield",
    "replaceitem entity Alex slot.inventory 26 arrow 12 6",
    "effect Alex night_vision 90000 1 true",
    "xp 5L Alex",
    "spawnpoint Alex 3 -60 -7",
    "gamerule naturalregeneration false",
    "damage Alex 7 override",
    "gamemode adventure Alex",
    "tp Alex 2.5 -60 -5.5 90 0",
)
_WORLD = (
    "gamerule keepinventory true",
    "gamerule dodaylightcycle false",
    "time set 13500",
    "weather rain 90000",
    "setworldspawn 1 -60 2",
    "tickingarea add circle 0 -60 0 1 home true",
    'setblock -17 -40 -17 oak_log ["pillar_axis"="x"]',
    "setblock 5 -60 -3 furnace",
    "replaceitem block 5 -60 -3 slot.container 0 raw_iron 4",
    "summon sheep Dolly 6.5 -60 12.5",
    "summon cow 3.5 -60 12.5 0 0 minecraft:entity_born Calf",
    "summon dusk:moth 9.5 -60 12.5 0 0 dusk:gild Goldie",
    "summon villager_v2 Bert 12.5 -60 12.5",
    "setblock -8 -58 8 water",
    "allowlist add Sam",
    "ban Mallory Dug up the lawn",
)


def make(data):
    shutil.copytree(HERE / "owner_files", data, ignore=_PASSING)
    with KeyService() as service:
        settings = {"auth-discovery-url": service.discovery_url}
        with ServerProcess(data, settings, offline=False) as server:
            server.wait_until_started()

            def sign_in(public_key):
                return service.mint(new_key(), "Alex", XUID, cpk=public_key)

            with Keeper(server.port, "Alex", sign_in=sign_in).wait_until_spawned() as alex:
                _settle(server, alex)
            _stop(server)
    # Spawning is on, so that the land is marked as stocked.
    with ServerProcess(data, {"mob-spawning": "true"}) as server:
        server.wait_until_started()
        with Survivor(server.port, "Sam").wait_until_spawned() as sam:
            assert "Stocked." in str(sam.command("/stock"))
            _run(server, "give Sam cake", "tp Sam -3.5 -60 -3.5", "tick freeze", *_WORLD)
            server.command("backup", expect="Backed up")
        _stop(server)


def _settle(server, alex):
    _run(server, *(f"give Alex {item}" for item in _KIT))
    teleport(server, alex, (0, -60, 0))
    alex.build("minecraft:sandstone", alex.build("minecraft:sandstone", (-2, -61, 2)))
    alex.build("minecraft:wooden_door", (0, -61, -2))
    alex.mine((-2, -61, 0), ticks=18)
    alex.open(alex.build("minecraft:chest", (0, -61, 2)))
    alex.move(3, alex.find("minecraft:diamond"), ("container", 4))
    alex.close()
    wolf = tame_a_wolf(server, alex)
    alex.use_on(wolf, "minecraft:bone")
    alex.wait_until(lambda: alex.shows(wolf, "sitting"), "the wolf sitting")
    alex.hold("minecraft:iron_sword")
    alex.catch_up()
    _run(server, "tp @e[type=wolf] 4.5 -60 4.5", *_ALEX)
    alex.walk_to((2.5, -60, -5.5))


def _run(server, *lines):
    """Shows the replies, for the one who makes the release to read."""
    since = server.mark()
    for line in lines:
        server.write(line)
    server.command("save", expect="Saved.")
    print(*server.messages[since:], sep="\n")


def _stop(server):
    server.stop()
    assert server.errors == []


if __name__ == "__main__":
    kept = HERE / "releases" / version("wildrock")
    if kept.exists():
        sys.exit(f"{kept} exists, and what a release stored is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch, "data"))
        shutil.copytree(Path(scratch, "data"), kept, ignore=_PASSING)
