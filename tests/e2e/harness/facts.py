"""What ids should be, worked out with none of the server's code or tables."""

import json
import struct

from tests.e2e.harness.install import node_modules

_BYTE, _STRING, _COMPOUND, _END = b"\x01", b"\x08", b"\x0a", b"\x00"
_FNV_BASIS, _FNV_PRIME = 0x811C9DC5, 0x01000193


def block_hash(name, **byte_states):
    """A block's network id: the signed 32-bit FNV-1a hash of its name and states as NBT."""
    states = b"".join(_BYTE + _text(key) + bytes([n]) for key, n in sorted(byte_states.items()))
    fields = _STRING + _text("name") + _text(name) + _COMPOUND + _text("states") + states + _END
    value = _FNV_BASIS
    for byte in _COMPOUND + _text("") + fields + _END:
        value = (value ^ byte) * _FNV_PRIME % 2**32
    return (value + 2**31) % 2**32 - 2**31


def item_id(name, version):
    """An item's network id in one version of the game, according to minecraft-data."""
    data = node_modules() / "minecraft-data" / "minecraft-data" / "data"
    folder = json.loads((data / "dataPaths.json").read_bytes())["bedrock"][version]["items"]
    items = json.loads((data / folder / "items.json").read_bytes())
    return next(item["id"] for item in items if f"minecraft:{item['name']}" == name)


def _text(text):
    return struct.pack("<H", len(text)) + text.encode()
