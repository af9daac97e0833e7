"""The plugin of `--sabotage`, which spoils the server in one way for each of the soak's checks."""

import threading
import time

from wildrock.entity import Mob
from wildrock.plugins import BlockPlace, WorldSave
from wildrock.protocol.packets import RemoveActor

_LEAKED_LISTS, _LEAKED_BYTES = 2000, 2_000_000
_SLOWING_SECONDS = 0.0002
"""These are for each second."""


def setup(plugin):
    server, hoard = plugin.server, []
    plugin.on(BlockPlace)(lambda event: event.cancel())

    @plugin.every(20)
    def leak():
        thread = threading.Thread(target=threading.Event().wait, daemon=True)
        thread.start()
        lists = [[] for _ in range(_LEAKED_LISTS)]
        hoard.append((lists, b"x" * _LEAKED_BYTES, open(__file__)))  # noqa: SIM115

    @plugin.every(1)
    def dawdle():
        until = time.thread_time() + _SLOWING_SECONDS * len(hoard)
        while time.thread_time() < until:
            pass

    @plugin.on(WorldSave)
    def misbehave(_):
        plugin.log.error("Sabotaged")
        for player in server.players[-1:]:
            player.kick("Sabotaged")
        for player in server.players[:1]:
            mobs = server.entities.actors_near(player.position, 48)
            for mob in mobs[-3:]:
                if isinstance(mob, Mob):
                    player.send(RemoveActor(mob.runtime_id))
