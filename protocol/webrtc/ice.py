"""Passive ICE (RFC 8445): we answer the peer's checks, and make none.

The candidates of an offer are never used, so nobody can have us send to an address by naming it.
"""

import secrets
from collections import OrderedDict
from typing import TypeAlias

from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.stun import BindingRequest, encode_success

# Which of our sockets, by number, and the peer's address as that socket sees it.
Path: TypeAlias = tuple[int, SocketAddress]

_UFRAG_BYTES = 8
_PASSWORD_BYTES = 16
_REMEMBERED_CHECKS = 64


class IceAgent:
    def __init__(self, remote_ufrag: str) -> None:
        self.ufrag = secrets.token_hex(_UFRAG_BYTES)
        self.password = secrets.token_hex(_PASSWORD_BYTES)
        self.selected: Path | None = None  # where we send
        self.paths: list[Path] = []  # where checks came from, the most recent last
        self._username = f"{self.ufrag}:{remote_ufrag}".encode(errors="replace")
        self._checks: OrderedDict[bytes, Path] = OrderedDict()

    def answer(self, request: BindingRequest, path: Path) -> bytes | None:
        """The reply to a genuine check, whose path may carry data from now on."""
        key = self.password.encode()
        if request.username != self._username or not request.is_signed_with(key):
            return None
        repeated = request.transaction in self._checks
        if self._checks.setdefault(request.transaction, path) != path:
            return None  # an eavesdropper's copy
        if len(self._checks) > _REMEMBERED_CHECKS:
            self._checks.popitem(last=False)
        if self.selected is None or (request.nominates and not repeated):
            self.selected = path
        self._remember(path)
        return encode_success(request.transaction, path[1], key)

    def follow(self, path: Path) -> None:
        """Genuine data came this way. A peer may nominate several paths, but it uses only one."""
        self.selected = path

    def _remember(self, path: Path) -> None:
        if path in self.paths:
            self.paths.remove(path)
        self.paths.append(path)
        if len(self.paths) > limits.MAX_PATHS:
            self.paths.remove(next(old for old in self.paths if old != self.selected))
