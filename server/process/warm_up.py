"""Compiling every kernel before the first player can be kept waiting by it."""

import logging
import os
import subprocess
import sys
import threading
import time

from wildrock.entity import find_path
from wildrock.entity.ecology.pasture import Patch, best_patch, food_in
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.server.players.client import Client
from wildrock.server.players.join import JoinTables
from wildrock.server.testing import Simulation
from wildrock.world import ChunkPos
from wildrock.world.jit import cache_folder
from wildrock.world.terrain import SeededGenerator

log = logging.getLogger(__name__)

_PROGRESS_SECONDS = 5
_A_CROWD = 10
_COMPLETE = "complete"


def is_warm() -> bool:
    return (cache_folder() / _COMPLETE).exists()


def warm_up() -> None:
    """Play a few ticks in a throwaway world, which calls each kernel as the real one will."""
    if not is_warm():
        _fill_cache()
    game_log = logging.getLogger("wildrock.server")
    game_log.setLevel(logging.WARNING)
    try:
        _rehearse()
    finally:
        game_log.setLevel(logging.NOTSET)
    (cache_folder() / _COMPLETE).touch()


def _fill_cache() -> None:
    """Compile in another process, because the compiler never gives back its 150 MB.

    If that fails, the rehearsal compiles what is missing here, and shows any real error.
    """
    log.info("Compiling the kernels. This takes a minute or two, on the first start only.")
    began = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"WILDROCK_CACHE_DIR": str(cache_folder().parent)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as compiler:
        while compiler.poll() is None:
            try:
                compiler.wait(_PROGRESS_SECONDS)
            except subprocess.TimeoutExpired:
                log.info("Still compiling, after %d s.", time.monotonic() - began)


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)  # Nothing is ever written: this returns when the pipe closes.
    os._exit(0)


class _NoTables(JoinTables):
    """Encoding them calls no kernel, and would take longer than the rest of the rehearsal."""

    def for_client(self, client: Client) -> list[bytes]:
        return []


def _rehearse() -> None:
    sim = Simulation(pinned_radius=None, view_distance=1, tick_distance=1)
    sim.game.roster.join_tables = _NoTables(sim.game, {})
    player = sim.join().player
    beside = player.position + (2.0, 0.0, 0.0)
    zombie = sim.spawn(ZOMBIE, beside)
    zombie.target = player
    zombie.senses.random_spot()
    zombie.senses.spot_beside(player)
    zombie.senses.nearest_block("chest", 1, 1)
    zombie.senses.can_see(player)
    for _ in range(_A_CROWD):
        sim.spawn(COW, beside)
    zombie.senses.nearby(16.0)
    sim.entities.hit_test(player.position, beside)
    find_path(sim.game, player.position, beside, COW.size)
    sim.spawn(COW, beside, "baby").leave("baby")
    grass = frozenset({"minecraft:grass_block"})
    best_patch(zombie, grass, 1, 0.0)
    food_in(zombie, Patch(0, 0), grass, 0)
    zombie.teleport(beside)
    sim.run()
    sim.game.nature.explosions.explode(zombie.position + (0.0, 0.5, 0.0), 0.5)
    zombie.remove()
    SeededGenerator(sim.game.tables, 0).generate(ChunkPos(0, 0))
    sim.set_block(beside, "torch")
    sim.game.world.block_light(beside.block)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _rehearse()
