import math
from collections import Counter
from dataclasses import replace

import pytest
from nbtlib import Compound, Float, Int, List, String

from tests.entity.support import WALKER, at, dropped, record, still
from wildrock.entity import (
    Behaviour,
    Category,
    Cause,
    CustomEntityDefinition,
    CustomRegistry,
    Damage,
    DeathBehaviour,
    DespawnPolicy,
    Drop,
    Effect,
    EffectType,
    EntityDeath,
    EntityHurt,
    EntityRemoved,
    EntitySpawn,
    HurtBehaviour,
    MobType,
    OneOf,
    RemovalReason,
    SaveData,
    Signal,
    Sleep,
)
from wildrock.entity.goals import Float as FloatGoal
from wildrock.entity.mobs import COW, ZOMBIE
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt
from wildrock.server.testing import Simulation
from wildrock.world import ItemStack
from wildrock.world.rules import Difficulty

NUMBERS = ("health", "absorption", "yaw", "pitch", "fall_distance")


class Totem(Behaviour):
    """Counts its ticks and the blows that it takes, and drops a stick for each blow."""

    identifier = "test:totem"

    def __init__(self):
        self.ticks = self.blows = 0

    def tick(self, entity, host):
        self.ticks += 1

    def on_hurt(self, entity, host, damage):
        self.blows += 1

    def on_death(self, entity, host, damage):
        return [ItemStack("stick", self.blows)]

    def save_state(self):
        return {"blows": self.blows}

    def load_state(self, state):
        self.blows = state["blows"]


def through_disk(data):
    stored = encode_nbt(data.to_nbt(), Flavour.LITTLE_ENDIAN)
    return SaveData.from_nbt(decode_nbt(stored, Flavour.LITTLE_ENDIAN))


class TestBehaviours:
    def test_one_ticks_every_tick_and_hears_of_blows_and_death(self, sim):
        totem = sim.spawn(Totem(), at(0, 0))
        assert isinstance(totem.behaviour, HurtBehaviour | DeathBehaviour)
        for _ in range(2):
            sim.entities.damage(totem.runtime_id, Damage(1))
            sim.run(10)
        totem.kill()
        sim.run(10)
        assert (totem.behaviour.ticks, dropped(sim)) == (20, [("stick", 2)])

    def test_one_sleeps_until_its_deadline_or_signal(self, sim):
        woken = []

        class Dozy(Totem):
            def tick(self, entity, host):
                woken.append(entity.age)
                return Sleep(50, Signal.ON_FIRE)

        totem = sim.spawn(Dozy(), at(0, 0))
        sim.run(70)
        totem.fire_ticks = 1
        sim.run(10)
        assert woken == [1, 51, 71]

    def test_one_that_raises_is_paused_but_not_lost(self, sim, caplog):
        class Broken(Totem):
            def tick(self, entity, host):
                raise RuntimeError("oops")

        totem = sim.spawn(Broken(), at(0, 0))
        sim.run(20)
        assert caplog.text.count("it is paused") == 1
        assert not totem.removed
        caplog.clear()

    def test_removal_is_silent_and_drops_nothing(self, sim):
        cow, deaths = sim.spawn(COW, at(0, 0)), record(sim, EntityDeath)
        sim.entities.despawn(cow.runtime_id)
        assert (cow.removed, deaths, dropped(sim)) == (True, [], [])


def test_a_handle_to_a_removed_entity_never_reads_or_moves_its_successor(sim):
    old = sim.spawn(WALKER, at(1, 1))
    old.remove()
    new = sim.spawn(WALKER, at(5, 5))
    old.teleport(at(9, 9))
    old.impulse((1, 1, 1))
    old.navigator.move_to(at(9, 9))
    old.target = new
    old.kill()
    sim.run(20)
    assert (old.position, new.position, new.alive) == (at(1, 1), at(5, 5), True)
    assert sim.entities.by_runtime_id(old.runtime_id) is None


def test_entities_are_counted_by_category_and_players_are_kept_apart(sim):
    player = sim.join().player
    for kind in ("cow", "pig", "zombie", "arrow"):
        sim.spawn(f"minecraft:{kind}", at(9, 9))
    entities = sim.entities
    assert [entities.count(category) for category in (None, *Category)] == [3, 2, 1, 0, 1, 1, 0]
    assert (len(entities.snapshot()), len(entities.all_actors())) == (4, 5)
    assert entities.player_actors() == [player]
    assert entities.nearest_player(at(3, 0), 4) is player
    assert entities.nearest_player(at(5, 0), 4) is None
    assert entities.is_player_actor(player.runtime_id)
    assert entities.by_runtime_id(player.runtime_id) is None
    assert entities._player_actor_for_epoch(player.runtime_id, player.client.epoch + 1) is None


