"""Stage props for the tests of farm animals and pets."""

from dataclasses import replace

from tests.entity.support import at
from wildrock.entity import Cause, Damage, Flag
from wildrock.entity.goals import RandomStroll
from wildrock.protocol.packets import ActorEvent
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.world import ItemStack


def settled(mob_type, **changes):
    """It does not stroll, so it goes nowhere without a reason."""
    goals = [entry for entry in mob_type.goals if not isinstance(entry[1], RandomStroll)]
    return replace(mob_type, goals=goals, **changes)


def hold(bot, item, count=1):
    bot.player.inventory.held = ItemStack(item, count) if item else None


def offer(sim, bot, item, *mobs):
    """Use one of an item, or a bare hand, on each. Returns how many were used up."""
    sim.run()  # So that the client is shown any that are new.
    hold(bot, item, len(mobs))
    for mob in mobs:
        bot.interact(mob)
        sim.run()
    left = bot.player.inventory.held
    hold(bot, None)
    return len(mobs) - (left.count if left and left.name == f"minecraft:{item}" else 0)


def pet(sim, mob_type, owner, x, z):
    mob = sim.spawn(settled(mob_type), at(x, z), "tamed")
    mob.owner_id = owner.player.unique_id
    return mob


def hit(victim, attacker, amount=1):
    assert victim.hurt(Damage(amount, Cause.ENTITY_ATTACK, attacker=attacker))


def shows(mob, flag):
    return Flag[flag] in mob.looks.flags


def acted(bot, mob, animation):
    """How many times the client was told to act it out."""
    events = (e for e in bot.received(ActorEvent) if e.runtime_id == mob.runtime_id)
    return sum(event.event == animation.value for event in events)


def babies(sim):
    return [entity for entity in sim.entities.snapshot() if getattr(entity, "is_baby", False)]


def set_biome(sim, name):
    biomes = sim.game.tables.for_protocol(NEWEST_PROTOCOL).biomes
    (number,) = (biome.id for biome in biomes if biome.name == f"minecraft:{name}")
    sim.game.world.biome_at = lambda pos: number
