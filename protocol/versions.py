"""The protocol versions that we speak. docs/game-versions.md tells how to add one."""

from wildrock.protocol.errors import ProtocolError

_GAME_VERSIONS = {
    2168: "1.26.40",
    2169: "1.26.45",
    2193: "1.26.51",
    2225: "1.26.60",
}

PROTOCOLS = tuple(sorted(_GAME_VERSIONS))
"""Oldest first."""
NEWEST_PROTOCOL = PROTOCOLS[-1]


def require_supported(protocol: int) -> None:
    if protocol not in _GAME_VERSIONS:
        raise ProtocolError(f"protocol {protocol} is not one of the supported {PROTOCOLS}")


def game_version(protocol: int) -> str:
    """A release of the game that speaks this protocol, such as "1.26.60"."""
    require_supported(protocol)
    return _GAME_VERSIONS[protocol]
