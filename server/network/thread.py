"""The network thread, as the world thread sees it."""

import threading
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

import trio

from wildrock.server.config import Settings
from wildrock.server.network import limits
from wildrock.server.network.gateway import Gateway
from wildrock.server.network.keys import Keys
from wildrock.server.network.listeners import serve
from wildrock.server.network.messages import FromWorld, ToWorld
from wildrock.server.network.reporting import format_address
from wildrock.server.network.sockets import Sockets, open_sockets

_JOIN_TIMEOUT = limits.STOP_TIMEOUT + 2.0


class Network:
    """Call `bind`, then `start`, and at last `stop`. `failure` is set if the thread dies."""

    def __init__(self, settings: Settings, data: Path) -> None:
        """Reads the keys in the `data` folder, and writes nothing. Raises ConfigError."""
        self.sockets = Sockets()
        self.failure: BaseException | None = None
        self._settings = settings
        self._keys = None if settings.transport == "raknet" else Keys(settings, data)
        self._gateway = Gateway(settings, data)
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._listening_on = ""
        self.side_tasks: list[Callable[[], Awaitable[object]]] = []
        """Run on the thread for as long as it serves players. Add them before `start`."""

    def bind(self) -> None:
        """Claim the ports, but answer nobody yet. Raises NetworkError."""
        self.sockets = open_sockets(self._settings)
        kinds = {"UDP": self.sockets.udp, "TCP": self.sockets.tcp}
        self._listening_on = " and ".join(
            f"{kind} {', '.join(format_address(sock.getsockname()[:2]) for sock in sockets)}"
            for kind, sockets in kinds.items()
            if sockets
        )

    def describe(self) -> str:
        """Completes "Listening on ..."."""
        return self._listening_on

    def start(self) -> None:
        """A new identity key is saved before any player can see it. Raises ConfigError."""
        if not self.sockets.udp:
            raise RuntimeError("the network must be bound before it starts")
        if self._keys:
            self._keys.identity.save()
        self._thread.start()

    def take_inbox(self) -> list[ToWorld]:
        return self._gateway.take_inbox()

    def post(self, messages: Iterable[FromWorld]) -> None:
        self._gateway.post(messages)

    def let_catch_up(self, until: float) -> None:
        """Wait for what was posted to be sent, though only a little past `until`.

        Beside a running tick, sending loses the GIL at every batch and takes many times as long.
        So a server that is short of time slows its ticks a little, and no queue grows.
        """
        time_left = max(0.0, until - time.monotonic())
        self._gateway.wait_until_sent(time_left + limits.CATCH_UP_TIMEOUT)

    def stop(self) -> None:
        """Deliver what was posted, tell whoever remains that the server is closing, and close."""
        self._gateway.close()
        if self._thread.is_alive():
            self._thread.join(_JOIN_TIMEOUT)
        self.sockets.close()

    async def _serve(self) -> None:
        async with trio.open_nursery() as nursery:
            for task in self.side_tasks:
                nursery.start_soon(task)
            await serve(self._gateway, self._settings, self.sockets, self._keys)
            nursery.cancel_scope.cancel()

    def _run(self) -> None:
        try:
            trio.run(self._serve)
        except BaseException as error:
            self.failure = _sole_cause(error)
        finally:
            self._gateway.close()


def _sole_cause(error: BaseException) -> BaseException:
    """Each nursery that an error passes through wraps it in a group."""
    while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    return error
