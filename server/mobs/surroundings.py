"""The part of the entities' Host that reads and changes the land, and shows things on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from wildrock.entity import Actor, Cause
from wildrock.entity.actor import checked_position
from wildrock.entity.checks import check_sound
from wildrock.protocol import packets
from wildrock.protocol.packets import LevelEventType
from wildrock.protocol.versions import NEWEST_PROTOCOL
from wildrock.server.blocks import breaking, doors, feedback
from wildrock.world import BlockState, Vec3
from wildrock.world.geometry import Point
from wildrock.world.tables.records import Biome

if TYPE_CHECKING:
    from wildrock.server.game import Game


class Surroundings:
    """A base of Game, kept apart so that each has one job."""

    @property
    def _game(self) -> Game:
        game = cast("Game", self)
        game._check_thread()
        return game

    @property
    def is_daytime(self) -> bool:
        return self._game.level.is_daytime

    @property
    def _world_age(self) -> int:
        return self._game.level.age

    @property
    def is_sunny(self) -> bool:
        return self.is_daytime and not self.is_raining

    @property
    def is_raining(self) -> bool:
        return self._game.weather.raining

    @property
    def is_thundering(self) -> bool:
        return self._game.weather.thundering

    def rains_at(self, at: Point) -> bool:
        return self._game.weather.rains_at(Vec3(*at).block)

    def is_under_roof(self, at: Point) -> bool:
        x, y, z = Vec3(*at).block
        return self._game.world.highest_block_y(x, z) > y + 1

    def sky_light(self, at: Point) -> int:
        return self._game.world.sky_light(Vec3(*at).block)

    def block_light(self, at: Point) -> int:
        return self._game.world.block_light(Vec3(*at).block)

    def light(self, at: Point) -> int:
        return max(self.block_light(at), self.sky_light(at) - self._game.weather.sky_darkness)

    def biome_at(self, at: Point) -> Biome:
        game = self._game
        biomes, number = (
            game.tables.for_protocol(NEWEST_PROTOCOL).biomes,
            game.world.biome_at(Vec3(*at).block),
        )
        return next((biome for biome in biomes if biome.id == number), biomes[0])

    def is_loaded(self, at: Point) -> bool:
        return self._game.world.is_loaded(Vec3(*at).chunk)

    def get_block(self, at: Point) -> BlockState:
        return self._game.world.get_block(Vec3(*at).block)

    def set_block(self, at: Point, block: BlockState | str) -> bool:
        state = self.block_state(block) if isinstance(block, str) else block
        return self._game.world.set_block(Vec3(*at).block, state)

    def block_state(self, name: str, /, **properties: int | str) -> BlockState:
        return self._game.tables.blocks.state(name, properties)

    def destroy_block(self, at: Point, *, drop_chance: float = 1.0) -> bool:
        return breaking.destroy(self._game, Vec3(*at).block, drop_chance=drop_chance, any_tool=True)

    def is_door_open(self, at: Point) -> bool:
        return doors.is_open(self._game.world, Vec3(*at).block)

    def set_door_open(self, at: Point, wanted: bool) -> bool:
        return doors.set_open(self._game, Vec3(*at).block, wanted)

    def explode(
        self,
        centre: Point,
        power: float,
        *,
        source: Actor | None = None,
        breaks_blocks: bool = True,
        causes_fire: bool = False,
    ) -> bool:
        return self._game.nature.explosions.explode(
            centre,
            power,
            source=source,
            cause=Cause.ENTITY_EXPLOSION,
            breaks_blocks=breaks_blocks,
            causes_fire=causes_fire,
        )

    def show_cracks(self, at: Point, ticks: int | None) -> None:
        pos = checked_position(at).block
        if ticks is None:
            feedback.clear_cracks(self._game, pos)
        else:
            feedback.show_cracks(self._game, LevelEventType.START_BLOCK_CRACKING, pos, int(ticks))

    def play_sound(self, sound: str, at: Point, *, volume: float = 1.0, pitch: float = 1.0) -> None:
        at = checked_position(at)
        check_sound(volume, pitch)
        self._game.level_sync.send_to_chunk(at.chunk, packets.PlaySound(sound, at, volume, pitch))

    def show_particle(self, particle: str, at: Point) -> None:
        at = checked_position(at)
        effect = packets.SpawnParticleEffect(position=at, name=particle)
        self._game.level_sync.send_to_chunk(at.chunk, effect)

    def level_event(self, number: int, at: Point, data: int = 0) -> None:
        at = checked_position(at)
        event = packets.LevelEvent(LevelEventType(number), at, data)
        self._game.level_sync.send_to_chunk(at.chunk, event)
