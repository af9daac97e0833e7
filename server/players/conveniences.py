"""The members of `wildrock.plugins.Player` that only pass a request on to some part of a player."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from wildrock.entity.actor import checked_position
from wildrock.entity.checks import check_sound
from wildrock.plugins.checks import LONGEST_LABEL, checked_text, checked_whole
from wildrock.plugins.interfaces import DEFAULT_PORT
from wildrock.protocol import packets
from wildrock.protocol.packets import SetTitle, TitleAction
from wildrock.server.survival.experience import MAX_LEVEL
from wildrock.server.survival.hunger import MAX_FOOD
from wildrock.world.geometry import Point

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

MAX_PORT = 65_535

_MAX_INT = 2**31 - 1
_LONGEST_HOST = 253


class Conveniences:
    """A base of Player, kept apart so that each has one job."""

    @property
    def _player(self) -> Player:
        player = cast("Player", self)
        player.game._check_thread()
        return player

    @property
    def xuid(self) -> str:
        return cast("Player", self).client.profile.xuid

    @property
    def is_online(self) -> bool:
        return not self._player.removed

    @property
    def food(self) -> int:
        return self._player.hunger.food

    @food.setter
    def food(self, food: int) -> None:
        hunger = self._player.hunger
        hunger.food = checked_whole(food, "food", 0, MAX_FOOD)
        hunger.saturation = min(hunger.saturation, hunger.food)

    @property
    def level(self) -> int:
        return self._player.experience.level

    @level.setter
    def level(self, level: int) -> None:
        experience = self._player.experience
        experience.set_level(checked_whole(level, "level", 0, MAX_LEVEL), experience.progress)

    def give_experience(self, points: int) -> None:
        self._player.experience.add(checked_whole(points, "points", -_MAX_INT, _MAX_INT))

    def show_title(
        self,
        title: str,
        subtitle: str = "",
        *,
        fade_in: int = 10,
        stay: int = 70,
        fade_out: int = 20,
    ) -> None:
        for ticks in (fade_in, stay, fade_out):
            checked_whole(ticks, "a title's time in ticks", 0, _MAX_INT)
        for packet in (
            SetTitle(TitleAction.TIMES, "", fade_in, stay, fade_out),
            SetTitle(TitleAction.SUBTITLE, checked_text(subtitle, "a subtitle")),
            # The title is what sets them both off, and an empty one does not.
            SetTitle(TitleAction.TITLE, checked_text(title, "a title") or " "),
        ):
            self._player.send(packet)

    def show_action_bar(self, text: str) -> None:
        self._player.send(SetTitle(TitleAction.ACTION_BAR, checked_text(text, "the text")))

    def clear_title(self) -> None:
        self._player.send(SetTitle(TitleAction.CLEAR))

    def send_sound(
        self, sound: str, at: Point | None = None, *, volume: float = 1.0, pitch: float = 1.0
    ) -> None:
        player, name = self._player, checked_text(sound, "a sound's name", LONGEST_LABEL)
        place = player.eye_position if at is None else checked_position(at)
        check_sound(volume, pitch)
        player.send(packets.PlaySound(name, place, volume, pitch))

    def send_particle(self, particle: str, at: Point) -> None:
        name = checked_text(particle, "a particle's name", LONGEST_LABEL)
        self._player.send(packets.SpawnParticleEffect(position=checked_position(at), name=name))

    def close_forms(self) -> None:
        self._player.game.screens.forms.close(self._player)

    def run_command(self, line: str) -> None:
        self._player.game.commands.run_as(self._player, checked_text(line, "a command"))

    def transfer(self, host: str, port: int = DEFAULT_PORT) -> None:
        checked_text(host, "a host", _LONGEST_HOST)
        if host.split() != [host] or "/" in host or host.count(":") == 1:
            raise ValueError(f"{host!r} is no host name or IP address; the port is given apart")
        self._player.send(packets.Transfer(host, checked_whole(port, "a port", 1, MAX_PORT)))
