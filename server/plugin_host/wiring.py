"""Lending the game's parts to plugins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.plugins.loader import PluginLoader
from wildrock.plugins.services import Services
from wildrock.protocol.versions import PROTOCOLS

if TYPE_CHECKING:
    from wildrock.server.game import Game


def make_loader(game: Game) -> PluginLoader:
    services = Services(
        server=game,
        custom_entities=game.custom_entities,
        items=game.tables.items,
        looks=game.tables.for_protocol(PROTOCOLS[0]).actor_identifiers,
    )
    return PluginLoader(services)
