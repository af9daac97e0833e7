"""The plugin whose mobs the benchmark counts. Its goal is as costly as a plain one gets."""

from dataclasses import replace

from wildrock.entity import Control, Goal
from wildrock.entity.mobs import PIG
from wildrock.plugins import PlayerChat

ID = "bench:shy_pig"


class BackAway(Goal):
    """It declares no signal, interval or cooldown, so it is polled, and searches each time."""

    controls = Control.MOVE
    polls = starts = 0

    def can_start(self, mob):
        BackAway.polls += 1
        self._player = mob.senses.nearest(6, "player")
        return self._player is not None

    def start(self, mob):
        BackAway.starts += 1
        mob.navigator.move_to(mob.position + (mob.position - self._player.position))

    def can_continue(self, mob):
        return mob.navigator.travelling


def setup(plugin):
    plugin.add_mob(replace(PIG, id=ID, goals=(*PIG.goals, (2, BackAway()))))

    @plugin.on(PlayerChat)
    def count(event):
        plugin.log.info(
            "goal %d %d %d", plugin.server.entities.now, BackAway.polls, BackAway.starts
        )
