"""Adding types: what clients are told, what is refused, and the events of their lives."""

from dataclasses import dataclass, replace

import pytest

from tests.server.packs.support import write_pack
from wildrock.entity import (
    Behaviour,
    Component,
    Drop,
    EntityDeath,
    Goal,
    GoalStart,
    GoalStop,
    MobType,
    ProjectileBehaviour,
    ProjectileHit,
    Sleep,
    SpawnRule,
    mobs,
)
from wildrock.entity.mobs import PIG
from wildrock.plugins.examples import elephant, fire_golem
from wildrock.protocol import packets
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.wire.tables import creative_stack
from wildrock.world import ItemStack

GOLEM, ELEPHANT = "example:fire_golem", "example:elephant"
IMP = MobType(id="zoo:imp")


@dataclass
class Nap(Goal):
    ticks: int = 9

    def can_start(self, mob):
        return mob.age < self.ticks


def test_a_client_is_told_of_types_and_of_eggs_that_it_can_show(sim):
    sim.game.plugins.install("golem", fire_golem)
    sim.game.plugins.install("elephant", elephant)
    alex = sim.join(protocol=PROTOCOLS[0])

    (listing,) = alex.received(packets.AvailableActorIdentifiers)
    listed = {e["id"]: e for e in decode_nbt(listing.data, Flavour.NETWORK)["idlist"]}
    flags = [(listed[n]["hasspawnegg"], listed[n]["summonable"]) for n in (GOLEM, ELEPHANT)]
    assert flags == [(1, 1), (0, 1)]
    assert listed["example:ember"]["summonable"] == 0

    names = {item.id: item.name for item in alex.received(packets.ItemRegistry)[0].items}
    shown = {}
    for entry in alex.received(packets.CreativeContent)[0].items:
        stack = creative_stack(alex.player.client.version, entry.network_id)
        shown[stack.name] = entry.item
    assert names[shown[f"{GOLEM}_spawn_egg"].id] == f"{GOLEM}_spawn_egg"
    borrowed = shown[f"{ELEPHANT}_spawn_egg"]
    assert names[borrowed.id] == "minecraft:polar_bear_spawn_egg"
    assert b"Elephant Spawn Egg" in borrowed.extra.nbt


def test_a_player_who_joined_before_a_model_came_sees_a_stand_in_and_is_told_once(sim):
    early = sim.join("Early")
    sim.game.plugins.install("golem", fire_golem)
    late = sim.join("Late")

    for x in (20, 22):
        sim.spawn(GOLEM, (x, -60, 0))
    sim.entities.drop_item(ItemStack(f"{GOLEM}_spawn_egg"), (9, -60, 9))
    sim.run(2)

    assert [p.identifier for p in early.received(packets.AddActor)] == ["minecraft:armor_stand"] * 2
    assert [p.identifier for p in late.received(packets.AddActor)] == [GOLEM] * 2
    assert [sum(GOLEM in text for text in bot.messages) for bot in (early, late)] == [1, 0]
    for bot in (early, late):
        known = {item.id for item in bot.received(packets.ItemRegistry)[0].items}
        assert bot.received(packets.AddItemActor)[0].item.id in known


def test_any_behaviour_can_have_an_egg_and_a_spawn_rule(playtest):
    class Totem(Behaviour):
        identifier, looks_like = "zoo:totem", "minecraft:armor_stand"
        spawn_rules = (SpawnRule(weight=10_000, density_limit=3),)

        def tick(self, entity, host):
            return Sleep()

    playtest.load(lambda plugin: plugin.add_entity(Totem, spawn_egg=True), name="zoo")
    alex = playtest.join()
    alex.hold("zoo:totem_spawn_egg")
    alex.use_block((2, -61, 0))
    assert len(playtest.entities("zoo:totem")) == 1

    game = playtest.server
    game.settings = replace(game.settings, mob_spawning=True)
    playtest.run_until(lambda: len(playtest.entities("zoo:totem")) > 1)


