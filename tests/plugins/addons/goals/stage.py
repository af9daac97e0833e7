"""A stage on which a goal is loaded from pack JSON and watched."""

from dataclasses import replace

from tests.entity.goals.animals import hold
from tests.entity.support import BEAST, at, build, record
from tests.plugins.addons.support import define, entity_json, read, summon
from wildrock.entity import GoalStart
from wildrock.plugins.addons.goals import GOALS

PREFIX = "minecraft:behavior."
SUPPORTED = {name.removeprefix(PREFIX) for name in GOALS if name.startswith(PREFIX)}

FLYER = {"navigation.walk": None, "navigation.fly": {}, "movement.basic": None, "movement.fly": {}}
FISH = {"navigation.walk": None, "navigation.swim": {}, "breathable": {"breathes_water": True}}
HEARD = {"type": "int", "range": [0, 1000], "default": 0}


def family(name):
    return {"test": "is_family", "subject": "other", "value": name}


def kinds(*names, **rest):
    return [{"filters": family(name), **rest} for name in names]


REQUIRED = {
    "nearest_attackable_target": {"entity_types": kinds("player")},
    "nearest_prioritized_attackable_target": {"entity_types": kinds("player")},
    "avoid_mob_type": {"entity_types": kinds("player")},
    "fire_at_target": {"projectile_def": "arrow"},
}


def one_of_each_goal(sim):
    entries = {PREFIX + name: REQUIRED.get(name, {}) for name in SUPPORTED}
    definition = read(sim, entity_json(entries))
    assert (definition.errors, definition.unsupported) == ((), ())
    return [entry[1] for entry in (*definition.type.goals, *definition.type.target_goals)]


def scenario(*goals):
    """The test fails unless it loads each of these from JSON, and each then starts."""

    def mark(test):
        test.goals = goals
        return test

    return mark


class Stage:
    def __init__(self, sim):
        self.sim, self.run, self.run_until = sim, sim.run, sim.run_until
        self._loaded = {}
        self._starts = record(sim, GoalStart)
        self._count = 0

    def kind(self, parts=None, *, hears=(), groups=None, events=None, unsupported=(), **goals):
        """Goals are keywords, most important first. Each event in `hears` is counted."""
        self._count += 1
        entries = {PREFIX + k: {"priority": n, **v} for n, (k, v) in enumerate(goals.items())}
        counters = {f"test:{name}": HEARD for name in hears}
        tallies = {
            name: {"set_property": {f"test:{name}": f"q.property('test:{name}') + 1"}}
            for name in hears
        }
        identifier = define(
            self.sim,
            (parts or {}) | entries,
            id=f"test:mob_{self._count}",
            groups=groups,
            events=tallies | (events or {}),
            properties=counters,
            unsupported=unsupported,
        )
        loaded = self.sim.entities.registry.require(identifier).type.parts
        for name in goals:
            part = loaded[PREFIX + name]
            for _, goal in (*part.goals, *part.target_goals):
                self._loaded.setdefault(name, set()).add((identifier, type(goal)))
        return identifier

    def mob(self, parts=None, x=0, z=0, up=0, **rest):
        return self.summon(self.kind(parts, **rest), x, z, up)

    def summon(self, identifier, x=0, z=0, up=0):
        return summon(self.sim, identifier, x, z, up)

    def dummy(self, x, z, *families, up=0, health=100):
        kind = replace(BEAST, families=families, health=health, breathes_water=True)
        return self.sim.spawn(replace(kind, knockback_resistance=1), at(x, z, up))

    def player(self, x, z, holding=None):
        bot = self.sim.join("Alex", at=at(x, z))
        hold(bot, holding)
        return bot

    def pool(self, radius=8, depth=3, liquid="water"):
        build(self.sim, (-radius, -depth, -radius), (radius, -1, radius), liquid)

    def trail(self, mob, ticks):
        return [self.run() or mob.position for _ in range(ticks)]

    def has_shown(self, name):
        started = {(event.mob.identifier, type(event.goal)) for _, event in self._starts}
        return not started.isdisjoint(self._loaded.get(name, ()))


def heard(mob, event):
    return mob.looks.properties[f"test:{event}"]
