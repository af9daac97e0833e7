"""Naming a mob, which also keeps it from despawning."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Actor, Mob
from wildrock.entity.actor import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from wildrock.server.players.player import Player


def name(player: Player, actor: Actor) -> bool:
    tag = player.inventory.held
    written = tag.custom_name.strip() if tag else ""
    if not (written and isinstance(actor, Mob)) or (written == actor.name and actor.persistent):
        return False
    if actor._components.first_answer("_on_name_tag", written):
        return False
    actor.name, actor.persistent = written[:MAX_NAME_LENGTH], True
    player.hand.spend()
    return True
