"""The prompt: history, completion, and a line that stays whole while the log scrolls above it."""

import asyncio
import signal
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.patch_stdout import patch_stdout

from wildrock.server.console.suggestions import Suggestions

_STOP_SECONDS = 2.0

Suggest = Callable[[str], Future[Suggestions]]


class _Interrupted(Exception):
    """Ctrl-C, which is a key and no signal while the prompt has the terminal."""


class _History(FileHistory):
    """A file that cannot be used costs the history, and not the command."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)


class _Completer(Completer):
    def __init__(self, suggest: Suggest) -> None:
        self._suggest = suggest

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        return ()  # They come from the world thread, so they have to be awaited.

    async def get_completions_async(
        self, document: Document, event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        typed, words = await asyncio.wrap_future(self._suggest(document.text_before_cursor))
        for word in words:
            yield Completion(word, -len(typed))


class Terminal:
    def __init__(self, history: Path, take: Callable[[str], object], suggest: Suggest) -> None:
        self._take = take
        keys = KeyBindings()
        keys.add("c-d")(get_by_name("delete-char"))  # It would end the input for good.
        self._session: PromptSession[str] = PromptSession(
            "> ",
            history=_History(history),
            completer=_Completer(suggest),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            key_bindings=keys,
            interrupt_exception=_Interrupted,
        )
        self._stopping: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, name="console", daemon=True)
        self._streams = ExitStack()

    def start(self) -> None:
        self._streams.enter_context(patch_stdout(raw=True))
        self._thread.start()

    def stop(self) -> None:
        """Leave the terminal as we found it."""
        self._stopping.set_result(None)
        self._thread.join(_STOP_SECONDS)
        self._streams.close()

    def _run(self) -> None:
        asyncio.run(self._prompt_until_stopped())

    async def _prompt_until_stopped(self) -> None:
        prompting = asyncio.create_task(self._prompt())
        await asyncio.wrap_future(self._stopping)
        self._session.app.erase_when_done = True
        prompting.cancel()
        with suppress(asyncio.CancelledError):
            await prompting

    async def _prompt(self) -> None:
        while True:
            try:
                text = await self._session.prompt_async(
                    handle_sigint=False, set_exception_handler=False
                )
            except _Interrupted:
                signal.raise_signal(signal.SIGINT)
                continue
            except (EOFError, OSError):  # The terminal has gone. We carry on without it.
                return
            for line in text.split("\n"):  # Several may have been pasted.
                self._take(line)
