"""Appearing in the game's list of LAN worlds, and signalling for players who join from there."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import NoReturn

import trio

from wildrock.protocol.addresses import subscriber_of
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.signalling import lan_packets
from wildrock.protocol.nethernet.signalling.answerer import Answerer, IdentityRefused, Observer
from wildrock.protocol.nethernet.signalling.candidates import local_address_towards
from wildrock.protocol.nethernet.signalling.lan_packets import Message, Search
from wildrock.protocol.nethernet.signalling.sdp import write_candidates
from wildrock.protocol.rations import affordable, status_ration
from wildrock.protocol.transport import ServerStatus

# Nothing proves a sender here. Our signed answer is four times an offer that has no identity.
AMPLIFICATION = 5
_MAX_DATAGRAM = 65535  # an offer comes whole, in IP fragments
_PAUSE = 0.002  # after each datagram, so that a flood is the kernel's to drop
_MAX_ID_DIGITS = 20
# The game's error codes.
_BAD_DESCRIPTION, _IDENTITY_REFUSED = 13, 37


class LanSignalling:
    def __init__(
        self,
        answerer: Answerer,
        status: Callable[[], ServerStatus],
        observer: Observer,
        only_address: str = "",
    ) -> None:
        """Broadcasts reach only a socket on every interface; `only_address` narrows that to one."""
        self._answerer = answerer
        self._status = status
        self._observer = observer
        self._only_address = only_address
        self._network_id = 1 + secrets.randbits(62)  # not zero, and the same signed or unsigned
        self._nonce = secrets.token_hex(8)
        self._adverts = status_ration()

    async def serve(self, sock: trio.socket.SocketType) -> NoReturn:
        while True:
            # An OSError here is about one datagram, such as a reply that found nobody.
            with suppress(OSError):
                datagram, client = await sock.recvfrom(_MAX_DATAGRAM)
                for reply in await self._contained_replies(datagram, client):
                    await sock.sendto(reply, client)
            await trio.sleep(_PAUSE)

    async def _contained_replies(self, datagram: bytes, client: tuple[str, int]) -> list[bytes]:
        try:
            return await self.replies_to(datagram, client)
        except Exception as error:
            self._observer.bug(client, error)
            return []

    async def replies_to(self, datagram: bytes, client: tuple[str, int]) -> list[bytes]:
        # An advert is larger than the search, so answering the Internet would amplify attacks.
        if ip_address(client[0]).is_global:
            return []
        try:
            packet = lan_packets.decode(datagram)
        except ProtocolError:
            return []
        local = local_address_towards(client[0])
        if local is None or self._only_address not in ("", local):
            return []
        match packet:
            case Search() if self._adverts.take(subscriber_of(client), trio.current_time()):
                status, online = self._status(), self._answerer.demands_identity
                return [lan_packets.encode_advert(self._network_id, status, self._nonce, online)]
            case Message(sender, self._network_id, text):
                replies = [
                    lan_packets.encode_message(Message(self._network_id, sender, reply))
                    for reply in await self._signal(text, client, local)
                ]
                return affordable(replies, AMPLIFICATION * len(datagram))
        return []

    async def _signal(self, text: str, client: tuple[str, int], local: str) -> list[str]:
        match text.split(" ", 2):
            case ["CONNECTREQUEST", connection, offer] if len(connection) <= _MAX_ID_DIGITS:
                self._observer.step(client, "chose the server from the LAN list")
                try:
                    answer = await self._answerer.answer(offer, client, local)
                except IdentityRefused:
                    return [f"CONNECTERROR {connection} {_IDENTITY_REFUSED}"]
                except ProtocolError:
                    return [f"CONNECTERROR {connection} {_BAD_DESCRIPTION}"]
                # The game's own hosts send candidates one by one, so clients may wait for that.
                candidates = write_candidates(answer.candidates)
                return [
                    f"CONNECTRESPONSE {connection} {answer.description}",
                    *(f"CANDIDATEADD {connection} {each}" for each in candidates),
                ]
            case ["CONNECTERROR", _, code] if code.isdecimal():
                self._observer.step(client, f"gave up with NetherNet error {code}")
        return []
