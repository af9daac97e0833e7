"""What a client says of its game and its machine. None of it is checked, so it is for the log."""

import re
from dataclasses import dataclass

from msgspec import Raw, Struct, field

from wildrock.protocol.login.tokens import Token, parse_json

_GAME_VERSION = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}){1,3}")
_MAX_MODEL_LENGTH = 64
_MAX_CLAIM_BYTES = 4096
_NULL = Raw(b"null")
_SYSTEMS = {
    1: "Android",
    2: "iOS",
    3: "macOS",
    4: "Fire OS",
    7: "Windows (UWP)",
    8: "Windows",
    11: "PlayStation",
    12: "Nintendo Switch",
    13: "Xbox",
    15: "Linux",
}


@dataclass(frozen=True, slots=True)
class Device:
    """A field is empty if the client gave nothing that makes sense."""

    game_version: str
    system: str
    model: str


class _Claims(Struct, rename="pascal"):
    game_version: Raw = _NULL
    device_model: Raw = _NULL
    device_os: Raw = field(name="DeviceOS", default=_NULL)


def _value(claim: Raw) -> object:
    """Megabytes of empty lists would take a second to build, and a hundred megabytes."""
    return (
        parse_json("client data", bytes(claim), object) if len(claim) <= _MAX_CLAIM_BYTES else None
    )


def read_device(client_data: Token) -> Device:
    claims = client_data.claims(_Claims)
    version, number, model = map(
        _value, (claims.game_version, claims.device_os, claims.device_model)
    )
    return Device(
        version if isinstance(version, str) and _GAME_VERSION.fullmatch(version) else "",
        _SYSTEMS.get(number, f"system {number}") if isinstance(number, int) else "",
        model[:_MAX_MODEL_LENGTH] if isinstance(model, str) else "",
    )
