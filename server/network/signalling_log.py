"""What the log says of NetherNet joins before they become connections.

Any stranger can cause these lines, so each kind of warning comes at most once a minute.
"""

import logging
from collections.abc import Sequence

import trio

from wildrock.protocol.nethernet.invitation import Invitation
from wildrock.protocol.nethernet.signalling.sdp import Candidate
from wildrock.server.network.reporting import describe_bug, format_address, one_line

log = logging.getLogger(__name__)

_QUIET_SECONDS = 60.0
_ANSWERS_REMEMBERED = 256
_UNREACHED = (
    "%s was told to send UDP to %s, but none has arrived. Unless the player is still at the trust "
    "prompt, open and forward UDP port %d as well as TCP. If the player can reach none of those "
    "addresses, set advertised-address and advertised-port."
)


class SignallingLog:
    def __init__(self, port: int, *, trace: bool) -> None:
        self._port = port
        self._trace = trace
        self._quiet_until: dict[str, float] = {}
        self._answers: dict[tuple[str, int], str] = {}  # oldest first

    def step(self, client: tuple[str, int], text: str) -> None:
        if self._trace:
            log.info("Trace %s %s", format_address(client), one_line(text))

    def answered(self, client: tuple[str, int], candidates: Sequence[Candidate]) -> None:
        places = " or ".join(format_address((each.host, each.port)) for each in candidates)
        self._answers[client] = places
        if len(self._answers) > _ANSWERS_REMEMBERED:
            del self._answers[next(iter(self._answers))]
        self.step(client, f"answered: send UDP to {places}")

    def refused(self, client: tuple[str, int], reason: str) -> None:
        self.step(client, f"refused: {reason}")
        self._seldom(logging.WARNING, "Refused the offer of %s: %s", client, one_line(reason))

    def bug(self, client: tuple[str, int], error: Exception) -> None:
        self._seldom(
            logging.ERROR, "Could not answer %s: %s", client, one_line(describe_bug(error))
        )

    def unreached(self, invitation: Invitation) -> None:
        client = invitation.signalled_from
        places = self._answers.get(client, "this server")
        self.step(client, "no UDP has arrived")
        self._seldom(logging.WARNING, _UNREACHED, client, places, self._port)

    def failed(self, invitation: Invitation, reason: str) -> None:
        client = invitation.signalled_from
        self.step(client, f"UDP arrived, but connecting failed: {reason}")
        self._seldom(logging.WARNING, "%s could not connect: %s", client, one_line(reason))

    def _seldom(self, level: int, template: str, client: tuple[str, int], *more: object) -> None:
        now = trio.current_time()
        if now >= self._quiet_until.get(template, now):
            self._quiet_until[template] = now + _QUIET_SECONDS
            log.log(level, template, format_address(client), *more)
