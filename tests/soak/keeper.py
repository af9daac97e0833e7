"""The plugin that keeps the soak's world the same size, and counts what really happens in it."""

import gc
import itertools
import json
import math
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from tests.benchmarks.scenes.stagehand import Stagehand, take_orders
from tests.soak.yardstick import Yardstick
from wildrock.entity import Effect, EffectType, EntityDeath, EntityHurt, Mob
from wildrock.plugins import (
    BlockBreak,
    BlockPlace,
    PlayerDeath,
    PlayerJoin,
    PlayerMove,
    PlayerRespawn,
    WorldSave,
)
from wildrock.world import ItemStack, Priority, Vec3

ROUTE_RADIUS = 10
HOME_RADIUS = 48
STRAYING_RADIUS = 60
LOADED_RADIUS = 56
PLOTS = 16
"""For each bot, which builds nowhere else."""
_PLOT_FROM_ROUTES = (1.4, 2.5)
_SEARCH_RADIUS = 120
_ROUND_TICKS = 100
"""Each site is tended once in this time."""
_UNINVITED = 3
"""How many a site may keep of each kind that came by itself."""
_KIT = (ItemStack("diamond_sword"), ItemStack("dirt", 64))
# Enough for a bot to last about a minute among so many monsters.
_PROTECTIONS = ((EffectType.RESISTANCE, 4), (EffectType.SATURATION, 1))
_FOR_GOOD = 10**6
_RECENT_TICKS = 200
_YARDSTICK_TICKS = 5


