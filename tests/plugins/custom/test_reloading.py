"""Live entities as their plugin changes, goes and comes back."""

import pytest

from wildrock.entity import Slot
from wildrock.entity.goals import Panic
from wildrock.world import ItemStack

ZOO = """
class Shout(Goal):
    def can_start(self, mob): return True
    def tick(self, mob): mob.name = "version {version}"

class Hoard(Component):
    coins = 0
    def on_spawn(self, mob): self.coins = 5
    def save_state(self, mob): return dict(coins=self.coins)
    def load_state(self, mob, state): self.coins = state["{key}"]
    def start(self, mob): mob.set_looks(value=self.coins)
    def on_hurt(self, mob, damage): self.coins += 1

class Clock(Behaviour):
    identifier, looks_like, total = "zoo:clock", "minecraft:armor_stand", 0
    def tick(self, entity, host): self.total += {version}
    def save_state(self): return dict(total=self.total)
    def load_state(self, state): self.total = state["total"]

def setup(plugin):
    plugin.add_entity(Clock)
    plugin.add_entity(lambda: ProjectileBehaviour(
        identifier="zoo:dart", looks_like="minecraft:arrow", damage={version}))
    plugin.add_mob(MobType(
        id="zoo:imp", looks_like="minecraft:{look}", health={version}0, goals=[(1, Shout())],
        components=[Hoard()], states=dict(cross=State(speed=0.5))))
"""


def zoo(version=1, key="coins", look="pig"):
    return ZOO.format(version=version, key=key, look=look)


@pytest.fixture
def imp(playtest, write):
    """Hurt, cross, armed and with six coins."""
    playtest.load(write(zoo()))
    imp = playtest.spawn("zoo:imp", (5, -60, 5), states=("cross",))
    imp.equipment[Slot.HAND] = ItemStack("stick")
    imp.strike(imp, 3)
    playtest.run(20)
    return imp


def facts(imp):
    return imp.unique_id, imp.health, imp.states, imp.equipment[Slot.HAND], imp.looks.value


def expected(imp):
    return imp.unique_id, 7, ("cross",), ItemStack("stick"), 6


def test_the_same_entities_run_the_new_code_with_the_state_that_they_had(playtest, write, imp):
    alex = playtest.join("Alex")
    clock = playtest.server.entities.spawn("zoo:clock", (-5, -60, 5))
    playtest.run(10)
    dart = playtest.server.entities.launch("zoo:dart", (0.5, -59, -3), (0, 0.1, 1), owner=imp)

    write(zoo(version=2, look="cow"))
    playtest.reload()
    playtest.run(9)

    assert playtest.mobs() == [imp]
    assert (imp.name, imp.max_health, imp.speed) == ("version 2", 20, 0.5)
    assert facts(imp) == expected(imp)
    assert len([*imp.goals]) == 1
    assert clock.behaviour.total == 10 + 2 * 10
    assert (dart.removed, alex.player.health, alex.player.attacker) == (True, 18, imp)
    assert {actor.identifier for actor in alex.actors} == {"minecraft:cow", "minecraft:armor_stand"}


def test_a_type_that_is_dropped_waits_whole_for_its_return(playtest, write, imp):
    write("def setup(plugin): pass")
    playtest.reload()
    assert (playtest.mobs(), len(playtest.entities("zoo:imp"))) == ([], 1)
    assert "Summoned" not in playtest.command("summon zoo:imp 0 -60 0")[0]
    playtest.restart()

    write(zoo(version=3))
    playtest.reload()

    (back,) = playtest.entities("zoo:imp")
    assert facts(back) == expected(imp)
    playtest.restart()
    assert len(playtest.entities("zoo:imp")) == 1


def test_saved_mobs_outlast_restarts_without_their_plugin(playtest, imp):
    for _ in range(2):
        playtest.restart(without=["zoo"])
        assert playtest.mobs() == []
    playtest.restart()
    assert [facts(mob) for mob in playtest.mobs()] == [expected(imp)]


def test_state_that_the_new_code_cannot_read_is_kept_until_it_is_mended(playtest, write, imp):
    write(zoo(key="gold"))
    with playtest.expect_errors() as errors:
        playtest.reload()
    assert "zoo:imp could not take over (plugin zoo" in errors[0]
    assert playtest.mobs() == []

    write(zoo(version=2))
    playtest.reload()
    assert [facts(mob) for mob in playtest.mobs()] == [expected(imp)]


TOUGH_COWS = """
class Idle(Goal):
    def can_start(self, mob): return False

def setup(plugin):
    plugin.change_mob("cow", lambda cow: replace(
        cow, health=30, goals=[(0, Idle())], loot=[Drop("minecraft:diamond")]))
"""


def test_a_change_to_a_built_in_type_reaches_live_mobs_and_is_undone(playtest, write):
    cow = playtest.spawn("minecraft:cow", (5, -60, 5))
    original = cow.type

    playtest.load(write(TOUGH_COWS))
    assert (cow.health, cow.goals.find(Panic)) == (30, None)
    playtest.spawn(original, (9, -60, 9)).kill()
    assert playtest.drops == {"minecraft:diamond": 1}

    write("def setup(plugin): pass")
    playtest.reload()
    assert (cow.health, cow.removed, cow.type) == (10, False, original)
    assert len([*cow.goals]) == len(original.goals)


def test_one_plugins_change_outlasts_the_reload_of_anothers_type(playtest, write, imp):
    change = 'plugin.change_mob("zoo:imp", lambda imp: replace(imp, health=imp.health + 5))'
    playtest.load(write(f"def setup(plugin): {change}", "vet"))
    assert imp.max_health == 15

    write(zoo(version=2))
    playtest.reload("zoo")
    assert imp.max_health == 25


CHAMPIONS = """
class Idle(Goal):
    def can_start(self, mob): return False

def setup(plugin):
    @plugin.on(EntitySpawn)
    def crown(event):
        if event.entity.position.x > 0:
            plugin.change_mob(event.entity, lambda kind: replace(
                kind, health=50, loot=[Drop("minecraft:emerald")]))
            event.entity.goals.add(0, Idle())
"""


def test_what_was_done_to_one_mob_is_its_alone_and_is_undone(playtest, write):
    playtest.load(write(CHAMPIONS))
    plain, champion, doomed = (playtest.spawn("minecraft:pig", (x, -60, 5)) for x in (-5, 5, 9))
    doomed.kill()
    assert (plain.health, champion.health) == (10, 50)
    assert playtest.drops == {"minecraft:emerald": 1}
    assert len([*champion.goals]) == len([*plain.goals]) + 1

    playtest.reload()

    assert (champion.health, len([*champion.goals])) == (10, len([*plain.goals]))


FRESH_PARTS = """
def setup(plugin):
    for kind in plugin.server.entities.registry.mob_types():
        plugin.change_mob(kind.id, lambda kind: replace(
            kind, components=[component.copy() for component in kind.components]))
"""


def test_every_built_in_mob_saves_the_same_after_its_parts_are_replaced(playtest, write):
    entities = playtest.server.entities
    kinds = entities.registry.mob_types()
    mobs = [playtest.spawn(kind, (2 * i - 20, -60, 20)) for i, kind in enumerate(kinds)]
    before = [data.to_nbt() for data in entities.save_snapshot(mobs)]

    playtest.load(write(FRESH_PARTS))

    assert [data.to_nbt() for data in entities.save_snapshot(mobs)] == before
    playtest.run(20)