def test_every_built_in_mob_can_be_copied_with_its_spawn_rules(sim):
    kinds = {f"zoo:{name.lower()}": getattr(mobs, name) for name in mobs.__all__}

    def setup(plugin):
        for name, kind in kinds.items():
            plugin.add_mob(replace(kind, id=name))

    sim.game.plugins.install("zoo", setup)
    assert kinds.keys() <= set(sim.entities.registry.names())


@pytest.mark.parametrize(
    ("base", "hook"),
    [
        (Goal, "can_start"),
        (Component, "start"),
        (Behaviour, "tick"),
        (ProjectileBehaviour, "on_hit"),
    ],
)
def test_an_async_hook_is_refused_but_an_async_helper_is_not(base, hook):
    async def wait(self):
        pass

    with pytest.raises(TypeError, match=f"Mine.{hook} cannot be `async def`"):
        type("Mine", (base,), {hook: wait})
    assert type("Mine", (base,), {"fetch": wait}).fetch is wait


def test_mistakes_say_what_to_do_and_leave_nothing_behind(sim, tmp_path):
    pack = write_pack(tmp_path / "pack", IMP.id)
    typo = replace(PIG, id="zoo:hog", loot=[Drop("minecraft:dimond")])
    lost = replace(PIG, id="zoo:hog", spawn_rules=[SpawnRule(biomes=["taiga !meggga"])])
    sunk = replace(PIG, id="zoo:hog", spawn_rules=[SpawnRule(on_blocks=["grass_blok"])])
    registry = sim.entities.registry

    def only_an_optional_model(plugin):
        plugin.add_goal(Nap)
        plugin.add_resource_pack(pack, required=False)
        plugin.add_mob(IMP)

    def state():
        game = sim.game
        return registry.names(), [*registry.goals], game.tables.items.names, game.packs.ids

    before = state()
    for setup, complaint in (
        (lambda p: p.add_mob(IMP), 'cannot draw "zoo:imp"'),
        (only_an_optional_model, "add a required resource pack"),
        (lambda p: p.add_mob(PIG), "use change_mob"),
        (lambda p: p.add_mob(typo), "does not exist: .minecraft:dimond"),
        (lambda p: p.add_mob(lost), 'unknown: "meggga"'),
        (lambda p: p.add_mob(sunk), 'unknown: "minecraft:grass_blok"'),
        (lambda p: p.add_entity(IMP), "expected a Behaviour class"),
        (lambda p: type("Dart", (ProjectileBehaviour,), {"damage": 5}), "damage .* annotate it"),
        (lambda p: p.add_goal(Nap()), "expected a class of goal"),
        (lambda p: p.change_mob("coww", lambda kind: kind), 'did you mean "minecraft:cow"'),
        (lambda p: p.change_mob("cow", lambda kind: None), "returns a MobType"),
        (lambda p: p.change_mob("cow", lambda kind: PIG), "must keep id"),
    ):
        with pytest.raises((TypeError, ValueError), match=complaint):
            sim.game.plugins.install("zoo", setup)
        assert state() == before
    assert sim.game.custom_entities.names() == []
    with pytest.raises(RuntimeError, match="in setup"):
        sim.game.plugins.install("zoo", lambda plugin: None).add_mob(typo)


def test_a_named_goal_its_events_a_cancelled_hit_and_edited_drops(playtest):
    seen = []

    def setup(plugin):
        plugin.add_goal(Nap)
        for event in (GoalStart, GoalStop):
            plugin.on(event)(lambda e: seen.append((type(e), e.goal)))
        plugin.on(ProjectileHit)(ProjectileHit.cancel)
        plugin.on(EntityDeath)(lambda death: death.drops.append(ItemStack("cake")))

    playtest.load(setup, name="zoo")
    entities = playtest.server.entities
    nap = entities.registry.create_goal("zoo:nap", ticks=6)
    mob = playtest.spawn(replace(IMP, goals=[(1, nap)]), (0.5, -60, 5))
    arrow = entities.launch("minecraft:arrow", (0.5, -59.5, 3), (0, 0, 1))
    playtest.run(10)

    assert seen == [(GoalStart, Nap(6)), (GoalStop, Nap(6))]
    assert (arrow.removed, mob.health) == (True, 20)
    mob.kill()
    assert playtest.drops == {"minecraft:cake": 1}
