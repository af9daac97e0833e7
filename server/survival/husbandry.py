"""What players do to mobs, short of hitting them: milk, shear, dye and name them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Actor, Mob
from wildrock.entity.actor import MAX_NAME_LENGTH
from wildrock.entity.behaviours.sheep import COLOURS, SheepBehaviour
from wildrock.server.blocks.wear import wear_held
from wildrock.world import ItemStack
from wildrock.world.item_nbt import custom_name_of

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

DYES = {f"minecraft:{name}_dye": number for number, name in enumerate(COLOURS)}


def milk(player: Player, actor: Actor) -> bool:
    if "cow" not in actor.families:
        return False
    pail = ItemStack("minecraft:milk_bucket")
    if player.is_creative and not player.inventory.count(pail.name):
        player.inventory.add(pail)
    player.hand.spend(pail)
    actor.play_sound("mob.cow.milk")
    return True


def shear(player: Player, actor: Actor) -> bool:
    match actor:
        case Mob(behaviour=SheepBehaviour() as sheep) if sheep.shear(actor):
            wear_held(player)
            return True
    return False


def dye(player: Player, actor: Actor) -> bool:
    held = player.inventory.held
    match actor:
        case Mob(behaviour=SheepBehaviour() as sheep) if held and sheep.dye(actor, DYES[held.name]):
            player.hand.spend()
            return True
    return False


def name(player: Player, actor: Actor) -> bool:
    tag = player.inventory.held
    written = custom_name_of(tag).strip() if tag else ""
    if not (written and isinstance(actor, Mob)) or (written == actor.name and actor.persistent):
        return False
    actor.name, actor.persistent = written[:MAX_NAME_LENGTH], True
    player.hand.spend()
    return True
