"""The inspector's binary replies: a length, a JSON heading, then little-endian arrays."""

from collections.abc import Iterable, Mapping

import msgspec

_LENGTH_BYTES = 4
_ALIGNMENT = 4


def parcel(heading: Mapping[str, object], arrays: Iterable[bytes]) -> bytes:
    """Give the widest types first, since a page can view only aligned arrays."""
    text = msgspec.json.encode(heading)
    text += b" " * (-len(text) % _ALIGNMENT)
    return b"".join((len(text).to_bytes(_LENGTH_BYTES, "little"), text, *arrays))


def as_text(name: str) -> str:
    """Names from a save may hold bytes that are not UTF-8, which JSON cannot carry."""
    return name.encode(errors="replace").decode()
