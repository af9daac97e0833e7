"""A plugin that logs what the server's process holds, whenever a player says anything."""

import gc
import json
import threading
from collections import Counter

import psutil
import trio

from wildrock.plugins import PlayerChat


def setup(plugin):
    @plugin.on(PlayerChat)
    def census(event):
        event.cancel()
        gc.collect()
        objects, process = gc.get_objects(), psutil.Process()
        figures = {
            "tasks": sum(isinstance(each, trio.lowlevel.Task) for each in objects),
            "threads": threading.active_count(),
            "files": process.num_fds(),
            "megabytes": process.memory_info().rss / 1e6,
            "objects": Counter(
                f"{type(each).__module__}.{type(each).__name__}" for each in objects
            ),
        }
        plugin.log.info("census %s", json.dumps(figures))
