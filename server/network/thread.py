"""The network thread, as the world thread sees it."""

import socket
import threading
from collections.abc import Iterable
from contextlib import ExitStack

import trio

from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.network.gateway import Gateway
from wildrock.server.network.listeners import open_sockets, serve
from wildrock.server.network.messages import FromWorld, ToWorld

_JOIN_TIMEOUT = limits.STOP_TIMEOUT + 2.0


class Network:
    """Call `bind`, then `start`, and at last `stop`. `failure` is set if the thread dies."""

    def __init__(self, settings: Settings) -> None:
        self.addresses: list[tuple[str, int]] = []
        self.failure: BaseException | None = None
        self._settings = settings
        self._gateway = Gateway(settings)
        self._sockets: list[socket.socket] = []
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)

    def bind(self) -> None:
        """Claim the ports, but answer nobody yet. Raises NetworkError."""
        self._sockets = open_sockets(self._settings)
        self.addresses = [sock.getsockname()[:2] for sock in self._sockets]

    def start(self) -> None:
        if not self._sockets:
            raise RuntimeError("the network must be bound before it starts")
        self._thread.start()

    def take_inbox(self) -> list[ToWorld]:
        return self._gateway.take_inbox()

    def post(self, messages: Iterable[FromWorld]) -> None:
        self._gateway.post(messages)

    def stop(self) -> None:
        """Deliver what was posted, tell whoever remains that the server is closing, and close."""
        self._gateway.close()
        if self._thread.is_alive():
            self._thread.join(_JOIN_TIMEOUT)
        for sock in self._sockets:
            sock.close()

    def _run(self) -> None:
        try:
            trio.run(self._serve)
        except BaseException as error:
            self.failure = error
        finally:
            self._gateway.close()

    async def _serve(self) -> None:
        with ExitStack() as stack:
            sockets = [
                stack.enter_context(trio.socket.from_stdlib_socket(sock)) for sock in self._sockets
            ]
            await serve(self._gateway, sockets)
