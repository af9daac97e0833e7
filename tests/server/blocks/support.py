"""Building as a bot, and reading what came of it."""

from tests.server.support import screen
from wildrock.protocol import packets as p
from wildrock.world import Face, ItemStack

GROUND, ABOVE, HIGHER = (0, -61, 3), (0, -60, 3), (0, -59, 3)
SOUTH, WEST, NORTH, EAST = 0, 90, 180, -90
"""As a yaw."""


def use(sim, bot, item, pos=GROUND, face=Face.UP, *, looking=SOUTH, height=0.5):
    """Click a block with this in hand, and let the world settle."""
    bot.player.inventory.held = ItemStack(item) if isinstance(item, str) else item
    bot.yaw = looking
    bot.send_input()
    bot.click_block(pos, face, (0.5, height, 0.5))
    sim.run(2)


def dig(sim, bot, pos, tool=None):
    bot.player.inventory.held = ItemStack(tool) if isinstance(tool, str) else tool
    bot.break_block(pos)
    sim.run(2)


def act(bot, action, pos, face=Face.UP):
    bot.send_input(block_actions=(p.BlockAction(p.PlayerActionType[action], pos, face),))


def sneak(bot):
    bot.send_input(flags=frozenset({p.InputFlag.START_SNEAKING}))


def state(sim, name, **properties):
    return sim.game.tables.blocks.state(name, properties)


def properties_at(sim, pos):
    return {k.removeprefix("minecraft:"): v for k, v in sim.game.get_block(pos).properties.items()}


def sees_the_truth(sim, bot, *places):
    ids = sim.game.tables.for_protocol(bot.protocol).block_network_ids
    return all(screen(bot).block(*pos) == ids[sim.game.get_block(pos).id] for pos in places)


def sounds(bot):
    return [sound.sound for sound in bot.received(p.LevelSoundEvent)]


def sweep_up(sim):
    """Take away the items on the ground, and say what they were."""
    items = [e for e in sim.entities.snapshot() if e.identifier == "minecraft:item"]
    stacks = [item.behaviour.stack for item in items]
    for item in items:
        item.remove()
    return stacks
