"""Asking any Bedrock server for its status over both transports, as the game's server list does."""

import re
import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
import msgspec

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import messages
from wildrock.protocol.raknet.advert import decode_advert
from wildrock.protocol.transport import GameType, ServerStatus
from wildrock.server.config import Settings

_PING_AGAIN_SECONDS = 0.5
_MAX_REPLY_BYTES = 16 * 1024
_BARE_IPV6 = re.compile(r"[^\[\]]*:.*:.*")


class NoAnswer(Exception):
    """The message says why."""


@dataclass(frozen=True, slots=True)
class Answer:
    status: ServerStatus
    seconds: float

    def __str__(self) -> str:
        status = self.status
        return (
            f"{status.name}, version {status.version} (protocol {status.protocol}), "
            f"{status.players} of {status.max_players} players, {self.seconds * 1000:.0f} ms"
        )


class _JoinPage(msgspec.Struct, rename="camel"):
    name: str
    protocol: int
    version: str
    players: int
    max_players: int
    level: str = ""
    game_type: int = GameType.SURVIVAL


def split_address(text: str) -> tuple[str, int]:
    """HOST, HOST:PORT or [IPV6]:PORT. Raises ValueError."""
    authority = f"[{text}]" if _BARE_IPV6.fullmatch(text) else text
    parts = urlsplit(f"//{authority}")
    if not parts.hostname or parts.netloc != authority or parts.username or parts.port == 0:
        raise ValueError(text)
    parts.hostname.encode("idna")
    return parts.hostname, parts.port or Settings().server_port


def ping_raknet(host: str, port: int, timeout: float) -> Answer:
    """A name may have several addresses, of which the server listens on only one."""
    try:
        places = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except OSError as error:
        raise NoAnswer(error.strerror) from error
    reason = "timed out"
    for family, kind, *_, address in places:
        try:
            with socket.socket(family, kind) as sock:
                sock.connect(address)
                return _await_pong(sock, time.monotonic() + timeout / len(places))
        except OSError as error:
            reason = error.strerror or str(error)
        except ProtocolError as error:
            reason = f"not a Bedrock server: {error}"
    raise NoAnswer(reason)


def _await_pong(sock: socket.socket, deadline: float) -> Answer:
    while (left := deadline - time.monotonic()) > 0:
        sock.settimeout(min(left, _PING_AGAIN_SECONDS))
        sock.send(messages.unconnected_ping(_milliseconds()))
        try:
            sent_at, advert = messages.decode_unconnected_pong(sock.recv(_MAX_REPLY_BYTES))
        except TimeoutError:
            continue
        return Answer(decode_advert(advert), (_milliseconds() - sent_at) / 1000)
    raise TimeoutError("timed out")


def _milliseconds() -> int:
    return int(time.monotonic() * 1000)


def ping_nethernet(host: str, port: int, timeout: float) -> Answer:
    """This tries the TCP port, where a join begins."""
    url = httpx.URL(scheme="http", host=host, port=port, path="/v1/join")
    try:
        with httpx.Client(timeout=timeout, trust_env=False, verify=False) as client:
            began = time.monotonic()
            body = _fetch(client, url, deadline=began + timeout)
        page = msgspec.json.decode(body, type=_JoinPage)
    except httpx.HTTPError as error:
        raise NoAnswer(re.sub(r"^\[Errno -?\d+\] ", "", str(error))) from error
    except ValueError as error:
        raise NoAnswer(f"not a Bedrock server: {error}") from error
    status = ServerStatus(
        page.name,
        page.level,
        page.protocol,
        page.version,
        page.players,
        page.max_players,
        creative=page.game_type == GameType.CREATIVE,
    )
    return Answer(status, time.monotonic() - began)


def _fetch(client: httpx.Client, url: httpx.URL, deadline: float) -> bytes:
    body = b""
    with client.stream("GET", url, headers={"Accept-Encoding": "identity"}) as response:
        if not response.is_success:
            raise ValueError(f"HTTP status {response.status_code}")
        for part in response.iter_raw():
            body += part
            if len(body) > _MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise ValueError("the reply does not end")
    return body


TRANSPORTS: Mapping[str, Callable[[str, int, float], Answer]] = {
    "RakNet": ping_raknet,
    "NetherNet": ping_nethernet,
}
