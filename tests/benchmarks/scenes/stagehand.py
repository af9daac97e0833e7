"""The plugin that sets each scene, and watches it. `stage JSON` calls one of its methods."""

import itertools
import json
import math
import random
import time
from collections import Counter, deque
from functools import partial

from wildrock.entity import Dimensions, EntityDeath, Mob, find_path
from wildrock.plugins import RestOfLine, Sender
from wildrock.world import ItemStack, Vec3

PLAYER_SIZE = Dimensions(width=0.6, height=1.8)
ARROW_TICKS = 64
"""Less than one takes to come down again."""
ARMS_REACH = 3
HORDES_RANGE, HORDES_MEMORY = 48, 2400
LEAST_STEP = 1e-3


class Stagehand:
    def __init__(self, plugin):
        self.plugin, self.server, self.entities = plugin, plugin.server, plugin.server.entities
        self.random = random.Random(1)
        self.haunts = {}  # for each mob, where its successor is to appear
        self.earlier = {}
        self.deaths = 0
        self.footsteps, self.walked = {}, 0.0
        self.arrived = set()
        self.arrows = deque()
        self.stepping = Counter()
        self.tick_seconds = []
        self.entities_cpu = 0.0
        plugin.on(EntityDeath)(self._replace)
        plugin.every(10, self._follow_players)

    def loaded(self, sites, radius):
        corners = itertools.product(sites, (-radius, 0, radius), (-radius, 0, radius))
        return all(self.server.is_loaded((x + dx, y, z + dz)) for (x, y, z), dx, dz in corners)

    def land_is_sent(self):
        views = [player.view for player in self.server.players]
        return all(len(view.sent) >= 0.9 * len(view.chunks) for view in views)

    def route(self, site, radius):
        """A round walk of five legs."""
        for _ in range(200):
            stops = [self._ground_near(site, radius) for _ in range(5)]
            ends = zip(stops, stops[1:] + stops[:1], strict=True)
            legs = [find_path(self.server, start, end, PLAYER_SIZE) for start, end in ends]
            if all(legs):
                return [list(stops[0]), *(list(place) for leg in legs for place in leg)]
        raise ValueError(f"there is no round walk near {site}")

    def scatter(self, kinds, count, site, radius):
        """Each that dies is replaced, so that the crowd stays as large."""
        for kind in itertools.islice(itertools.cycle(kinds), count):
            self._spawn(kind, site, radius)

    def walls(self, site, radius):
        """Two high and five long, one in each square of eight."""
        for dx, dz in itertools.product(range(-radius, radius, 8), repeat=2):
            along = self.random.choice(((1, 0), (0, 1)))
            for step in range(5):
                x, z = site[0] + dx + step * along[0], site[2] + dz + step * along[1]
                for height in range(2 if (foot := self._ground_at(x, z)) else 0):
                    self.server.set_block(foot + (0, height, 0), "cobblestone")

    def drop(self, count, site, radius):
        """Of which no two can merge, though half are of one kind."""
        stacks = (ItemStack("wheat", 64), ItemStack("wooden_sword"))
        for stack in itertools.islice(itertools.cycle(stacks), count):
            self.entities.drop_item(stack, self._ground_near(site, radius))

    def volley(self, count, site):
        """Keep this many more arrows in the air."""

        def shoot():
            while self.arrows and self.arrows[0].age >= ARROW_TICKS:
                self.arrows.popleft().remove()
            for _ in range(math.ceil(count / ARROW_TICKS)):
                east, south = (self.random.uniform(-0.3, 0.3) for _ in range(2))
                start = Vec3(*site) + (0, 3, 0)
                self.arrows.append(self.entities.launch("arrow", start, (east, 2.5, south)))

        self.plugin.every(1, shoot)

    def set_on_players(self):
        """Left to themselves, half of a horde would be too far or too hidden to give chase."""
        for mob in self.haunts:
            mob.follow_range, mob.forget_unseen_after = HORDES_RANGE, HORDES_MEMORY
            mob.target = self.entities.nearest_player(mob.position, HORDES_RANGE)

    def count_arrivals(self):
        """From now on, note each mob that comes within reach of a player."""

        def look():
            players = [player.position for player in self.server.players]
            for mob in self.haunts.keys() - self.arrived:
                if min(map(mob.distance_to, players)) <= ARMS_REACH:
                    self.arrived.add(mob)

        self.plugin.every(10, look)

    def count_steps(self):
        """From now until `steps`, note how far each mob goes in each tick. That is slow."""
        last = {}

        def look():
            for mob in self.haunts:
                now = mob.position
                if mob in last:
                    then, age = last[mob]
                    step = math.hypot(now.x - then.x, now.z - then.z)
                    self.stepping.update(mob_ticks=1, ticked=mob.age > age)
                    if step > LEAST_STEP:
                        self.stepping.update(steps=1, blocks=step)
                last[mob] = now, mob.age

        self.step_counter = self.plugin.every(1, look)

    def steps(self):
        self.step_counter.cancel()
        return self.stepping

    def census(self):
        """What the mobs have done since the last one. It takes a while, so it is not timed."""
        everything = self.entities.snapshot()
        mobs = [mob for mob in everything if isinstance(mob, Mob) and mob.alive]
        stayed = [(mob, *self.earlier[mob]) for mob in mobs if mob in self.earlier]
        self.earlier = {mob: (mob.position, mob.now - mob.age) for mob in mobs}
        deaths, self.deaths = self.deaths, 0
        return {
            "kinds": Counter(entity.identifier.partition(":")[2] for entity in everything),
            "mobs": len(mobs),
            "frozen": sum(mob.now - mob.age != missed for mob, _, missed in stayed),
            "watched": len(stayed),
            "moved": sum(mob.distance_to(position) > 1 for mob, position, _ in stayed),
            "hunting": sum(mob.target is not None for mob in mobs),
            "deaths": deaths,
            "arrived": len(self.arrived),
            "flying": sum(not arrow.removed and arrow.velocity.y != 0 for arrow in self.arrows),
        }

    def time_every_tick(self):
        """From now on, for a scene that may outlast the 400 that the server remembers."""
        clock = self.server.clock
        self.plugin.every(1, lambda: self.tick_seconds.append(clock.recent_seconds[-1]))

    def time_entities(self):
        """From now on, count the CPU of simulating and showing entities, and of nothing else."""

        def timed(step):
            began = time.thread_time()
            step()
            self.entities_cpu += time.thread_time() - began

        self.entities._tick = partial(timed, self.entities._tick)
        self.server.viewers.tick = partial(timed, self.server.viewers.tick)

    def clock(self):
        ordered = sorted(self.tick_seconds or self.server.clock.recent_seconds)
        return {
            "time": time.monotonic(),
            "late": time.monotonic() - self.server.clock.due,
            "cpu": time.process_time(),
            "entities_cpu": self.entities_cpu,
            "tick": self.entities.now,
            "tick_seconds": [ordered[round(part * (len(ordered) - 1))] for part in (0.5, 0.99, 1)],
            "players": len(self.server.players),
            "walked": self.walked,
        }

    def _spawn(self, kind, site, radius):
        place, yaw = self._ground_near(site, radius), self.random.uniform(-180, 180)
        self.haunts[self.entities.spawn(kind, place, yaw=yaw)] = (kind, site, radius)

    def _replace(self, event):
        if haunt := self.haunts.pop(event.victim, None):
            self.deaths += 1
            self.plugin.after(1, lambda: self._spawn(*haunt))

    def _follow_players(self):
        for player in self.server.players:
            now = player.position
            self.walked += math.dist(now, self.footsteps.get(player.name, now))
            self.footsteps[player.name] = now

    def _ground_near(self, site, radius):
        for _ in range(1000):
            x, z = (middle + self.random.randrange(-radius, radius) for middle in site[::2])
            if math.hypot(x - site[0], z - site[2]) <= radius and (ground := self._ground_at(x, z)):
                return ground
        raise ValueError(f"there is no ground near {site}")

    def _ground_at(self, x, z):
        """Under any leaves, and not on a tree, a wall or water."""
        top = self.server.surface_at(x, z)
        for y in range(top.y - 1, top.y - 12, -1):
            name = self.server.get_block((x, y, z)).name.partition(":")[2]
            if name in ("grass_block", "dirt", "sand", "stone", "podzol", "snow"):
                clear = all(self._is_open((x, y + up, z)) for up in (1, 2))
                return Vec3(x + 0.5, y + 1, z + 0.5) if clear else None
        return None

    def _is_open(self, place):
        name = self.server.get_block(place).name
        return not name.endswith(("log", "leaves", "water", "cobblestone", "cactus", "fence"))


def setup(plugin):
    take_orders(plugin, Stagehand(plugin))


def take_orders(plugin, stagehand):
    @plugin.command()
    def stage(sender: Sender, order: RestOfLine) -> None:
        """Set the scene."""
        method, *arguments = json.loads(order)
        try:
            sender.reply(f"stage {json.dumps([getattr(stagehand, method)(*arguments), None])}")
        except Exception as error:
            sender.reply(f"stage {json.dumps([None, repr(error)])}")
            raise
