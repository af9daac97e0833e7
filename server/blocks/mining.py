"""What comes of a player's breaking a block: drops, experience, wear and hunger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.plugins import BlockBreak
from wildrock.server.blocks import breaking, feedback, liquids, pairs
from wildrock.server.blocks.reach import may_change
from wildrock.server.blocks.wear import wear_held
from wildrock.world import BlockPos, BlockState, Face, Trait

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

EXHAUSTION = 0.005

_DIGGERS = ("_pickaxe", "_axe", "_shovel", "_hoe", ":shears")
_WEAPONS = ("_sword", ":trident", ":mace")
_WEAPON_WEAR = 2


def may_break(player: Player, pos: BlockPos, block: BlockState) -> bool:
    if block.is_air or liquids.is_liquid(block) or not may_change(player, pos):
        return False
    return not _tool_of(player).endswith(_WEAPONS) if player.is_creative else block.hardness >= 0


def mine(player: Player, pos: BlockPos, block: BlockState) -> bool:
    game, blocks, tool = player.game, player.game.tables.blocks, _tool_of(player)
    drops = () if player.is_creative else blocks.drops(block, tool)
    rolled = breaking.roll_drops(game, pos, drops)
    events = [BlockBreak(player=player, position=pos, block=block, drops=rolled)]
    if other := pairs.other_half(game.world, pos, block):
        events.append(
            BlockBreak(player=player, position=other, block=game.world.get_block(other), drops=[])
        )
    if not all(map(game.events.publish, events)) or game.world.get_block(pos) != block:
        return False
    if not breaking.remove(game, pos):
        return False
    breaking.scatter(game, pos, [stack for event in events for stack in event.drops])
    if player.is_creative:
        return True
    if block.name == "minecraft:ice" and _holds_water(game.world.get_block(pos.beside(Face.DOWN))):
        game.set_block(pos, "flowing_water")
    rewarded = game.rules.do_tile_drops and blocks.can_harvest(block, tool)
    if rewarded and (points := game.random.randint(*blocks.experience(block))):
        game.entities.drop_experience(points, pos.centre)
    player.hunger.exhaust(EXHAUSTION)
    wear_held(player, _wear_from(block, tool, sheared=drops != blocks.harvest(block)))
    return True


def beat_out_fire(player: Player, pos: BlockPos) -> None:
    """Fire cannot be aimed at, so a blow on the face that it burns on puts it out."""
    game, fire = player.game, player.game.world.get_block(pos)
    if Trait.FIRE not in fire.traits:
        return
    event = BlockBreak(player=player, position=pos, block=fire, drops=[])
    if may_change(player, pos) and game.events.publish(event):
        breaking.remove(game, pos, particles=False)
        breaking.scatter(game, pos, event.drops)
        feedback.play_sound(game, "extinguish.fire", pos, fire)
    else:
        game.level_sync.resend(player, pos)


def _tool_of(player: Player) -> str:
    held = player.inventory.held
    return held.name if held else "minecraft:air"


def _holds_water(block: BlockState) -> bool:
    return Trait.SOLID in block.traits or liquids.is_liquid(block)


def _wear_from(block: BlockState, tool: str, *, sheared: bool) -> int:
    if block.hardness <= 0 and not sheared:
        return 0
    return _WEAPON_WEAR if tool.endswith(_WEAPONS) else int(tool.endswith(_DIGGERS))
