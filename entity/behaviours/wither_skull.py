"""What a wither shoots. Like the wither, it uses only the public API."""

from dataclasses import dataclass

from wildrock.entity.actor import Actor
from wildrock.entity.behaviours.projectile import ProjectileBehaviour
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.entity import Entity
from wildrock.entity.host import Host
from wildrock.entity.traits import Dimensions, Physics
from wildrock.world import BlockPos, Difficulty, Face

_BLAST_POWER = 1.0
_WITHERING_TICKS = {Difficulty.NORMAL: 200, Difficulty.HARD: 800}
_CRUMBS_CHANCE = 0.25
_LIQUIDS = ("water", "lava")
_STEP = 0.1


def smash(host: Host, pos: BlockPos) -> bool:
    """Break a block, however well it stands up to blasts, unless nothing can break it."""
    block = host.get_block(pos)
    if block.is_air or block.hardness < 0 or block.name.endswith(_LIQUIDS):
        return False
    return host.destroy_block(pos, drop_chance=_CRUMBS_CHANCE)


@dataclass(kw_only=True, eq=False)
class WitherSkull(ProjectileBehaviour):
    """It flies straight, withers whom it strikes, and explodes."""

    identifier: str = "minecraft:wither_skull"
    damage: float = 8.0
    physics: Physics = Physics(gravity=0, drag=0)
    dimensions: Dimensions = Dimensions(width=0.15, height=0.15)
    max_flight_ticks: int = 200
    launch_sound: str | None = "mob.wither.shoot"

    def on_impact(self, entity: Entity, host: Host, victim: Actor | None) -> None:
        ticks = _WITHERING_TICKS.get(host.difficulty)
        if ticks and victim is not None and victim.targetable:
            victim.add_effect(Effect(EffectType.WITHER, ticks, level=2))
        self.burst(entity, host)

    def burst(self, entity: Entity, host: Host) -> bool:
        """Returns whether it was allowed to break blocks."""
        at, griefs = entity.position - entity.velocity.normalized() * _STEP, host.rules.mob_griefing
        return host.explode(at, _BLAST_POWER, source=self.owner, breaks_blocks=griefs) and griefs


@dataclass(kw_only=True, eq=False)
class BlueWitherSkull(WitherSkull):
    """A slower one, which even obsidian does not withstand."""

    identifier: str = "minecraft:wither_skull_dangerous"

    def burst(self, entity: Entity, host: Host) -> bool:
        if not super().burst(entity, host):
            return False
        centre = (entity.position + entity.velocity.normalized() * _STEP).block
        for pos in (centre, *map(centre.beside, Face)):
            smash(host, pos)
        return True
