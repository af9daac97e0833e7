"""The line of text in a pong, from which the game draws its server list."""

import re

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.transport import ServerStatus

_MAX_TEXT_BYTES = 338  # both names and the version together; the game ignores a longer advert
_MAX_VERSION_BYTES = 32
_MIN_LEVEL_NAME_BYTES = 64  # what a very long server name must leave
_FALLBACK_NAME = "Wildrock"  # the game ignores an advert with an empty name
# The separator, the backslash that would escape it, and control characters.
_FORBIDDEN = re.compile(r"[;\\\x00-\x1f\x7f]")


def encode_advert(status: ServerStatus, guid: int, ipv4_port: int, ipv6_port: int) -> bytes:
    version = _fit(status.version, _MAX_VERSION_BYTES)
    room = _MAX_TEXT_BYTES - len(version.encode())
    name = _fit(status.name, room - _MIN_LEVEL_NAME_BYTES) or _FALLBACK_NAME
    level_name = _fit(status.level_name, room - len(name.encode())) or _FALLBACK_NAME
    mode = "Creative" if status.creative else "Survival"
    return (
        f"MCPE;{name};{status.protocol};{version};{status.players};{status.max_players};"
        f"{guid};{level_name};{mode};1;{ipv4_port};{ipv6_port};0;0;"
    ).encode()


def decode_advert(advert: bytes) -> ServerStatus:
    """Other servers may leave out the fields after the player counts."""
    fields = advert.decode(errors="replace").split(";") + 3 * [""]
    try:
        _, name, protocol, version, players, max_players, _, level_name, mode, *_ = fields
        counts = int(players), int(max_players)
        return ServerStatus(name, level_name, int(protocol), version, *counts, mode == "Creative")
    except ValueError:
        raise ProtocolError("the advert is malformed") from None


def _fit(text: str, max_bytes: int) -> str:
    """Make the text safe, and cut it between characters."""
    safe = _FORBIDDEN.sub(" ", text).strip()
    return safe.encode(errors="replace")[:max_bytes].decode(errors="ignore")
