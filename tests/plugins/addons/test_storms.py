"""Packs that ask for too much, and the limits that keep the server ticking."""

import logging
from dataclasses import replace

from tests.entity.support import WALKER, at, of_category
from tests.plugins.addons.support import define, pack_mob, summon
from wildrock.entity import Category
from wildrock.entity.components.shooter import Shooter
from wildrock.plugins.addons import storms
from wildrock.plugins.addons.components.reactive import broods
from wildrock.plugins.addons.runtime import fire_event
from wildrock.plugins.commands import CONSOLE, OPERATORS
from wildrock.server.commands.context import Context
from wildrock.server.commands.from_entities import WORK_IN_A_TICK

EVERY_TICK = {"timer": {"time": 0.05, "time_down_event": "act"}}


def running(*lines):
    return {"act": {"queue_command": {"command": list(lines)}}}


def test_fills_take_turns_and_leave_ticks_for_the_operator(sim):
    lines = [f"fill ~-15 {y} ~-15 ~15 {y} ~15 stone" for y in range(-50, -44)]
    fire_event(pack_mob(sim, events=running(*lines)), "act")

    def roofs():
        return sum(not sim.game.get_block((0, y, 0)).is_air for y in range(-50, -44))

    sim.run()
    assert roofs() <= 2
    sim.run(8)
    assert roofs() == 6


def test_a_selector_is_paid_for_by_all_whom_it_finds(sim):
    count = {"set_property": {"test:n": "q.property('test:n') + 1"}}
    kind = define(
        sim,
        EVERY_TICK,
        events=running("event entity @e count") | {"count": count},
        properties={"test:n": {"type": "int", "range": [0, 10_000]}},
    )
    crowd = [summon(sim, kind, x, z) for x in range(10) for z in range(10)]
    sim.run(5)
    heard = sum(mob.looks.properties["test:n"] for mob in crowd)
    assert 0 < heard < 5 * WORK_IN_A_TICK / 10


def test_gifts_and_summons_stop_where_it_is_crowded(sim, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 12)
    sim.join("Ann", at=at(0, 0))
    pack_mob(sim, EVERY_TICK, events=running("give @a iron_sword 10", "summon cow ~-40 ~ ~"), x=20)
    sim.run(30)
    assert 0 < len(of_category(sim, Category.ITEM)) < 12 + 10
    assert sum(each.identifier == "minecraft:cow" for each in sim.entities.snapshot()) <= 12
    assert "too many entities" in caplog.text


def test_a_crowd_that_cannot_grow_seldom_counts_itself(sim, monkeypatch):
    counts = []
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 12)
    monkeypatch.setattr(broods, "has_room", lambda mob: counts.append(1) or storms.has_room(mob))
    brood = {"spawn_entity": "test:mob", "num_to_spawn": 64, "min_wait_time": 0, "max_wait_time": 0}
    pack_mob(sim, {"spawn_entity": {"entities": brood}})
    sim.run(50)
    assert len(sim.entities.snapshot()) == 12
    assert len(counts) <= 13


def test_a_mob_that_shoots_its_own_kind_fills_only_a_crowd(sim, monkeypatch):
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 8)
    sim.spawn(replace(WALKER, families=("mark",), speed=0, knockback_resistance=1), at(5, 0))
    mark = {"filters": {"test": "is_family", "subject": "other", "value": "mark"}}
    components = {
        "shooter": {"def": "test:mob", "power": 0.3},
        "behavior.nearest_attackable_target": {"entity_types": mark},
        "behavior.ranged_attack": {"attack_interval": 0.25, "attack_radius": 16},
    }
    pack_mob(sim, components)
    sim.run(150)
    assert len(sim.entities.snapshot()) == 8


def test_an_entity_is_the_sender_even_once_it_has_gone(sim):
    mob = pack_mob(sim, events=running("tp ~3 ~ ~"), x=2)
    fire_event(mob, "act")
    sim.run()
    assert mob.distance_to(at(5, 0)) < 0.01

    ghost = pack_mob(sim, id="test:ghost", events=running("setblock ~ ~2 ~ stone", "tp ~ ~9 ~"))
    fire_event(ghost, "act")
    ghost.remove()
    heir = sim.spawn("cow", at(9, 9))
    sim.run()
    assert sim.game.get_block(at(0, 0, 2)).name == "minecraft:stone"
    assert heir.distance_to(at(9, 9)) < 1


def test_an_entity_is_not_the_console(sim):
    context = Context(sim.game, None, print, _entity=pack_mob(sim))
    assert context.has_permission(OPERATORS)
    assert not context.has_permission(CONSOLE)


def summoner(sim, target, **step):
    spell = {"sequence": [{"num_entities_spawned": 3, "target": "target", **step}]}
    spell |= {"max_activation_range": 64}
    components = {"behavior.summon_entity": {"summon_choices": [spell]}, "follow_range": 64}
    mob = pack_mob(sim, components, x=-20)
    mob.target = sim.spawn(replace(WALKER, speed=0, goals=()), at(target, 0))
    sim.run(100)
    return [each for each in sim.entities.snapshot() if each.identifier == "test:imp"]


def test_the_crowd_is_counted_where_a_summoning_lands(sim, monkeypatch):
    monkeypatch.setattr(storms, "MOST_IN_A_CROWD", 8)
    assert len(summoner(sim, 20, entity_type=define(sim, id="test:imp"))) == 7


def test_a_summoning_keeps_to_its_cap_when_the_id_carries_an_event(sim):
    imp = define(sim, id="test:imp")
    assert len(summoner(sim, -15, entity_type=f"{imp}<wake>", summon_cap=4)) == 4


def test_a_shot_whose_id_carries_an_event_flies_without_it(sim):
    shooter = {"shooter": {"def": "arrow<wake>"}}
    mob = pack_mob(sim, shooter, unsupported=["minecraft:shooter.def"])
    assert mob.get(Shooter).fire(mob, at(5, 0)).identifier == "minecraft:arrow"
