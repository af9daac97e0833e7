"""Groups, events and properties, by the game's rules."""

from collections import Counter

import pytest

from tests.plugins.addons.support import adds, define, pack_mob, removes, summon
from wildrock.entity import Flag, Slot
from wildrock.entity.goals import RandomStroll
from wildrock.plugins.addons.runtime import SPAWNED, fire_event, has_component
from wildrock.world import ItemStack

COATS = {name: {"minecraft:variant": {"value": number}} for number, name in enumerate("abc", 1)}
MOOD = {"t:mood": {"type": "enum", "values": ["calm", "cross"], "default": "calm"}}
COUNT = {"t:count": {"type": "int", "range": [0, 3], "default": 0}}
IS_CROSS = {"test": "enum_property", "domain": "t:mood", "value": "cross"}


def switches(*groups):
    return {f"+{name}": adds(name) for name in groups} | {f"-{n}": removes(n) for n in groups}


def after(mob, *events):
    for event in events:
        assert fire_event(mob, event)
    return mob


def test_a_group_brings_a_goal_and_takes_it_away(sim):
    groups = {"restless": {"minecraft:behavior.random_stroll": {"priority": 1, "interval": 1}}}
    mob = pack_mob(sim, groups=groups, events=switches("restless"))
    sim.run(40)
    home = mob.position

    after(mob, "+restless")
    sim.run_until(lambda: mob.distance_to(home) > 1)
    after(mob, "-restless")

    assert not any(isinstance(goal, RandomStroll) for _, goal in mob._form.goals)
    assert not mob.navigator.travelling


def test_the_last_group_wins_and_removing_one_takes_the_component_whoever_gave_it(sim):
    groups = {"big": {"minecraft:scale": {"value": 2}}, "huge": {"minecraft:scale": {"value": 3}}}
    mob = pack_mob(sim, {"scale": {"value": 1.5}}, groups=groups, events=switches("big", "huge"))

    assert after(mob, "-big").looks.scale == 1.5  # It never had that group.
    assert after(mob, "+huge", "+big").looks.scale == 2
    assert after(mob, "+huge").looks.scale == 3
    assert after(mob, "-big").looks.scale == 1
    assert not has_component(mob, "minecraft:scale")
    assert after(mob, "+big").dimensions.width == pytest.approx(1.2)


def test_a_value_that_every_mob_has_outlasts_its_group(sim):
    groups = COATS | {"tough": {"minecraft:health": {"value": 40}}}
    mob = pack_mob(sim, groups=groups, events=switches("a", "tough"))

    assert after(mob, "+a", "-a").looks.variant == 1
    assert after(mob, "+tough").health == 40
    assert after(mob, "-tough").max_health == 20


def test_one_event_swaps_groups_that_share_a_component_in_either_order(sim):
    young = {"minecraft:is_baby": {}, "minecraft:scale": {"value": 0.5}}
    groups = {"young": young, "old": {"minecraft:scale": {"value": 2}}}
    events = {SPAWNED: adds("young"), "age": {"sequence": [adds("old"), removes("young")]}}
    mob = pack_mob(sim, groups=groups, events=events)
    assert mob.is_baby
    assert Flag.BABY in mob.looks.flags

    after(mob, "age")

    assert (mob.states, mob.is_baby, mob.looks.scale) == (("old",), False, 2)


def test_randomize_goes_by_weight_among_the_options_whose_filters_pass(sim):
    options = [
        {"weight": 3, **adds("a")},
        {"weight": 1, **adds("b")},
        {"weight": 100, "filters": IS_CROSS, **adds("c")},
    ]
    kind = define(sim, groups=COATS, events={SPAWNED: {"randomize": options}}, properties=MOOD)

    coats = Counter(summon(sim, kind).looks.variant for _ in range(200))

    assert coats.keys() == {1, 2}
    assert 130 < coats[1] < 170


def test_first_valid_stops_at_the_first_and_filters_see_the_mob_as_it_was(sim):
    choose = {"first_valid": [{"filters": IS_CROSS, **adds("a")}, adds("b"), adds("c")]}
    events = {
        "choose": choose,
        "poke": {"sequence": [{"set_property": {"t:mood": "cross"}}, {"trigger": "choose"}]},
    }
    mob = pack_mob(sim, groups=COATS, events=events, properties=MOOD)

    assert after(mob, "poke").states == ("b",)
    assert after(mob, "poke").states == ("b", "a")


def test_properties_take_molang_and_keep_within_their_range(sim):
    lucky = {"t:luck": {"type": "float", "range": [0, 9], "default": "Math.Random(2, 3)"}}
    events = {"count": {"set_property": {"t:count": "q.property('t:count') + 2"}}}
    mob = pack_mob(sim, events=events, properties=COUNT | lucky)

    assert 2 <= mob.looks.properties["t:luck"] <= 3
    assert [after(mob, "count").looks.properties["t:count"] for _ in "12"] == [2, 3]


def test_a_trigger_reaches_another_mob(sim):
    events = {"shout": {"trigger": {"event": "+a", "target": "other"}}, **switches("a")}
    kind = define(sim, groups=COATS, events=events)
    shouter, hearer = summon(sim, kind), summon(sim, kind, 3)

    fire_event(shouter, "shout", hearer)

    assert (shouter.states, hearer.states) == ((), ("a",))


def test_a_spawn_event_takes_the_place_of_the_usual_one(sim):
    kind = define(sim, groups=COATS, events={SPAWNED: adds("a"), **switches("b")})

    assert summon(sim, kind, event="+b").states == summon(sim, f"{kind}<+b>").states == ("b",)


def test_the_lesser_actions(sim):
    actions = {"reset_target": {}, "set_home_position": {}, "stop_movement": {}}
    mob = pack_mob(sim, events={"do": actions | {"drop_item": {"slot": "slot.weapon.mainhand"}}})
    mob.target, mob.equipment[Slot.HAND] = (
        summon(sim, mob.identifier, 3),
        ItemStack("minecraft:stick"),
    )
    mob.impulse((1, 1, 0))

    after(mob, "do")

    assert (mob.target, mob.home, mob.velocity) == (None, mob.position, (0, 0, 0))
    assert mob.equipment[Slot.HAND] is None
    assert len(sim.entities.snapshot()) == 3


def test_an_event_runs_commands_on_the_world_but_not_on_the_server(sim):
    events = {"do": {"queue_command": {"command": ["setblock ~ ~3 ~ stone", "op Alex"]}}}
    mob = pack_mob(sim, x=4, events=events, unsupported=["command.op"])

    after(mob, "do")
    sim.run()

    assert sim.game.get_block(mob.position + (0, 3, 0)).name == "minecraft:stone"


def test_events_that_set_each_other_off_are_stopped_with_one_warning(sim, caplog):
    again = {"sequence": [{"trigger": "again"}] * 10, **adds("a")}
    mob = pack_mob(sim, groups=COATS, events={"again": again})

    after(mob, "again", "again")

    assert mob.states == ("a",)
    assert caplog.text.count("sets off events without end") == 1


def test_a_mob_that_brings_itself_as_a_rider_does_not_fill_the_world(sim, caplog):
    riders = {"riders": [{"entity_type": "test:mob"}] * 2}
    pack_mob(sim, {"rideable": {"seat_count": 2}, "addrider": riders})

    assert 2 < len(sim.entities.snapshot()) < 100
    assert "without end" in caplog.text
