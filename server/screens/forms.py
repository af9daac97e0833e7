"""The forms that players have yet to answer."""

from __future__ import annotations

import itertools
import json
import logging
from typing import TYPE_CHECKING

from wildrock.plugins.forms import Dismissal
from wildrock.plugins.screen_host import Enquiry
from wildrock.protocol.packets import (
    ClientBoundCloseForm,
    FormCancelReason,
    ModalFormRequest,
    ModalFormResponse,
)

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

log = logging.getLogger(__name__)

MOST_OPEN_FORMS = 8
"""For each player. A client that never answers must not fill our memory."""


class Forms:
    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._open: dict[Player, dict[int, Enquiry]] = {}
        self._withdrawn: list[tuple[Player, Enquiry]] = []
        """Reported at the next tick, so that no callback runs inside a plugin's own call."""

    def admit(self, player: Player) -> None:
        self._open[player] = {}

    def see_off(self, player: Player) -> None:
        unanswered = self._open.pop(player, {})
        self.tick()
        for enquiry in unanswered.values():
            _dismiss(player, enquiry, Dismissal.LEFT)

    def ask(self, player: Player, enquiry: Enquiry) -> bool:
        if (waiting := self._open.get(player)) is None:
            return False
        text = json.dumps(enquiry.form._describe(), ensure_ascii=False, separators=(",", ":"))
        if len(waiting) >= MOST_OPEN_FORMS:
            self._withdrawn.append((player, waiting.pop(next(iter(waiting)))))
        form_id = next(self._ids)
        waiting[form_id] = enquiry
        player.send(ModalFormRequest(form_id, text))
        return True

    def close(self, player: Player) -> None:
        if waiting := self._open.get(player):
            self._withdrawn += [(player, enquiry) for enquiry in waiting.values()]
            waiting.clear()
            player.send(ClientBoundCloseForm())

    def drop(self, owner: object) -> None:
        for player, waiting in self._open.items():
            theirs = [form_id for form_id, enquiry in waiting.items() if enquiry.owner is owner]
            for form_id in theirs:
                del waiting[form_id]
            if theirs and not waiting:  # The packet would close other plugins' forms too.
                player.send(ClientBoundCloseForm())

    def handle(self, player: Player, response: ModalFormResponse) -> None:
        enquiry = self._open.get(player, {}).pop(response.form_id, None)
        if enquiry is None:
            return
        if response.cancel_reason is FormCancelReason.BUSY:
            _dismiss(player, enquiry, Dismissal.BUSY)
        elif (response.json or b"").strip() in (b"", b"null"):
            _dismiss(player, enquiry, Dismissal.CLOSED)
        else:
            _answer(player, enquiry, response.json or b"")

    def tick(self) -> None:
        withdrawn, self._withdrawn = self._withdrawn, []
        for player, enquiry in withdrawn:
            _dismiss(player, enquiry, Dismissal.WITHDRAWN)


def _answer(player: Player, enquiry: Enquiry, text: bytes) -> None:
    try:
        answer = enquiry.form._read(json.loads(text))
    except (ValueError, TypeError, RecursionError) as error:
        log.debug("%s's answer does not fit the form: %.200r", player.name, error)
        _dismiss(player, enquiry, Dismissal.INVALID)
    else:
        enquiry.on_answer(player, answer)


def _dismiss(player: Player, enquiry: Enquiry, reason: Dismissal) -> None:
    if enquiry.on_close is not None:
        enquiry.on_close(player, reason)
