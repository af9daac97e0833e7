"""The server's own commands, a module for each group."""

from wildrock.server.commands.builtin import (
    access,
    areas,
    blocks,
    entities,
    health,
    information,
    items,
    messages,
    minds,
    operating,
    plugins,
    rules,
    survival,
    teleport,
    ticking,
    weather,
)

BUILT_IN = (
    *access.COMMANDS,
    *areas.COMMANDS,
    *blocks.COMMANDS,
    *entities.COMMANDS,
    *health.COMMANDS,
    *information.COMMANDS,
    *items.COMMANDS,
    *messages.COMMANDS,
    *minds.COMMANDS,
    *operating.COMMANDS,
    *plugins.COMMANDS,
    *rules.COMMANDS,
    *survival.COMMANDS,
    *teleport.COMMANDS,
    *ticking.COMMANDS,
    *weather.COMMANDS,
)
