"""One player's time in bed, and the night that passes when everyone is there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity.appearance.reports import LookChanged
from wildrock.protocol.packets import Animate, Animation
from wildrock.server.level import DAY_TICKS
from wildrock.server.players.client import send_to
from wildrock.server.survival.beds import Bed, is_bedtime
from wildrock.server.survival.footing import top_of
from wildrock.world import Vec3

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

FALL_ASLEEP_TICKS = 100


class Sleep:
    def __init__(self, player: Player) -> None:
        self.bed: Bed | None = None
        self.ticks = 0
        """How long they have lain there."""
        self._player = player
        self._game = player.game
        self._pillow = Vec3(0.0, 0.0, 0.0)

    def lie_down(self, bed: Bed) -> None:
        player, game = self._player, self._game
        player.dismount()
        self.bed, self.ticks = bed, 0
        self._pillow = bed.head.bottom_centre + (0.0, top_of(game.world, bed.head), 0.0)
        bed.mark(game.world, occupied=True)
        player.hand.lower_item()
        player.posture.stand()  # We will not hear of it while they sleep.
        # No teleport: their client goes to the bed that their metadata names.
        game.entities._relocate(player, self._pillow)
        self._show()
        sleepers = _sleepers(game)
        if awake := sum(other.sleep.bed is None for other in sleepers):
            game.broadcast(f"{player.name} is in bed. To skip the night, {awake} more must sleep.")

    def wake(self) -> None:
        player, game, bed = self._player, self._game, self.bed
        if bed is None:
            return
        self.bed, self.ticks = None, 0
        bed.mark(game.world, occupied=False)
        self._show()
        everyone = (*game.viewers.of(player), player.client)
        send_to(everyone, Animate(Animation.WAKE_UP, player.runtime_id))
        still_there = player.position == self._pillow
        player.place((still_there and bed.way_out(game.world)) or player.position)

    def tick(self) -> None:
        player, game = self._player, self._game
        if self.bed is None:
            return
        self.ticks += 1
        undisturbed = Bed.at(game.world, self.bed.head) == self.bed
        in_it = player.position == self._pillow and player.can_use_items
        if not (undisturbed and in_it and is_bedtime(game)):
            self.wake()
        elif all(other.sleep.ticks >= FALL_ASLEEP_TICKS for other in _sleepers(game)):
            _skip_the_night(game)

    def _show(self) -> None:
        self._player.posture.refresh()
        self._game._report(LookChanged(self._player))


def _sleepers(game: Game) -> list[Player]:
    """Those who must sleep for the night to pass."""
    return [player for player in game.players if player.can_use_items]


def _skip_the_night(game: Game) -> None:
    if game.rules.do_daylight_cycle:
        game.level.time += -game.level.time % DAY_TICKS
    if game.rules.do_weather_cycle and game.weather.raining:
        game.weather.clear()
    for player in game.players:
        player.sleep.wake()
