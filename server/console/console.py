"""Where the owner's commands wait for the world thread, whichever way they came."""

import logging
import os
import queue
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from wildrock.protocol.packets import OutputMessage
from wildrock.server.commands import Context
from wildrock.server.console import pipe
from wildrock.server.console.mailbox import Mailbox, Request
from wildrock.server.console.suggestions import Suggestions, suggest
from wildrock.server.game import Game

log = logging.getLogger(__name__)

_BACKLOG = 1024
"""When this many lines are waiting, the reader waits too. None is ever dropped."""
_HISTORY_NAME = ".console_history"


class Console:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._jobs: queue.Queue[Callable[[Game], object]] = queue.Queue(_BACKLOG)
        self._mailbox = Mailbox(data)
        self._awaiting_the_end: list[Request] = []

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Enter it before the world is opened, so that `send stop` returns once that is free."""
        try:
            yield
            for request in self._awaiting_the_end:
                request.end()
        finally:
            self._mailbox.stop()

    @contextmanager
    def listening(self, *, prompt: bool) -> Iterator[None]:
        self._mailbox.start()
        if not (prompt and _somebody_is_at_a_terminal()):
            pipe.read_lines(self._take_line)
            yield
            return
        from wildrock.server.console.terminal import Terminal  # A service need not load it.

        history = self._data / _HISTORY_NAME
        terminal = Terminal(history, self._take_line, self._ask_for_suggestions)
        terminal.start()
        try:
            yield
        finally:
            terminal.stop()

    def run_commands(self, game: Game, until: float) -> None:
        """In every tick. What does not fit before `until` waits for the next tick."""
        self._mailbox.pulse.ticked = True
        while not game.stopping:
            if request := self._mailbox.next_request():
                self._answer(request, game)
            elif not self._jobs.empty():
                self._jobs.get()(game)
            else:
                return
            if time.monotonic() >= until:
                return

    def _take_line(self, line: str) -> None:
        if command := line.strip():
            self._jobs.put(lambda game: game.commands.run_console(command, log.info))

    def _ask_for_suggestions(self, line: str) -> Future[Suggestions]:
        future: Future[Suggestions] = Future()
        self._jobs.put(partial(_suggest, line, future))
        return future

    def _answer(self, request: Request, game: Game) -> None:
        def output(message: OutputMessage) -> None:
            log.info(message.text)  # Scripts that grew up without replies look for them here.
            request.say(message.text, message.success)

        def complete() -> None:
            if game.stopping:
                self._awaiting_the_end.append(request)
            else:
                request.end()

        log.info("Sent to the console: %s", request.command)
        game.commands.run_to_the_end(request.command, output, complete)


def _suggest(line: str, future: Future[Suggestions], game: Game) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(suggest(line, Context(game, None, lambda message: None)))
        except Exception:  # No key that the owner presses may stop the server.
            log.exception("Completing %r failed", line)
            future.set_result(Suggestions("", []))


def _somebody_is_at_a_terminal() -> bool:
    """A detached container's terminal has no size, and its log must stay free of escape codes."""
    try:
        is_terminal = sys.stdin.isatty() and os.get_terminal_size(sys.stdout.fileno()).columns > 0
    except (AttributeError, OSError):  # A stream is missing, or is not a terminal.
        return False
    return is_terminal and os.environ.get("TERM") != "dumb"
