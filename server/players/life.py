"""The rules of a player's health: what hurts them, dying and coming back."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from wildrock.entity import Actor, Category, Cause, Damage
from wildrock.entity.combat.armour import STOPPED_CAUSES, soften
from wildrock.entity.combat.damage import EXPLOSION_CAUSES, FIRE_CAUSES, UNAVOIDABLE_CAUSES
from wildrock.entity.entity import DEATH_ANIMATION_TICKS
from wildrock.entity.kernels.water import MAX_AIR
from wildrock.plugins import PlayerDeath, PlayerRespawn
from wildrock.protocol.packets import DeathInfo, Respawn, RespawnState
from wildrock.server.players import abilities
from wildrock.server.players.movement import eyes_above
from wildrock.server.survival import armour, hunger
from wildrock.world import Vec3
from wildrock.world.rules import Difficulty

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

_FATES = {
    Cause.FALL: "fell too far",
    Cause.FIRE: "went up in flames",
    Cause.FIRE_TICK: "burned to death",
    Cause.LAVA: "was swallowed by lava",
    Cause.CONTACT: "touched something sharp or hot",
    Cause.BLOCK_EXPLOSION: "blew up",
    Cause.ENTITY_EXPLOSION: "blew up",
    Cause.LIGHTNING: "was struck by lightning",
    Cause.FALLING_BLOCK: "was squashed by a falling block",
    Cause.DROWNING: "drowned",
    Cause.SUFFOCATION: "suffocated in a wall",
    Cause.STARVE: "starved to death",
    Cause.MAGIC: "was killed by magic",
    Cause.WITHER: "withered away",
    Cause.VOID: "fell out of the world",
}
_DEEDS = {Cause.PROJECTILE: "shot", **dict.fromkeys(EXPLOSION_CAUSES, "blown up")}


def display_name(actor: Actor) -> str:
    """Its name, or else its kind: "Zombie", "Fire Golem"."""
    kind = actor.identifier.partition(":")[2].removesuffix("_v2")  # The game remade its villagers.
    return actor.name or kind.replace("_", " ").title()


class Life:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._game = player.game
        self.homeward = False
        """Whether they wait for the land around their respawn point to load."""
        self._dead_ticks = 0

    @property
    def corpse_is_gone(self) -> bool:
        """Or whoever came near later would see the dead standing upright."""
        return self._dead_ticks >= DEATH_ANIMATION_TICKS

    def tick(self) -> None:
        player = self._player
        if player.dead and not self.corpse_is_gone:
            self._dead_ticks += 1
            player.refresh_body()
        self.arrive_home()

    def exposure_to(self, damage: Damage) -> Damage | None:
        """What game mode, rules, difficulty and armour leave of it. None if they rule it out."""
        player, rules, attacker = self._player, self._game.rules, damage.attacker
        if damage.cause in UNAVOIDABLE_CAUSES or (
            damage.cause is Cause.VOID and player.is_creative
        ):
            return damage if player.spawned else None
        by_player = attacker is not None and attacker.category is Category.PLAYER
        if (
            not (player.spawned and player.is_mortal)
            or (damage.cause is Cause.FALL and not rules.fall_damage)
            or (damage.cause is Cause.DROWNING and not rules.drowning_damage)
            or (damage.cause in FIRE_CAUSES and not rules.fire_damage)
            or (by_player and attacker is not player and not rules.pvp)
        ):
            return None
        if (attacker is not None and not by_player) or damage.cause in EXPLOSION_CAUSES:
            match self._game.difficulty:
                case Difficulty.PEACEFUL:
                    return None
                case Difficulty.EASY:
                    damage = replace(damage, amount=min(damage.amount, damage.amount / 2 + 1))
                case Difficulty.HARD:
                    damage = replace(damage, amount=damage.amount * 1.5)
        return replace(damage, amount=soften(player.inventory.armour, damage))

    def take_blow(self, damage: Damage) -> None:
        """What a blow costs besides health."""
        player = self._player
        player.sleep.wake()
        if damage.cause in STOPPED_CAUSES and damage.amount > 0:
            armour.wear_out(player, damage.amount)
            player.hunger.exhaust(hunger.BEING_HURT)

    def announce_death(self, damage: Damage) -> None:
        player = self._player
        fate = _FATES.get(damage.cause, "died")
        if damage.attacker is not None and damage.attacker is not player:
            fate = f"was {_DEEDS.get(damage.cause, 'slain')} by {display_name(damage.attacker)}"
        message = f"{player.name} {fate}"
        player.building.stop_breaking()
        player.hunger.reset()
        player.air = MAX_AIR
        event = PlayerDeath(player=player, damage=damage, message=message)
        self._game.events.publish(event)
        player.send(DeathInfo(event.message or ""))
        eyes = eyes_above(player.home.roughly)
        player.send(Respawn(eyes, RespawnState.SEARCHING, player.runtime_id))
        if self._game.rules.show_death_messages and event.message:
            self._game.broadcast(event.message)

    def respawn(self) -> None:
        player = self._player
        if not player.dead or self.homeward:
            return
        self.homeward = True
        if not player.home.is_loaded:
            # Chunks load around a player, so the corpse goes ahead, unseen.
            self._dead_ticks = DEATH_ANIMATION_TICKS
            player.refresh_body()
            self._game.entities._relocate(player, player.home.roughly)
        self.arrive_home()

    def arrive_home(self) -> None:
        player = self._player
        if not (self.homeward and player.spawned and player.home.is_loaded):
            return
        self.homeward = False
        event = PlayerRespawn(player=player, position=player.home.find())
        self._game.events.publish(event)
        if player.dead:
            self._revive(event.position)
        else:  # They left from the death screen, and have come back alive.
            player.place(event.position)

    def note_teleport(self) -> None:
        """Whoever has come back alive stays where they are sent."""
        if not self._player.dead:
            self.homeward = False

    def _revive(self, position: Vec3) -> None:
        player, game = self._player, self._game
        player.dead, self._dead_ticks = False, 0
        player.posture.stand()
        player.fire_ticks, player.health = 0, player.max_health
        player.refresh_body()
        player.place(position)
        player.send(Respawn(player.eye_position, RespawnState.SERVER_READY, player.runtime_id))
        abilities.send_attributes(player)
        abilities.send_abilities(player)
        player.screen.send_all()
        # To others they are a corpse until they are added anew.
        game.viewers.show_afresh(player)