class Keeper(Stagehand):
    def __init__(self, plugin):
        super().__init__(plugin)
        self.homes = {}
        self.deeds = defaultdict(Counter)
        self.saves = 0
        self.yardstick = Yardstick()
        plugin.every(_YARDSTICK_TICKS, self.yardstick.measure)
        for event, handler in (
            (PlayerJoin, self._welcome),
            (PlayerRespawn, self._revive),
            (PlayerMove, lambda event: self._count("step", event.player)),
            (PlayerDeath, lambda event: self._count("die", event.player)),
            (EntityHurt, self._note_blow),
            (EntityDeath, self._note_kill),
            (BlockPlace, lambda event: self._note_change("place a block", event)),
            (BlockBreak, lambda event: self._note_change("break a block", event)),
            (WorldSave, self._note_save),
        ):
            plugin.on(event, priority=Priority.HIGHEST, ignore_cancelled=True)(handler)

    def seed(self, seed):
        self.random.seed(seed)

    def expect(self, names, site):
        self.homes |= dict.fromkeys(names, Vec3(*site))

    def lay_out(self, names, site):
        """A round walk for each, with plots beside it that are on nobody's way."""
        routes = {name: self.route(site, ROUTE_RADIUS) for name in names}
        trodden = {name: list(_trodden(route)) for name, route in routes.items()}
        nearest, farthest = _PLOT_FROM_ROUTES
        spots = {self._ground_near(site, 2 * ROUTE_RADIUS) for _ in range(600)}
        gaps = {spot: {name: _gap(spot, trodden[name]) for name in names} for spot in sorted(spots)}
        clear = [spot for spot in gaps if min(gaps[spot].values()) >= nearest]
        self.random.shuffle(clear)
        beats = {}
        for name, route in routes.items():
            self.homes[name] = Vec3(*route[0])
            self.server.find_player(name).teleport(self.homes[name])
            plots = [list(spot.block) for spot in clear if gaps[spot][name] <= farthest]
            beats[name] = {"route": route, "plots": plots[:PLOTS]}
        return beats

    def keep(self, kinds, count, site, phase):
        """Stock a site with mobs, and from then on keep it at just that strength."""
        quotas = Counter(itertools.islice(itertools.cycle(kinds), count))
        self._tend(site, quotas)
        self.plugin.after(
            round(phase * _ROUND_TICKS),
            lambda: self.plugin.every(_ROUND_TICKS, lambda: self._tend(site, quotas)),
        )

    def sample(self):
        everything = self.entities.snapshot()
        recent = self.server.clock.recent_seconds[-_RECENT_TICKS:] or [0]  # In the first tick.
        return {
            "tick": self.entities.now,
            "world_cpu": time.thread_time(),
            "tick_seconds": statistics.median(recent),
            "yardstick_seconds": self.yardstick.take_mean_seconds(),
            "players": len(self.server.players),
            "mobs": sum(isinstance(each, Mob) and each.alive for each in everything),
            "entities": len(everything),
            "chunks": self.server.world.chunk_count,
            "python_blocks": sys.getallocatedblocks(),
            "saves": self.saves,
            "deeds": self.deeds,
        }

    def live_objects(self):
        """By type, once the garbage is gone. Those from before the server started are left out."""
        gc.collect()
        return Counter(type(each).__qualname__ for each in gc.get_objects())

    def names(self):
        """Of those who are on the server, even if they have not finished loading."""
        return [player.name for player in self.server.roster.players]

    def write_truth(self, file):
        """Every actor, taken from the world and not from the server's record of who sees what."""
        entities = [
            (each.runtime_id, each.behaviour.looks_like or each.identifier, *each.position)
            for each in self.entities.snapshot()
        ]
        players = {each.name: (each.runtime_id, *each.position) for each in self.server.players}
        Path(file).write_text(json.dumps({"entities": entities, "players": players}))

    def _tend(self, site, quotas):
        """Its land may be unloaded, with its mobs, while its players are away."""
        if not self.loaded([site], LOADED_RADIUS):
            return
        wanted = defaultdict(lambda: _UNINVITED, quotas)
        for mob in self.entities.actors_near(site, _SEARCH_RADIUS):
            if not isinstance(mob, Mob):
                continue
            if wanted[mob.identifier] and mob.distance_to(site) <= STRAYING_RADIUS:
                wanted[mob.identifier] -= 1
            else:
                mob.remove()
        for kind in quotas:
            for _ in range(wanted[kind]):
                self.entities.spawn(kind, self._ground_near(site, HOME_RADIUS))

    def _welcome(self, event):
        event.player.teleport(self.homes[event.player.name])
        self._equip(event.player)
        self._count("join", event.player)

    def _revive(self, event):
        player, event.position = event.player, self.homes[event.player.name]
        self._confirm("respawn", player, lambda: player.alive)
        self.plugin.after(1, lambda: self._equip(player))

    def _equip(self, player):
        for slot, stack in enumerate(_KIT):
            player.inventory[slot] = stack
        for effect, level in _PROTECTIONS:
            player.add_effect(Effect(effect, _FOR_GOOD, level=level))

    def _note_blow(self, event):
        if player := self.server.player_of(event.attacker):
            victim, health = event.victim, event.victim.health
            deed = "wound a player" if self.server.player_of(victim) else "wound a mob"
            self._confirm(deed, player, lambda: victim.health < health)

    def _note_kill(self, event):
        player = self.server.player_of(event.damage.attacker)
        if player and isinstance(event.victim, Mob):
            self._count("kill a mob", player)

    def _note_change(self, deed, event):
        before = self.server.get_block(event.position)
        self._confirm(deed, event.player, lambda: self.server.get_block(event.position) != before)

    def _note_save(self, _):
        self.saves += 1

    def _confirm(self, deed, player, has_happened):
        """An event comes before its deed, so look afterwards."""
        self.plugin.after(1, lambda: has_happened() and self._count(deed, player))

    def _count(self, deed, player):
        self.deeds[player.name][deed] += 1


def _trodden(route):
    """Points along it, half a block apart at most."""
    for (x, _, z), (next_x, _, next_z) in zip(route, route[1:] + route[:1], strict=True):
        steps = 1 + int(2 * math.hypot(next_x - x, next_z - z))
        for step in range(steps):
            yield x + (next_x - x) * step / steps, z + (next_z - z) * step / steps


def _gap(spot, points):
    return min(math.dist((spot.x, spot.z), point) for point in points)


def setup(plugin):
    take_orders(plugin, Keeper(plugin))
