"""A player whom a test steers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from wildrock.entity import Actor
from wildrock.plugins import Player
from wildrock.protocol import packets
from wildrock.server.blocks.reach import reaches
from wildrock.server.kit.transcript import TRANSCRIBED, SeenActor, Transcript
from wildrock.server.players import combat
from wildrock.server.screens.bars import FIRST_ANCHOR_ID
from wildrock.server.testing import Bot
from wildrock.server.testing.bot import WALK_SPEED
from wildrock.server.testing.screen import SeenBar, SeenBoard, SeenForm
from wildrock.world import Face, ItemStack, Point, Vec3

if TYPE_CHECKING:
    from wildrock.server.kit.playtest import Playtest

_FIGHTING_DISTANCE = 2.5
_TICKS_BETWEEN_BLOWS = 11
"""A victim is spared for ten ticks after each."""
_ECHO_TICKS = 2
"""The server takes the same click within this long for the game's echo of it."""


class FakePlayer:
    """It sends real packets, and knows only what it was sent. It has no physics.

    Each action runs the game until the server has answered. The lists of text grow from the join
    on: clear one to look only at what comes next.
    """

    def __init__(self, playtest: Playtest, bot: Bot) -> None:
        self._playtest, self._bot = playtest, bot
        self._player = bot.player
        self._transcript = transcript = Transcript()
        self.name: str = self._player.name
        self.messages: list[str] = transcript.messages
        """The chat window: chat as "<Alex> hello", messages, and the answers to commands."""
        self.titles: list[str] = transcript.titles
        self.subtitles: list[str] = transcript.subtitles
        self.action_bars: list[str] = transcript.action_bars
        self.sounds: list[str] = bot.screen.sounds
        """Those played by name, such as "random.pop"."""
        self.particles: list[str] = bot.screen.particles

    def __repr__(self) -> str:
        return f"<FakePlayer {self.name} at {self.position}>"

    @property
    def player(self) -> Player:
        """The server's side of them, as a plugin is given it: inventory, game mode and body."""
        return self._player

    @property
    def position(self) -> Vec3:
        return self._bot.position

    @property
    def kicked_for(self) -> str | None:
        return self._bot.kicked_for

    @property
    def actors(self) -> list[SeenActor]:
        """The mobs, items and other players in view."""
        return [
            SeenActor(seen.identifier, seen.position, self._transcript.names.get(key, ""))
            for key, seen in self._bot.actors.items()
            if key < FIRST_ANCHOR_ID  # The rest are unseen, and only carry boss bars.
        ]

    @property
    def boss_bars(self) -> list[SeenBar]:
        return self._bot.screen.boss_bars

    @property
    def scoreboards(self) -> Mapping[str, SeenBoard]:
        """By slot: "sidebar", "list" or "below_name"."""
        return dict(self._bot.screen.boards)

    @property
    def sidebar(self) -> SeenBoard | None:
        return self._bot.screen.sidebar

    @property
    def form(self) -> SeenForm | None:
        """The newest that is open."""
        return self._bot.screen.form

    @property
    def transferred_to(self) -> tuple[str, int] | None:
        return self._bot.screen.transferred_to

    def press(self, label: str) -> None:
        """A button of the open menu or question."""
        __tracebackhide__ = True
        self._require_online()
        self._bot.screen.press(label)
        self._playtest.run()

    def submit(self, values: Mapping[str, object] | None = None) -> None:
        """Fill in the open custom form, by its fields' labels. The rest keep their defaults."""
        __tracebackhide__ = True
        self._require_online()
        self._bot.screen.submit(values)
        self._playtest.run()

    def close_form(self, *, busy: bool = False) -> None:
        """With `busy`, answer as the game does when another screen is in the way."""
        __tracebackhide__ = True
        self._require_online()
        self._bot.screen.close_form(busy=busy)
        self._playtest.run()

    def walk_to(self, destination: Point) -> None:
        """In a straight line, through whatever is in the way, at four blocks a second."""
        __tracebackhide__ = True
        self._require_online()
        self._face(destination)
        self._bot.walk_to(destination)

    def look_at(self, target: Actor | Point) -> None:
        __tracebackhide__ = True
        self._require_online()
        self._face(target.eye_position if isinstance(target, Actor) else target)
        self._playtest.run()

    def hold(self, item: ItemStack | str | None) -> None:
        """Put this in their hand, in place of what was there."""
        __tracebackhide__ = True
        self._require_online()
        stack = ItemStack(item) if isinstance(item, str) else item
        if stack and stack.name not in self._player.game.tables.items:
            raise ValueError(f'there is no item "{stack.name}"')
        self._player.inventory.held = stack
        self._playtest.run()

    def chat(self, message: str) -> None:
        __tracebackhide__ = True
        self._require_online()
        self._bot.chat(message)
        self._playtest.run()

    def command(self, line: str) -> list[str]:
        """Run a command to its end. Returns the messages that came meanwhile."""
        __tracebackhide__ = True
        self._require_online()
        before = len(self.messages)
        self._bot.command(line if line.startswith("/") else f"/{line}")
        self._playtest._simulation.finish_commands()
        return self.messages[before:]

    def attack(self, victim: Actor) -> None:
        """One blow, with what they hold."""
        __tracebackhide__ = True
        self._turn_to_touch(victim)
        self._bot.attack(victim)
        self._playtest.run()

    def kill(self, victim: Actor, *, max_ticks: int = 2400) -> None:
        """Chase it and hit it until it is dead."""
        __tracebackhide__ = True
        next_blow = 0
        for tick in range(max_ticks):
            if victim.dead:
                return
            self._require_online()
            if victim.removed or self._player.dead:
                what = f"{victim} was removed" if victim.removed else f"{self.name} died"
                raise AssertionError(f"{what} during the fight")
            distance = self.position.distance_to(victim.position)
            if distance > _FIGHTING_DISTANCE:
                self._bot.position += (victim.position - self.position) * (WALK_SPEED / distance)
            if tick >= next_blow and combat.within_reach(self._player, victim.runtime_id):
                next_blow = tick + _TICKS_BETWEEN_BLOWS
                self.attack(victim)
            else:
                self._playtest.run()
        if not victim.dead:
            raise AssertionError(f"{victim} has {victim.health} health after {max_ticks} ticks")

    def interact(self, actor: Actor) -> None:
        """Use what they hold on it, as in feeding, shearing or mounting."""
        __tracebackhide__ = True
        self._turn_to_touch(actor)
        self._bot.interact(actor)
        self._playtest.run(_ECHO_TICKS)

    def use_item(self) -> None:
        """Use what they hold on nothing, as in throwing a snowball."""
        __tracebackhide__ = True
        self._require_online()
        self._bot.click_air()
        self._playtest.run(_ECHO_TICKS)

    def use_block(self, at: Point, face: Face = Face.UP) -> None:
        """Click a block's face, as in opening a door or using a spawn egg."""
        __tracebackhide__ = True
        self._turn_to_block(at)
        self._bot.click_block(Vec3(*at).block, face)
        self._playtest.run(_ECHO_TICKS)

    def place_block(self, at: Point, item: ItemStack | str | None = None) -> None:
        """Place this item, or else what they hold, against a block that is next to `at`."""
        __tracebackhide__ = True
        if item is not None:
            self.hold(item)
        pos = Vec3(*at).block
        for side in Face:
            if self._playtest.server.get_block(pos.beside(side)).name != "minecraft:air":
                self.use_block(pos.beside(side), Face(side ^ 1))  # Opposite faces are paired.
                return
        raise AssertionError(f"there is no block next to {pos} to place one against")

    def break_block(self, at: Point) -> None:
        """Dig for as long as it takes with what they hold."""
        __tracebackhide__ = True
        self._turn_to_block(at)
        self._bot.break_block(Vec3(*at).block)
        self._playtest.run()

    def respawn(self) -> None:
        __tracebackhide__ = True
        self._require_online()
        self._bot.respawn()
        self._playtest.run(2)

    def leave(self) -> None:
        __tracebackhide__ = True
        self._require_online()
        self._bot.leave()

    def _read(self) -> None:
        bot = self._bot
        codec = packets.codec_for(bot.protocol)
        for data in bot.raw:
            if packets.packet_id(data) in TRANSCRIBED:
                self._transcript.add(codec.decode(data))
        bot.raw.clear()

    def _require_online(self) -> None:
        __tracebackhide__ = True
        if self._player not in self._playtest.server.players:
            why = "left" if self.kicked_for is None else f'was disconnected: "{self.kicked_for}"'
            raise AssertionError(f"{self.name} {why}; `playtest.join` gives a new player")

    def _face(self, point: Point) -> None:
        way = Vec3(*point) - self._player.eye_position
        self._bot.yaw, self._bot.pitch = way.yaw, way.pitch

    def _turn_to_touch(self, actor: Actor) -> None:
        __tracebackhide__ = True
        self._require_online()
        if actor.removed:
            raise AssertionError(f"{actor} is no longer in the world")
        reach = combat.CREATIVE_REACH if self._player.is_creative else combat.SURVIVAL_REACH
        if actor.box.distance_to(self._player.eye_position) > reach:
            raise AssertionError(f"{actor} is out of {self.name}'s reach: `walk_to` it first")
        self._face(actor.eye_position)

    def _turn_to_block(self, at: Point) -> None:
        __tracebackhide__ = True
        self._require_online()
        pos = Vec3(*at).block
        if not reaches(self._player, pos):
            raise AssertionError(f"{pos} is out of {self.name}'s reach: `walk_to` it first")
        self._face(pos.centre)
