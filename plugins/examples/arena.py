"""A wave arena: `/arena start` asks how hard, then sends monsters at everyone who has joined."""

import math
from dataclasses import dataclass

from wildrock.entity import BossBarColour, Entity, EntityDeath
from wildrock.entity.mobs import SKELETON, SPIDER, ZOMBIE
from wildrock.plugins import (
    Answers,
    CommandError,
    CustomForm,
    Dropdown,
    Player,
    PlayerDeath,
    PlayerQuit,
    Plugin,
    Slider,
    Toggle,
)
from wildrock.world import Difficulty, ItemStack, Vec3

WAVES = Slider("Waves", 1, 10, default=3)
MONSTER = Dropdown("Monsters", {"Zombies": ZOMBIE, "Skeletons": SKELETON, "Spiders": SPIDER})
SWORDS = Toggle("Hand out swords", default=True)
SET_UP = CustomForm("Arena", ["The fight begins where you stand.", WAVES, MONSTER, SWORDS])

SWORD = ItemStack("iron_sword").with_custom_name("Arena sword")
PRIZE = ItemStack("diamond").with_custom_name("Arena prize").with_lore(["For the last wave"])


@dataclass
class Config:
    radius: float = 8.0
    """How far from the centre monsters appear, in blocks. Three times as far is fleeing."""
    monsters_per_wave: int = 2
    """The first wave has this many, the second twice as many, and so on."""
    rest_ticks: int = 100
    """The pause before each wave. A second has 20 ticks."""


class Fight:
    def __init__(self, plugin: Plugin, config: Config, centre: Vec3, answers: Answers) -> None:
        self.plugin, self.config, self.centre, self.answers = plugin, config, centre, answers
        self.fighters: list[Player] = []
        self.monsters: list[Entity] = []
        self.wave = 0
        self.over = False
        self.rest = config.rest_ticks
        self.bar = plugin.boss_bar("Get ready", colour=BossBarColour.GREEN, players=[])
        self.kills = plugin.scoreboard("Kills", players=[])
        self.task = plugin.every(1, self.tick)

    def join(self, player: Player) -> None:
        self.fighters.append(player)
        player.teleport(self.centre)
        if self.answers[SWORDS]:
            player.inventory.add(SWORD)
        self.kills.setdefault(player.name, 0)
        self.kills.show_to(player)
        self.bar.show_to(player)

    def leave(self, player: Player) -> None:
        self.fighters.remove(player)
        self.kills.hide_from(player)
        self.bar.hide_from(player)

    def tick(self) -> None:
        for player in list(self.fighters):
            if player.position.distance_to(self.centre) > 3 * self.config.radius:
                player.send_message("You have fled the arena.")
                self.leave(player)
        standing = sum(monster.alive for monster in self.monsters)
        if not self.fighters:
            self.end(f"The arena was lost in wave {max(1, self.wave)}.")
        elif standing:
            self.bar.progress = standing / len(self.monsters)
        elif self.wave == self.answers[WAVES]:
            self.win()
        elif self.rest > 0:
            self.bar.title, self.bar.colour = "Get ready", BossBarColour.GREEN
            self.bar.progress = 1 - self.rest / self.config.rest_ticks
            self.rest -= 1
        else:
            self.next_wave()

    def next_wave(self) -> None:
        self.wave, self.rest = self.wave + 1, self.config.rest_ticks
        count = self.wave * self.config.monsters_per_wave
        self.monsters = [self.spawn(math.tau * n / count) for n in range(count)]
        self.bar.title = f"Wave {self.wave} of {self.answers[WAVES]}"
        self.bar.colour, self.bar.progress = BossBarColour.RED, 1
        for player in self.fighters:
            player.show_title(f"Wave {self.wave}", f"{count} monsters")
            player.send_sound("raid.horn")

    def spawn(self, angle: float) -> Entity:
        server, radius = self.plugin.server, self.config.radius
        spot = self.centre + (radius * math.cos(angle), 0, radius * math.sin(angle))
        ground = server.surface_at(spot.x, spot.z)
        return server.entities.spawn(
            self.answers[MONSTER], ground.bottom_centre if ground else spot
        )

    def win(self) -> None:
        for player in self.fighters:
            player.show_title("Victory")
            if not player.inventory.add(PRIZE):
                self.plugin.server.entities.drop_item(PRIZE, player.position)
        self.end(f"{', '.join(player.name for player in self.fighters)} won the arena.")

    def end(self, message: str) -> None:
        self.over = True
        for monster in self.monsters:
            monster.remove()
        self.task.cancel()
        self.bar.remove()
        self.kills.remove()
        self.plugin.server.broadcast(message)


def setup(plugin: Plugin) -> None:
    config = plugin.config(Config)
    latest: Fight | None = None

    def current() -> Fight | None:
        return latest if latest and not latest.over else None

    def begin(player: Player, answers: Answers) -> None:
        nonlocal latest
        if current():  # Someone else answered their form sooner.
            player.send_message("A fight has begun already. Type /arena join.")
            return
        latest = Fight(plugin, config, player.position, answers)
        latest.join(player)
        plugin.server.broadcast(f"{player.name} has opened the arena. Type /arena join.")

    @plugin.command("arena start")
    def start(player: Player) -> None:
        """Fight waves of monsters."""
        if current():
            raise CommandError("A fight has begun already. Type /arena join.")
        if plugin.server.difficulty is Difficulty.PEACEFUL:
            raise CommandError("There are no monsters while the difficulty is peaceful.")
        plugin.show_form(player, SET_UP, begin)

    @plugin.command("arena join", permission="everyone")
    def join(player: Player) -> None:
        """Join the fight."""
        if (fight := current()) is None:
            raise CommandError("There is no fight now.")
        if player.name in fight.kills:
            raise CommandError("You can join a fight only once.")
        fight.join(player)

    @plugin.on(EntityDeath)
    def count_kill(event: EntityDeath) -> None:
        fight, killer = current(), plugin.server.player_of(event.damage.attacker)
        if fight and killer and killer in fight.fighters and event.victim in fight.monsters:
            fight.kills[killer.name] += 1

    @plugin.on
    def drop_out(event: PlayerDeath | PlayerQuit) -> None:
        if (fight := current()) and event.player in fight.fighters:
            fight.leave(event.player)

    @plugin.on_unload
    def call_off() -> None:
        if fight := current():
            fight.end("The arena has closed.")
