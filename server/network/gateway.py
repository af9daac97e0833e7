"""Joins links of any transport to the world's queues. It needs trio, but no thread of its own."""

import itertools
from collections.abc import Iterable
from pathlib import Path

import trio

from wildrock.protocol.addresses import oldest_of_greediest
from wildrock.protocol.login import OfferedPack
from wildrock.protocol.transport import Link, ServerStatus
from wildrock.protocol.versions import NEWEST_PROTOCOL, game_version
from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.network.connection import Connection
from wildrock.server.network.mailboxes import Inbox, Outbox
from wildrock.server.network.messages import (
    Deliver,
    FromWorld,
    Kick,
    OfferPacks,
    Status,
    ToWorld,
    Welcome,
)
from wildrock.server.network.reception import Reception
from wildrock.server.signin import Keyring, Service
from wildrock.world.rules import GameMode

_MESSAGES_A_TURN = 32  # then those are sent, and what has arrived meanwhile is read
_CLOSING = "Server closed"
_CROWDED = "Too many players are logging in. Try again in a moment."


def initial_status(settings: Settings) -> ServerStatus:
    return ServerStatus(
        name=settings.server_name,
        level_name=settings.level_name,
        protocol=NEWEST_PROTOCOL,
        version=game_version(NEWEST_PROTOCOL),
        players=0,
        max_players=settings.max_players,
        creative=settings.gamemode is GameMode.CREATIVE,
        adventure=settings.gamemode is GameMode.ADVENTURE,
    )


class Gateway:
    """`take_inbox`, `post` and `close` never block, and any thread may call them."""

    def __init__(self, settings: Settings, data: Path | None = None) -> None:
        """The sign-in service's keys are kept in the `data` folder, if there is one."""
        self.status = initial_status(settings)
        self._settings = settings
        self._keyring = Keyring(Service.at(settings.auth_discovery_url), data)
        self._reception = Reception()
        self._inbox = Inbox()
        self._outbox = Outbox()
        self._epochs = itertools.count(1)
        self._connections: dict[int, Connection] = {}  # oldest first
        self._closing = False
        self._packs: tuple[OfferedPack, ...] = ()

    def take_inbox(self) -> list[ToWorld]:
        return self._inbox.take()

    def post(self, messages: Iterable[FromWorld]) -> None:
        self._outbox.post(messages)

    def wait_until_sent(self, timeout: float) -> bool:
        """Block another thread until `run` has carried out all that was posted."""
        return self._outbox.done_with.wait(timeout)

    def close(self) -> None:
        """Have `run` deliver what was posted, end every connection and return."""
        self._outbox.close()

    async def run(self) -> None:
        """Carry out what the world posts, until closed."""
        async with trio.open_nursery() as nursery:
            if self._settings.online_mode:
                nursery.start_soon(self._keyring.run)
            while messages := await self._outbox.take():
                for count, message in enumerate(messages, 1):
                    self._dispatch(message)
                    if count % _MESSAGES_A_TURN == 0:
                        await trio.lowlevel.checkpoint()
            nursery.cancel_scope.cancel()
        self._closing = True
        remaining = list(self._connections.values())
        for connection in remaining:
            connection.kick(_CLOSING)
        with trio.move_on_after(limits.STOP_TIMEOUT):
            for connection in remaining:
                await connection.closed.wait()

    async def handle(self, link: Link) -> None:
        """Serve one client to its end. A listener calls this in a task for each link."""
        if self._closing:
            await link.aclose()
            return
        self._make_room_for_a_login()
        epoch = next(self._epochs)
        connection = Connection(
            epoch, link, self._inbox, self._settings, self._keyring, self._packs, self._reception
        )
        self._connections[epoch] = connection
        try:
            await connection.run()
        finally:
            del self._connections[epoch]

    def _dispatch(self, message: FromWorld) -> None:
        match message:
            case Deliver() if connection := self._connections.get(message.epoch):
                connection.deliver(message.payload)
            case Status(status):
                self.status = status
            case OfferPacks(packs):
                self._packs = packs
            case Kick(epoch, text) if epoch in self._connections:
                self._connections[epoch].kick(text)
            case Welcome(epoch) if epoch in self._connections:
                self._connections[epoch].welcomed.set()

    def _make_room_for_a_login(self) -> None:
        logins = {each: each.subscriber for each in self._connections.values() if each.logging_in}
        if len(logins) >= limits.MAX_LOGINS:
            oldest_of_greediest(logins).drop("too many logins are in progress", _CROWDED)
