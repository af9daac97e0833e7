"""Whether someone who has logged in may join."""

from __future__ import annotations

import logging
from concurrent.futures import Future
from typing import TYPE_CHECKING

from wildrock.plugins.events import PlayerLogin
from wildrock.protocol.login import Profile
from wildrock.protocol.login.account import NOT_SIGNED_IN
from wildrock.server.config import Identity
from wildrock.server.config.list_file import same_name
from wildrock.server.network.messages import Joined

if TYPE_CHECKING:
    from wildrock.server.game import Game

log = logging.getLogger(__name__)


def identity_of(profile: Profile) -> Identity:
    return Identity(profile.name, profile.xuid)


class Admission:
    def __init__(self, game: Game) -> None:
        self.allow_list_on = game.settings.allow_list
        self._game = game

    def recognise(self, profile: Profile) -> None:
        """Note a verified account's XUID and gamertag, whether or not it is then let in."""
        game = self._game
        if profile.xuid:
            for write in game.access.recognise(identity_of(profile)):
                game.when_done(game.file_jobs.submit(write), _warn_of_failure)

    def refusal(self, profile: Profile, others: list[Profile]) -> str | None:
        """What they are told, if they may not join. `others` are on, as other accounts."""
        settings, listed = self._game.settings, self._game.access.allow_list
        who = identity_of(profile)
        if settings.online_mode and not profile.xuid:
            return NOT_SIGNED_IN
        if notice := self.ban_notice(profile):
            return notice
        if self.allow_list_on and who not in listed:
            return "You are not on this server's allow list."
        # A gamertag can change hands while its last owner is on. Commands must find one player.
        if any(same_name(profile.name, other.name) for other in others):
            return "Another player on this server has your name. Try again when they have left."
        if len(others) >= settings.max_players and not listed.ignores_player_limit(who):
            return "The server is full."
        return None

    def veto(self, joined: Joined) -> str | None:
        """What they are told, if a plugin keeps them out."""
        profile = joined.profile
        event = PlayerLogin(
            name=profile.name, uuid=profile.uuid, xuid=profile.xuid, address=joined.address[0]
        )
        return None if self._game.events.publish(event) else event.refusal or PlayerLogin.refusal

    def listed_limit(self, players: int) -> int:
        """For the server list. The game does not try a server that looks full, exempt or not."""
        limit = self._game.settings.max_players
        if players >= limit and self._game.access.allow_list.exempts_anyone:
            return players + 1
        return limit

    def ban_notice(self, profile: Profile) -> str | None:
        reason = self._game.access.bans.reason_for(identity_of(profile))
        if reason is None:
            return None
        return f"You are banned from this server{f': {reason}' if reason else '.'}"


def _warn_of_failure(written: Future[None]) -> None:
    if error := written.exception():
        log.warning("A player's XUID is known only until the server stops. %s", error)
