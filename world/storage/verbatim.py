"""Records that remember their bytes, so that one nobody replaces is saved exactly as it came."""

from typing import Any

from nbtlib import Compound

from wildrock.protocol.binary import Reader
from wildrock.protocol.nbt import Flavour, encode_nbt, read_roots


class Verbatim(Compound):  # type: ignore[misc]
    """Changing it in place has no effect on the save. A copy is a plain Compound."""

    source: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return Compound, (dict(self),)


def read_all(record: bytes) -> list[Verbatim]:
    """The compounds that follow one another in a record. Raises ValueError."""
    reader, found, start = Reader(record), [], 0
    for compound in map(Verbatim, read_roots(reader, Flavour.LITTLE_ENDIAN)):
        compound.source, start = record[start : reader.offset], reader.offset
        found.append(compound)
    return found


def to_bytes(compound: Compound) -> bytes:
    if isinstance(compound, Verbatim):
        return compound.source
    return encode_nbt(compound, Flavour.LITTLE_ENDIAN)