class TestEvents:
    def test_a_cancelled_spawn_never_appears(self, sim):
        bot = sim.join()
        sim.game.events.subscribe(EntitySpawn, lambda event: event.cancel())
        assert sim.spawn(COW, at(2, 0)).removed
        sim.run()
        assert (bot.actors, sim.entities.count()) == ({}, 0)

    def test_a_handler_can_change_or_cancel_damage(self, sim):
        def soften(event):
            event.amount /= 2
            if event.cause is Cause.FALL:
                event.cancel()

        sim.game.events.subscribe(EntityHurt, soften)
        cow = sim.spawn(still(COW), at(0, 0, up=9))
        sim.run(40)
        cow.hurt(Damage(4))
        assert cow.health == 8

    def test_a_handler_can_edit_the_drops(self, sim):
        def enrich(event):
            event.drops = [ItemStack("emerald")]

        sim.game.events.subscribe(EntityDeath, enrich)
        sim.spawn(COW, at(0, 0)).kill()
        assert dropped(sim) == [("emerald", 1)]


class TestLoot:
    def harvest(self, sim, kind, damage, times=300, fire_ticks=0):
        deaths = record(sim, EntityDeath)
        mobs = [sim.spawn(still(kind), at(n % 30, n // 30)) for n in range(times)]
        for mob in mobs:
            mob.fire_ticks = fire_ticks
        sim.run()
        for mob in mobs:
            mob.hurt(damage)
        return Counter((s.name, s.count) for _, event in deaths for s in event.drops)

    def test_a_cow_drops_one_to_three_beef_and_up_to_two_leather(self, sim):
        loot = self.harvest(sim, COW, Damage(99))
        beef, leather = "minecraft:beef", "minecraft:leather"
        assert set(loot) == {(beef, 1), (beef, 2), (beef, 3), (leather, 1), (leather, 2)}
        assert all(66 < times < 134 for times in loot.values())  # Four standard deviations.

    def test_a_burning_cow_drops_steak(self, sim):
        loot = self.harvest(sim, COW, Damage(99), times=9, fire_ticks=50)
        assert {name for name, _ in loot} == {"minecraft:cooked_beef", "minecraft:leather"}

    def test_chance_weights_and_the_killer_count(self, sim):
        rare = OneOf(
            (Drop("apple"), Drop("bone")), weights=(3, 1), chance=0.4, killed_by_player=True
        )
        kind = replace(COW, loot=(rare,))
        assert not self.harvest(sim, kind, Damage(99), times=30)
        loot = self.harvest(sim, kind, Damage(99, attacker=sim.join(at=at(-9, -9)).player))
        assert loot["minecraft:apple", 1] == pytest.approx(90, abs=22)
        assert loot["minecraft:bone", 1] == pytest.approx(30, abs=14)

    def test_the_game_rule_switches_it_off(self, sim):
        sim.game.rules.do_mob_loot = False
        assert not self.harvest(sim, COW, Damage(99), times=5)


def wild(sim, kind, place):
    return sim.entities.spawn(kind, place, persistent=False)


class TestDespawning:
    @pytest.fixture
    def sim(self):
        return Simulation(pinned_radius=10)

    def test_monsters_far_from_everyone_go_at_once_but_animals_and_the_persistent_stay(self, sim):
        zombie, named, cow = (wild(sim, still(k), at(130, 0)) for k in (ZOMBIE, ZOMBIE, COW))
        named.persistent, removals = True, record(sim, EntityRemoved)
        sim.run(50)
        assert removals == []  # With nobody online, nothing is far from anyone.
        sim.join(at=at(0, 0))
        assert [(e.entity, e.reason) for _, e in removals] == [(zombie, RemovalReason.DESPAWNED)]
        assert named.alive
        assert cow.alive

    def test_those_at_middling_distance_go_by_chance_once_idle(self, sim):
        sim.join(at=at(0, 0))
        near = wild(sim, WALKER, at(30, 0))
        middling = [wild(sim, WALKER, at(40 + n % 20, n // 20)) for n in range(200)]
        sim.run(599)
        assert all(mob.alive for mob in middling)
        sim.run(555)  # The half-life at 1 in 800.
        assert sum(mob.alive for mob in middling) == pytest.approx(100, abs=22)
        assert near.alive

    def test_the_edge_rule_removes_what_would_be_frozen(self):
        sim = Simulation(pinned_radius=None, tick_distance=2)
        sim.join(at=at(0, 0))
        kind = replace(WALKER, despawn_policy=DespawnPolicy(simulation_edge=True))
        inside, outside = wild(sim, kind, at(40, 0)), wild(sim, kind, at(50, 0))
        sim.run()
        assert (inside.removed, outside.removed) == (False, True)

    def test_peaceful_difficulty_removes_monsters(self, sim):
        zombie, cow = wild(sim, ZOMBIE, at(0, 0)), wild(sim, COW, at(3, 0))
        sim.game.level.difficulty = Difficulty.PEACEFUL
        sim.run()
        assert (zombie.removed, cow.removed) == (True, False)


class TestSaving:
    def test_everything_that_matters_comes_back(self, sim):
        sim.entities.registry.register("test:totem", Totem)
        cow, totem = sim.spawn(still(COW), (1e-7, -60, 0.25)), sim.spawn(Totem(), at(5, 0))
        sim.entities.drop_item(
            ItemStack("stick", 5, 2), at(9, 0), velocity=(0, 0, 0), pickup_delay=40
        )
        sim.run(3)
        cow.name, cow.persistent, cow.health, cow.yaw, cow.fire_ticks = "Daisy", True, 3.5, 45, 70
        cow.add_effect(Effect(EffectType.SPEED, 99, level=200, particles=False))
        totem.hurt(Damage(1))
        sim.spawn("minecraft:arrow", at(0, 9))
        saved = sim.entities.save_snapshot()
        assert [data.identifier for data in saved] == [COW.id, "test:totem", "minecraft:item"]

        later = Simulation()
        later.entities.registry.register("test:totem", Totem)
        assert later.entities.restore_from_save(map(through_disk, saved)) == []
        assert later.entities.save_snapshot() == saved

    def test_the_dying_are_not_saved_beside_their_loot(self, sim):
        sim.spawn(COW, at(0, 0)).kill()
        assert {data.identifier for data in sim.entities.save_snapshot()} == {"minecraft:item"}

    def test_what_cannot_be_restored_is_handed_back(self, sim, caplog):
        sim.entities.registry.register("test:totem", Totem)
        unknown = SaveData(identifier="gone:mob", unique_id=1, position=at(0, 0))
        stateless = replace(unknown, identifier="test:totem")
        nonsense = [replace(unknown, identifier=COW.id, **{name: math.nan}) for name in NUMBERS]
        saved = [unknown, stateless, *nonsense]
        assert sim.entities.restore_from_save(saved) == saved
        assert sim.entities.snapshot() == []
        caplog.clear()

    def test_fields_that_we_do_not_know_are_carried_along(self, sim):
        luck = Compound(Name=String("minecraft:luck"), Current=Float(2))
        stored = SaveData(identifier=COW.id, unique_id=-7, position=at(0, 0)).to_nbt()
        del stored["wildrock"]
        stored.update(Variant=Int(3), Attributes=List[Compound]([luck]))
        sim.entities.restore_from_save([SaveData.from_nbt(stored)])
        [again] = (data.to_nbt() for data in sim.entities.save_snapshot())
        assert (again["Variant"], again["UniqueID"]) == (3, -7)
        assert luck in again["Attributes"]

    def test_a_state_that_cannot_be_saved_costs_only_its_latest_change(self, sim, caplog):
        totem = sim.spawn(Totem(), at(0, 0))
        sim.entities.save_snapshot()
        totem.behaviour.blows = object()
        assert [data.state for data in sim.entities.save_snapshot()] == [{"blows": 0}]
        assert "keeping its last good one" in caplog.text
        caplog.clear()

    def test_a_record_from_a_later_format_is_refused(self):
        stored = SaveData(identifier=COW.id, unique_id=1, position=at(0, 0)).to_nbt()
        stored["wildrock"]["format"] = Int(2)
        with pytest.raises(ValueError, match="format 2"):
            SaveData.from_nbt(stored)


class TestRegistries:
    def test_an_id_is_taken_only_on_purpose_and_namespaces_stay_apart(self, sim):
        registry = sim.entities.registry
        registry.register_mob(replace(COW, id="farm:cow", health=1))
        with pytest.raises(ValueError, match="registered already"):
            registry.register_mob(replace(COW, health=2))
        assert [registry.create(name).max_health for name in ("farm:cow", COW.id)] == [1, 10]
        registry.register_mob(replace(COW, health=2), replace=True)
        assert sim.spawn(COW.id, at(0, 0)).health == 2
        assert registry.create(COW.id) is not registry.create(COW.id)

    def test_an_unknown_id_names_the_known_ones(self, sim):
        assert sim.entities.registry.create("minecraft:unicorn") is None
        with pytest.raises(ValueError, match=r'"unicorn".*minecraft:cow'):
            sim.spawn("unicorn", at(0, 0))

    def test_custom_types_are_numbered_for_clients(self):
        custom = CustomRegistry()
        golem = custom.register(CustomEntityDefinition(id="my:fire_golem", has_spawn_egg=True))
        custom.register(CustomEntityDefinition(id="my:ghost", summonable=False))
        with pytest.raises(ValueError, match="registered already"):
            custom.register(golem)
        assert (golem.short_name, custom.names()) == ("fire_golem", ["my:fire_golem", "my:ghost"])
        assert custom.identifiers_nbt()["idlist"].unpack() == [
            {"bid": "", "hasspawnegg": 1, "id": "my:fire_golem", "rid": 10000, "summonable": 1},
            {"bid": "", "hasspawnegg": 0, "id": "my:ghost", "rid": 10001, "summonable": 0},
        ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"id": "Goat"}, "looks like"),
        ({"health": 0}, "above 0"),
        ({"goals": (FloatGoal(),)}, "priority, SomeGoal"),
        ({"goals": ((1, FloatGoal),)}, "priority, SomeGoal"),
        ({"families": "goat"}, "tuple of names"),
        ({"loot": ("minecraft:beef",)}, "such as Drop"),
    ],
)
def test_a_mistake_in_a_mob_type_is_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        MobType(**{"id": "test:goat"} | mistake)
