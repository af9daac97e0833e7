"""A plugin that logs, whenever a player says anything, what the mobs did since last time."""

import json
import time

from wildrock.entity import Mob
from wildrock.plugins import PlayerChat

SOCIAL = ("KeepTogether", "TravelTogether")


def setup(plugin):
    entities, earlier = plugin.server.entities, {}

    @plugin.on(PlayerChat)
    def probe(event):
        nonlocal earlier
        event.cancel()
        mobs = [mob for mob in entities.snapshot() if isinstance(mob, Mob) and mob.alive]
        stayed = [(mob, *earlier[mob]) for mob in mobs if mob in earlier]
        figures = {
            "time": time.monotonic(),
            "tick": entities.now,
            "mobs": len(mobs),
            "moved": sum(mob.distance_to(position) > 1 for mob, position, _ in stayed),
            "simulated": sum(mob.now - mob.age == ticks_missed for mob, _, ticks_missed in stayed),
            "steering": sum(type(g).__name__ in SOCIAL for mob in mobs for g in mob.goals.running),
        }
        earlier = {mob: (mob.position, mob.now - mob.age) for mob in mobs}
        plugin.log.info("probe %s", json.dumps(figures))
