"""Passive ICE (RFC 8445): we answer the peer's checks, and make none.

The candidates of an offer are never used, so nobody can have us send to an address by naming it.
A check's source can be forged, though. So each path has a secret, to be sent that way alone, and a
path is proven when its secret comes back. Until then it gets little more than came from it.
"""

import secrets
from collections import OrderedDict
from typing import TypeAlias

from wildrock.protocol.addresses import SocketAddress, host_of
from wildrock.protocol.rations import affordable
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.stun import BindingRequest, encode_success

# Which of our sockets, by number, and the peer's address as that socket sees it.
Path: TypeAlias = tuple[int, SocketAddress]

_UFRAG_BYTES = 8
_PASSWORD_BYTES = 16
_SECRET_BYTES = 8
_REMEMBERED_CHECKS = 64


class IceAgent:
    def __init__(self, remote_ufrag: str, signalled_from: SocketAddress) -> None:
        self.ufrag = secrets.token_hex(_UFRAG_BYTES)
        self.password = secrets.token_hex(_PASSWORD_BYTES)
        self.selected: Path | None = None  # where the peer asks us to send
        self.proven: Path | None = None  # the last proven one that it asked for
        # Where checks came from, the most recent last, and the secret of each that is unproven.
        self.paths: dict[Path, bytes | None] = {}
        self._credit: dict[Path, int] = {}  # bytes that may be sent along each, while unproven
        self._signalled_from = host_of(signalled_from)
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
        self._remember(path)
        if self.selected is None or (request.nominates and not repeated):
            self.follow(path, 0)
        reply = encode_success(request.transaction, path[1], key)
        self.earn(path, request.size)
        self._credit[path] -= len(reply)
        return reply

    def earn(self, path: Path, size: int) -> None:
        """So many bytes have come along a path."""
        self._credit[path] = self._credit.get(path, 0) + size * limits.AMPLIFICATION

    def afford(self, path: Path, datagrams: list[bytes]) -> list[bytes]:
        """Those that may go along an unproven path. The rest count as lost."""
        # The host that got our answer has shown, by knowing the password, that it asked for this.
        if host_of(path[1]) == self._signalled_from:
            return datagrams
        chosen = affordable(datagrams, self._credit[path])
        self._credit[path] -= sum(map(len, chosen))
        return chosen

    def follow(self, path: Path, size: int) -> None:
        """Call it for genuine data too: a peer may nominate several paths, but it uses only one."""
        self.selected = path
        if self.paths[path] is None:
            self.proven = path
        else:
            self.earn(path, size)

    def prove(self, echo: bytes) -> None:
        """The peer has sent this back, by any path."""
        for path, secret in self.paths.items():
            if secret == echo:
                self.paths[path] = None
                if path == self.selected or self.proven is None:
                    self.proven = path

    def _remember(self, path: Path) -> None:
        self.paths[path] = self.paths.pop(path, secrets.token_bytes(_SECRET_BYTES))
        if len(self.paths) > limits.MAX_PATHS:
            in_use = self.selected, self.proven
            oldest = next(old for old in self.paths if old not in in_use)
            del self.paths[oldest], self._credit[oldest]
