"""Finds a player's record as the game does: by a small record under their UUID that names it."""

from contextlib import suppress

from nbtlib import Compound, String

from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.world.storage import keys
from wildrock.world.storage.store import WorldStore


def read_player(store: WorldStore, uuid: str) -> bytes | None:
    key, _ = _locate(store, uuid)
    return store.read([key]).get(key)


def player_records(store: WorldStore, uuid: str, player: Compound) -> dict[bytes, bytes]:
    """What to write so that we find the player again, and so does the game."""
    key, is_indexed = _locate(store, uuid)
    records = {key: encode_nbt(player, Flavour.LITTLE_ENDIAN)}
    if not is_indexed:
        index = Compound(MsaId=String(uuid), ServerId=String(key.decode()))
        records[keys.player_index_key(uuid)] = encode_nbt(index, Flavour.LITTLE_ENDIAN)
    return records


def _locate(store: WorldStore, uuid: str) -> tuple[bytes, bool]:
    found = store.read([keys.player_index_key(uuid)])
    for index in found.values():
        with suppress(ValueError):
            key = str(decode_nbt(index, Flavour.LITTLE_ENDIAN).get("ServerId")).encode()
            # A save must not be able to send a player's record over a chunk's.
            if key.startswith(keys.player_key("")):
                return key, True
    return keys.player_key(uuid), bool(found)
