"""An elephant that rears up when it is hit, and calls its herd. Try `summon example:elephant`."""

from dataclasses import dataclass

from wildrock.entity import Control, Dimensions, Drop, Flag, Goal, Mob, MobType, Signal, SpawnRule
from wildrock.entity.goals import Float, HurtByTarget, LookAtPlayer, MeleeAttack, RandomStroll
from wildrock.plugins import Plugin, PluginInfo

INFO = PluginInfo(version="1.0", description="Elephants that stand together.")


@dataclass(kw_only=True)
class RearUp(Goal):
    """It holds MOVE, so the less important MeleeAttack waits until the feet come down."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HURT
    cooldown = 200
    duration: int = 30
    call_radius: float = 16

    _down_at = 0

    def can_start(self, mob: Mob) -> bool:
        return mob.attacker is not None

    def start(self, mob: Mob) -> None:
        self._down_at = mob.now + self.duration
        mob.set_flag(Flag.STANDING)
        mob.play_sound("mob.ravager.roar", volume=2, pitch=1.4)
        enemy = mob.attacker
        if enemy is not None and mob.can_target(enemy):
            mob.look_control.look_at(enemy)
            for other in mob.senses.nearby(self.call_radius, "elephant"):
                if isinstance(other, Mob) and other is not enemy and other.target is None:
                    other.target = enemy

    def can_continue(self, mob: Mob) -> bool:
        return mob.now < self._down_at

    def stop(self, mob: Mob) -> None:
        mob.set_flag(Flag.STANDING, False)


ELEPHANT = MobType(
    id="example:elephant",
    looks_like="minecraft:polar_bear",  # It needs no resource pack, and its model can rear.
    size=Dimensions(width=1.2, height=1.4),
    scale=1.5,
    families=("elephant",),
    health=60,
    attack_damage=6,
    knockback_resistance=0.8,
    follow_range=24,
    goals=(
        (0, Float()),
        (1, RearUp()),
        (2, MeleeAttack(speed_multiplier=1.3)),
        (6, RandomStroll()),
        (7, LookAtPlayer()),
    ),
    target_goals=((1, HurtByTarget()),),
    loot=[Drop("minecraft:leather", (2, 4)), Drop("minecraft:bone", chance=0.5)],
    experience=(2, 5),
    spawn_rules=[SpawnRule(herd=(3, 5), biomes=("savanna",), light=(7, 15))],
)


def setup(plugin: Plugin) -> None:
    plugin.add_goal(RearUp)
    plugin.add_mob(ELEPHANT)
