"""What a client sends when its player eats, shoots and sleeps, and what its bars then show."""

from tests.entity.support import of_kind
from tests.server.support import screen
from wildrock.protocol import packets as p
from wildrock.server.testing import Simulation
from wildrock.world import Difficulty, ItemStack, Vec3

HOME = Vec3(0.5, -60, 0.5)
FOOT, HEAD = (2, -60, 0), (2, -60, 1)


def small_world(**options):
    small = {"seed": 7, "pinned_radius": None, "view_distance": 1, "tick_distance": 1}
    return Simulation(**small | {"difficulty": Difficulty.NORMAL} | options)


def hold(bot, name, count=1):
    bot.player.inventory.held = ItemStack(name, count)


def release(bot):
    letting_go = p.ReleaseItem(hotbar_slot=bot.player.inventory.selected_slot)
    bot.send(p.InventoryTransaction(transaction=letting_go))


def eat(sim, bot, ticks=32):
    bot.click_air()
    sim.run(ticks)
    bot.click_air()
    release(bot)
    sim.run()


def shoot(sim, bot, ticks=20):
    """Returns the arrows that it let fly."""
    before = of_kind(sim, "arrow")
    bot.click_air()
    sim.run(ticks)
    release(bot)
    sim.run()
    return [arrow for arrow in of_kind(sim, "arrow") if arrow not in before]


def use_on(sim, bot, actor):
    use = p.UseItemOnActor(target_runtime_id=actor.runtime_id, action=p.ActorAction.INTERACT)
    bot.send(p.InventoryTransaction(transaction=use))
    sim.run()


def click(sim, bot, pos, *face):
    bot.click_block(pos, *face)
    sim.run(3)


def bar(bot, name):
    return screen(bot).me.attributes[f"minecraft:player.{name}"]


def seen(bot, actor):
    return screen(bot).actors[actor.runtime_id]


def make_bed(sim, foot=FOOT):
    """With its head to the south."""
    x, y, z = foot
    for is_head in (False, True):
        half = sim.game.tables.blocks.state("bed", direction=0, head_piece_bit=is_head)
        sim.set_block((x, y, z + is_head), half)


def die_and_respawn(sim, bot):
    bot.player.kill()
    sim.run()
    bot.respawn()
    sim.run()
    sim.run_until(lambda: bot.player.alive, 100)
    sim.run()
