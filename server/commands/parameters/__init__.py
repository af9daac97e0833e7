"""The annotations that an overload's parameters may have.

Besides these: `int`, `float`, `bool`, `str`, a `Literal` of keywords, and any Enum. A parameter
with a default is optional, and its annotation may end in `| None`.
"""

from typing import Annotated

from wildrock.entity import Actor
from wildrock.server.commands.parameters import coordinates, names, targets
from wildrock.server.commands.parameters.scalars import Choice
from wildrock.server.players.player import Player
from wildrock.world import BlockPos, Vec3
from wildrock.world.ranges import Range
from wildrock.world.tables.states import PropertyValue

Position = Annotated[Vec3, coordinates.PositionKind()]
BlockPosition = Annotated[BlockPos, coordinates.BlockPositionKind()]
Yaw = Annotated[float, coordinates.YawKind()]
Pitch = Annotated[float, coordinates.PitchKind()]

Targets = Annotated[list[Actor], targets.TargetsKind()]
"""One actor or more."""
Target = Annotated[Actor, targets.OneTargetKind()]
Players = Annotated[list[Player], targets.PlayersKind()]
PlayersOrName = Annotated[list[Player] | str, targets.PlayersOrNameKind()]
"""The name alone, if one was typed and nobody who is on has it."""
Message = Annotated[str, targets.MessageKind()]
"""The rest of the line, with names in place of selectors."""

Item = Annotated[str, names.ItemKind()]
Block = Annotated[str, names.BlockKind()]
BlockStates = Annotated[dict[str, PropertyValue], names.BlockStatesKind()]
EntityType = Annotated[str, names.EntityTypeKind()]

__all__ = [
    "Block",
    "BlockPosition",
    "BlockStates",
    "Choice",
    "EntityType",
    "Item",
    "Message",
    "Pitch",
    "Players",
    "PlayersOrName",
    "Position",
    "Range",
    "Target",
    "Targets",
    "Yaw",
]
