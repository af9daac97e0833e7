"""How `wildrock send` and the server talk: by short-lived files in the data folder.

Only those who can write to the folder can ask, on any system and from any container that mounts
it, and there is no port or secret to guard. The sender writes a request. Whoever then deletes it
decides its fate: the server by taking it, or the sender by giving up. The server appends its
reply to a second file as JSON lines, with blank ones between to show that it is alive.
"""

import os
from pathlib import Path

import msgspec

PREFIX = ".send1-"
"""The digit is the version of this exchange."""
REQUEST, REPLY = ".request", ".reply"
POLL_SECONDS = 0.05

_READABLE = 0o644


class Line(msgspec.Struct, tag="line"):
    text: str
    success: bool


class End(msgspec.Struct, tag="end"):
    pass


def create(path: Path, content: bytes = b"") -> None:
    with path.open("xb") as file:
        file.write(content)
        # The other side may be another user. Not by name, which they could turn into a link.
        if os.fstat(file.fileno()).st_mode & _READABLE != _READABLE:
            os.chmod(file.fileno(), _READABLE)
