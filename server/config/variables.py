"""The variables by which a container's owner names operators and the allow list."""

import logging
import re
from collections.abc import Mapping

from wildrock.server.config.access import AccessLists
from wildrock.server.config.files import ConfigError
from wildrock.server.config.known_players import XUID
from wildrock.server.config.permissions import PermissionLevel
from wildrock.server.config.player_list import Identity

log = logging.getLogger(__name__)

# The most trusted comes last, and so wins for somebody who is named twice.
_LEVELS = {
    "VISITORS": PermissionLevel.VISITOR,
    "MEMBERS": PermissionLevel.MEMBER,
    "OPS": PermissionLevel.OPERATOR,
}
_ALLOW_LISTS = ("ALLOW_LIST_USERS", "WHITE_LIST_USERS")
_SEPARATOR = re.compile(r"[,\n]")
_WITHOUT_EFFECT = (
    "CHAT_RESTRICTION",
    "ENABLE_SSH",
    "FORCE_PACK_COPY",
    "FORCE_WORLD_COPY",
    "MAX_THREADS",
    "MC_PACK",
    "PLAYER_IDLE_TIMEOUT",
    "TEXTUREPACK_REQUIRED",
    "VARIABLES",
)
"""What the usual Bedrock image obeys, and an owner would miss."""


def allow_list_variable(environ: Mapping[str, str]) -> str | None:
    return next((name for name in _ALLOW_LISTS if environ.get(name, "").strip()), None)


def apply_variables(access: AccessLists, environ: Mapping[str, str]) -> None:
    """Make the lists say what the variables say. Raises ConfigError."""
    if idle := [name for name in _WITHOUT_EFFECT if environ.get(name)]:
        log.warning("These variables have no effect: %s", ", ".join(idle))
    named = {variable: _players_in(variable, environ) for variable in (*_LEVELS, *_ALLOW_LISTS)}
    for variable, level in _LEVELS.items():
        if players := named[variable]:
            before = [who for who, theirs in access.permissions.listed if theirs is level]
            access.permissions.restrict(level, players)()
            _report_dropped(variable, before, players)
    if (source := allow_list_variable(environ)) and named[source]:
        before = access.allow_list.listed
        access.allow_list.restrict(named[source])()
        _report_dropped(source, before, named[source])


def _players_in(variable: str, environ: Mapping[str, str]) -> list[Identity]:
    """Each is NAME, XUID or NAME:XUID."""
    players = []
    for text in filter(None, map(str.strip, _SEPARATOR.split(environ.get(variable, "")))):
        name, _, xuid = (part.strip(" \"'") for part in text.partition(":"))
        if XUID.fullmatch(name) and not xuid:
            name, xuid = "", name
        if not (XUID.fullmatch(xuid) if xuid else name):
            raise ConfigError(
                f"Environment variable {variable} has {text!r}; expected NAME, XUID or NAME:XUID"
            )
        players.append(Identity(name, xuid))
    return players


def _report_dropped(variable: str, before: list[Identity], players: list[Identity]) -> None:
    if dropped := [who for who in before if not any(map(who.matches, players))]:
        log.warning(
            "Not in %s, and so taken off that list: %s", variable, ", ".join(map(str, dropped))
        )
