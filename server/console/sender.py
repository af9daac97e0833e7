"""`wildrock send`: asking the server that runs in a data folder."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from wildrock.server.console import letters
from wildrock.server.console.letters import End, Line

PICK_UP_SECONDS = 5.0
SILENCE_SECONDS = 20.0


class SendError(Exception):
    """The message says whether the command may have run."""


def send(command: str, data: Path) -> Iterator[Line]:
    """The lines of the reply, as they come."""
    draft = data / f"{letters.PREFIX}{secrets.token_hex(8)}"
    request, reply = draft.with_suffix(letters.REQUEST), draft.with_suffix(letters.REPLY)
    try:
        letters.create(draft, command.encode(errors="replace"))
        draft.rename(request)
        if not _is_taken(request, reply):
            raise SendError(f"No server is running in {data}, or it is still starting.")
        yield from _follow(reply)
    except OSError as error:
        raise SendError(f"Cannot send by way of {data}: {error.strerror}") from error
    finally:
        for path in (draft, request, reply):
            with suppress(OSError):
                path.unlink()


def _is_taken(request: Path, reply: Path) -> bool:
    deadline = time.monotonic() + PICK_UP_SECONDS
    while request.exists() and time.monotonic() < deadline:
        time.sleep(letters.POLL_SECONDS)
    try:
        request.unlink()
    except FileNotFoundError:
        return reply.exists()  # A server that is starting clears requests away unanswered.
    return False


def _follow(reply: Path) -> Iterator[Line]:
    decoder = msgspec.json.Decoder(Line | End)
    unfinished, heard_at = b"", time.monotonic()
    with reply.open("rb", buffering=0) as file:
        while True:
            if news := file.read():
                *lines, unfinished = (unfinished + news).split(b"\n")
                for message in map(decoder.decode, filter(None, lines)):
                    if isinstance(message, End):
                        return
                    yield message
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > SILENCE_SECONDS:
                raise SendError("The server took the command, and died before it had answered.")
            time.sleep(letters.POLL_SECONDS)
