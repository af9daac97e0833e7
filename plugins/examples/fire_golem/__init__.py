"""A golem that hurls embers, with its own model and loot. Try `summon example:fire_golem`."""

from dataclasses import dataclass
from pathlib import Path

from wildrock.entity import (
    NATURAL_DESPAWN,
    Actor,
    Animation,
    Category,
    Control,
    Dimensions,
    Entity,
    Goal,
    Host,
    Mob,
    MobType,
    ProjectileBehaviour,
    Signal,
    Sleep,
    SpawnRule,
    load_loot_table,
)
from wildrock.entity.goals import HurtByTarget, LookAtPlayer, NearestAttackableTarget, RandomStroll
from wildrock.plugins import Plugin, PluginInfo

INFO = PluginInfo(version="1.0", description="A golem that hurls embers.")

CHASE_TICKS = 10


@dataclass(kw_only=True, eq=False)
class Ember(ProjectileBehaviour):
    identifier: str = "example:ember"
    looks_like: str | None = "minecraft:small_fireball"
    damage: float = 3
    launch_sound: str | None = "mob.blaze.shoot"
    burn_ticks: int = 60

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        host.show_particle("minecraft:lava_particle", entity.position)
        if victim is not None:
            victim.fire_ticks = max(victim.fire_ticks, self.burn_ticks)


@dataclass(kw_only=True)
class HurlEmbers(Goal):
    """Walk to within range and sight of the target, then stand and throw."""

    controls = Control.MOVE | Control.LOOK
    wakes_on = Signal.HAS_TARGET
    reach: float = 10
    pause: int = 40

    def can_start(self, mob: Mob) -> bool:
        return mob.target is not None

    def tick(self, mob: Mob) -> Sleep | None:
        if (target := mob.target) is None:
            return None
        mob.look_control.look_at(target)
        if mob.distance_to(target) > self.reach or not mob.senses.can_see(target):
            mob.navigator.move_to(target.position)
            return Sleep(CHASE_TICKS)
        mob.navigator.stop()
        mob.animate(Animation.SWING_ARM)
        mob.shoot(Ember(), target, speed=1.2, spread=0.02)
        return Sleep(self.pause)


FIRE_GOLEM = MobType(
    id="example:fire_golem",  # With no `looks_like`, clients draw the pack's entity of this id.
    category=Category.MONSTER,
    families=("fire_golem", "monster"),
    size=Dimensions(width=1.0, height=2.25),
    health=30,
    speed=0.22,
    fire_immune=True,
    goals=((2, HurlEmbers()), (6, RandomStroll()), (7, LookAtPlayer())),
    target_goals=((1, HurtByTarget()), (2, NearestAttackableTarget())),
    loot=[load_loot_table(Path(__file__).with_name("loot.json"))],
    experience=(8, 12),
    spawn_rules=[SpawnRule(weight=10, biomes=("desert", "mesa"), light=(0, 7), density_limit=2)],
    despawn_policy=NATURAL_DESPAWN,
)


def setup(plugin: Plugin) -> None:
    plugin.add_resource_pack("resource_pack")
    plugin.add_entity(Ember, summonable=False)
    plugin.add_goal(HurlEmbers)
    plugin.add_mob(FIRE_GOLEM)
