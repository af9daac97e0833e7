"""Giving up root, after handing the volume to the user who will run the server."""

import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from wildrock.server.config.files import ConfigError
from wildrock.server.config.values import whole_number

_ROOT = 0
_USUAL_ID = 1000
_ID = whole_number(0, 2**32 - 2)


def become_the_servers_user(data: Path, environ: Mapping[str, str]) -> None:
    """A container that was started as another user than root stays that user."""
    if os.geteuid() == _ROOT:
        owner = data.stat()
        user = _chosen(environ, "UID", "PUID", otherwise=owner.st_uid or _USUAL_ID)
        group = _chosen(environ, "GID", "PGID", otherwise=owner.st_gid or _USUAL_ID)
        _hand_over(data, {_ROOT, owner.st_uid} - {user}, user, group)
        os.setgroups([])
        os.setgid(group)
        os.setuid(user)
    if not os.access(data, os.W_OK | os.X_OK):
        raise ConfigError(
            f"User {os.getuid()} cannot write to {data}. Give them the volume, or start the "
            "container as root with UID and GID set, and it will."
        )


def _chosen(environ: Mapping[str, str], *variables: str, otherwise: int) -> int:
    for variable in variables:
        if text := environ.get(variable, "").strip():
            try:
                _ID.parse(text)
            except ValueError:
                raise ConfigError(f"{variable} is {text!r}; expected {_ID.expected}") from None
            return int(text)
    return otherwise


def _hand_over(data: Path, former_owners: set[int], user: int, group: int) -> None:
    """Other people's files, such as a plugin mounted from its author's checkout, stay theirs."""
    refusals = []
    for name, folder in _everything_in(data):
        try:
            if os.lstat(name, dir_fd=folder).st_uid in former_owners:
                os.chown(name, user, group, dir_fd=folder, follow_symlinks=False)
        except OSError as error:  # A read-only mount, or a network disk that distrusts root.
            refusals.append(f"{name} ({error.strerror})")
    if refusals:
        print(f"{len(refusals)} files keep their owner, such as {refusals[0]}.", file=sys.stderr)


def _everything_in(data: Path) -> Iterator[tuple[str, int | None]]:
    """Names in open folders, so that no link can lead root out of the volume."""
    for _, folders, files, folder in os.fwalk(data):
        yield from ((name, folder) for name in folders + files)
    yield str(data), None  # Last, so that a start that is cut short is finished by the next.
