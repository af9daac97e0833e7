"""A plugin that logs what the server's process holds, whenever a player says anything."""

import gc
import json
import threading
from collections import Counter

import psutil
import trio

from wildrock.plugins import PlayerChat
from wildrock.protocol import linux_udp
from wildrock.protocol.packet_info import reply_address


def setup(plugin):
    @plugin.on(PlayerChat)
    def census(event):
        event.cancel()
        for cache in (reply_address, linux_udp._sender_of, linux_udp._label):
            cache.cache_clear()  # it has a bound, which a short run would not reach
        gc.collect()
        objects, process = gc.get_objects(), psutil.Process()
        figures = {
            "tasks": sum(type(each) is trio.lowlevel.Task for each in objects),
            "threads": threading.active_count(),
            "files": process.num_fds(),
            "megabytes": process.memory_info().rss / 1e6,
            "objects": Counter(
                f"{type(each).__module__}.{type(each).__name__}" for each in objects
            ),
        }
        plugin.log.info("census %s", json.dumps(figures))
