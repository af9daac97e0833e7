"""A plugin that logs, whenever a player says anything, how near they have come to unsent land."""

import json
import math

from wildrock.plugins import PlayerChat, PlayerMove
from wildrock.world import Priority


def setup(plugin):
    nearest = math.inf

    @plugin.on(PlayerMove)
    def watch(event):
        nonlocal nearest
        nearest = min(nearest, math.sqrt(event.player.view.complete_within + 1))

    @plugin.on(PlayerChat, priority=Priority.LOWEST)
    def report(_):
        nonlocal nearest
        flown = min(math.hypot(p.position.x, p.position.z) for p in plugin.server.players)
        plugin.log.info("horizon %s", json.dumps({"nearest": nearest, "flown": flown}))
        nearest = math.inf
