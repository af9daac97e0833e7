"""Animations and controllers that run commands as their entity."""

import logging

from tests.entity.support import at
from tests.plugins.addons.support import adds, entity_json, summon
from wildrock.entity import EffectType
from wildrock.plugins.addons.definition import read_definition
from wildrock.plugins.addons.fields import Context
from wildrock.protocol.packets import PlaySound
from wildrock.server.commands.from_entities import MOST_WAITING


def animated(sim, animate, **animations):
    document = entity_json(
        animations={name: f"animation.{name}" for name in animations},
        scripts={"animate": animate},
        groups={"done": {}},
        events={"finish": adds("done")},
    )
    by_id = {f"animation.{name}": body for name, body in animations.items()}
    known = sim.entities.registry.__contains__
    context = Context(tables=sim.game.tables, loot_table=None, animations=by_id, has_entity=known)
    definition = read_definition(document, context)
    sim.entities.registry.register_mob(definition.type, replace=True)
    return definition, summon(sim, definition.id, x=5)


def test_a_controller_follows_its_conditions(sim):
    states = {
        "default": {"transitions": [{"wet": "q.is_in_water"}]},
        "wet": {
            "on_entry": ["v.dips = v.dips + 1;", "/effect @s speed 60"],
            "animations": ["splash"],
            "transitions": [{"over": "q.all_animations_finished && v.dips == 1"}],
            "on_exit": ["@s finish"],
        },
        "over": {},
    }
    splash = {"animation_length": 2, "timeline": {"1.0": "/playsound random.splash @a[r=3]"}}
    near, far = sim.join("Ann", at=at(7, 0)), sim.join("Bob", at=at(0, 0))
    definition, mob = animated(sim, ["mind"], mind={"states": states}, splash=splash)
    assert (definition.unsupported, definition.errors) == ((), ())
    sim.run(10)
    assert not mob.active_effects()
    sim.set_block(at(5, 0), "water")
    sim.run_until(lambda: mob.effect_level(EffectType.SPEED), 6)
    assert sim.run_until(lambda: near.received(PlaySound), 25) == 20
    assert 20 <= sim.run_until(lambda: "done" in mob.states) <= 24
    assert not far.received(PlaySound)


def test_playsound_works_from_the_console_too(sim):
    bot = sim.join("Ann", at=at(0, 0))
    assert sim.command("playsound note.bell Ann 1 2 3 0.5") == ["Played note.bell to Ann."]
    assert [(p.sound, p.volume) for p in bot.received(PlaySound)] == [("note.bell", 0.5)]
    assert "name a target" in sim.command("playsound note.bell")[0]


def test_a_loop_repeats_while_its_condition_holds(sim):
    drip = {"loop": True, "animation_length": 1, "timeline": {"0": ["/damage @s 1"]}}
    _, mob = animated(sim, [{"drip": "q.health > 17"}], drip=drip)
    sim.run(100)
    assert mob.health == 17


def test_an_entity_cannot_run_the_server(sim):
    sim.join("Ann", at=at(0, 0))
    lines = ["/op Ann", "/stop", "/kill @e[tag=x]", "/summon yeti", "/setblock ~ ~3 ~ stone"]
    definition, mob = animated(sim, ["a", "missing"], a={"timeline": {"0": lines}})
    sim.run(3)
    assert set(definition.unsupported) == {
        "command.op", "command.stop", "selector.tag", "missing (not found)",
        "entity.minecraft:yeti",
    }  # fmt: skip
    assert not sim.game.stopping
    assert not sim.game.players[0].is_operator
    assert sim.game.get_block(mob.position + (0, 3, 0)).name == "minecraft:stone"


def test_floods_and_cycles_are_cut_short(sim, caplog):
    caplog.set_level(logging.INFO)
    bot = sim.join("Ann", at=at(0, 0))
    animated(sim, ["a"], a={"timeline": {"0": ["/playsound x @a"] * (MOST_WAITING + 9)}})
    sim.run(5)
    assert len(bot.received(PlaySound)) == MOST_WAITING
    assert caplog.text.count("could not run") == 1
    definition, _ = animated(sim, ["a"], a={"states": {"default": {"animations": ["a"]}}})
    assert "may nest 8 deep" in definition.errors[0]
