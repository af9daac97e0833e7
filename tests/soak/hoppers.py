"""The plugin that the soak edits and reloads. `hoppers` says how often each part has run."""

import json
from collections import Counter
from dataclasses import replace

import trio

from wildrock.entity import EntityHurt, Goal
from wildrock.entity.mobs import PIG
from wildrock.plugins import PlayerMove, Sender

EDITION = 0
HOPPER = "soak:hopper"

runs = Counter(dict.fromkeys(("goal", "handler", "task", "async task"), 0))


class JumpForJoy(Goal):
    def can_start(self, mob):
        return mob.senses.nearest(24, "player") is not None

    def tick(self, mob):
        runs["goal"] += 1
        mob.jump_control.jump()


def setup(plugin):
    plugin.add_mob(replace(PIG, id=HOPPER, goals=[*PIG.goals, (4, JumpForJoy())]))
    for event in (PlayerMove, EntityHurt):
        plugin.on(event)(lambda _: runs.update(["handler"]))
    plugin.every(1, lambda: runs.update(["task"]))

    async def potter():
        while True:
            await plugin.run_on_world(runs.update, ["async task"])
            await trio.sleep(1)

    plugin.start(potter)

    @plugin.command()
    def hoppers(sender: Sender) -> None:
        """Say what this edition has done."""
        sender.reply(f"Edition {EDITION} ran {json.dumps(runs)}")
