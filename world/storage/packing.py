"""Terrain is most of a world and deflates to a quarter, so it is kept that way."""

from isal import isal_zlib

from wildrock.world.storage.keys import POSITION_SIZE, Tag

Row = tuple[bytes, bytes, bool]
"""A key, a value, and whether that is deflated."""

_WORTH_IT = 256
_DIMENSION_SIZE = 4


def pack(key: bytes, value: bytes) -> Row:
    if len(value) >= _WORTH_IT and _is_terrain(key):
        return key, isal_zlib.compress(value), True
    return key, value, False


def unpack(key: bytes, value: bytes, deflated: bool) -> tuple[bytes, bytes]:
    """Raises ValueError for damage."""
    try:
        return key, isal_zlib.decompress(value) if deflated else value
    except isal_zlib.error as error:  # type: ignore[misc]  # its stub declares an instance
        raise ValueError(f"the record {key.hex()} is damaged ({error})") from error


def _is_terrain(key: bytes) -> bool:
    suffix = key[POSITION_SIZE:]
    if len(suffix) > _DIMENSION_SIZE:
        suffix = suffix[_DIMENSION_SIZE:]
    return suffix == Tag.DATA_3D.suffix or suffix[:-1] == Tag.SUB_CHUNK.suffix
