"""Lending the game's parts to plugins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.plugins.loader import PluginLoader
from wildrock.plugins.services import Services
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.plugin_host.commands import PluginCommands
from wildrock.server.plugin_host.live_entities import LiveEntities

if TYPE_CHECKING:
    from wildrock.server.game import Game


def make_loader(game: Game) -> PluginLoader:
    live_entities = LiveEntities(game)
    services = Services(
        server=game,
        screens=game.screens,
        add_command=PluginCommands(game.commands).add,
        entity_types=game.entity_types,
        live_entities=live_entities,
        ecology=game.ecology,
        packs=game.packs,
        items=game.tables.items,
        blocks=game.tables.blocks,
        biomes=game.tables.for_protocol(NEWEST_PROTOCOL).biomes,
    )
    loader = PluginLoader(services)
    loader.on_settled.append(game.commands.refresh_completion)  # It lists entity types too.
    loader.on_settled.append(game.ecology.apply)
    loader.on_settled.append(live_entities.settle)
    return loader
