"""Letting go of the bulk of a player who has left.

The rest stays in memory until a full collection, which may be hundreds of departures away, or for
as long as a plugin keeps it.
"""

from dataclasses import replace

from nbtlib import Compound

from wildrock.protocol.login.skin import plain_skin
from wildrock.server.players.player import Player

_STILL_READ = ("UniqueID",)


def drop_baggage(player: Player) -> None:
    """Their skin alone may be most of a megabyte. Call it once their record has been staged."""
    player.client.profile = replace(player.client.profile, skin=plain_skin())
    saved = player.foreign_nbt
    player.foreign_nbt = Compound({key: saved[key] for key in _STILL_READ if key in saved})
    player.view.sent = set()
