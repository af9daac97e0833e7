"""A pig that jumps for joy near players and drops slime. Try `summon example:hopper`."""

from dataclasses import replace

from wildrock.entity import Drop, Goal, Mob
from wildrock.entity.mobs import PIG
from wildrock.plugins import Plugin


class JumpForJoy(Goal):
    def can_start(self, mob: Mob) -> bool:
        return mob.senses.nearest(6, "player") is not None

    def tick(self, mob: Mob) -> None:
        mob.jump_control.jump()


def setup(plugin: Plugin) -> None:
    goals, loot = [*PIG.goals, (4, JumpForJoy())], [Drop("minecraft:slime_ball", (1, 3))]
    plugin.add_mob(replace(PIG, id="example:hopper", health=6, goals=goals, loot=loot))
