"""Filters answer for live actors, and promise only what is so."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.entity.goals.animals import hit, hold, set_biome
from tests.entity.support import at, build
from tests.plugins.addons.support import pack_mob
from wildrock.entity import Cause, Damage, Effect, EffectType, Signal, Slot
from wildrock.plugins.addons.filters import FilterError, Scene, compile_filter
from wildrock.plugins.addons.filters.compiler import TESTS
from wildrock.plugins.addons.names import item_matcher
from wildrock.world import ItemStack


def ask(test, value=None, operator=None, **rest):
    return {"test": test, "value": value, "operator": operator, **rest}


def other(test, value=None, operator=None, **rest):
    return ask(test, value, operator, subject="other", **rest)


def turns_true(sim, change, filters, *actors):
    """None of the filters passes before the change, and all do after it."""
    compiled = [compile_filter(each) for each in filters]
    assert not any(each.unsupported for each in compiled)
    assert [raw for raw, each in zip(filters, compiled, strict=True) if each.test(*actors)] == []
    change()
    sim.run(2)
    assert [raw for raw, f in zip(filters, compiled, strict=True) if not f.test(*actors)] == []


def test_what_a_mob_is(sim):
    properties = {
        "t:on": {"type": "bool", "default": True},
        "t:n": {"type": "int", "range": [0, 9], "default": 4},
        "t:f": {"type": "float", "range": [0, 9], "default": 0.5},
        "t:e": {"type": "enum", "values": ["a", "b"], "default": "b"},
    }
    parts = {"is_baby": {}, "is_tamed": {}, "type_family": {"family": ["imp"]}}
    parts |= {name: {"value": 2} for name in ("variant", "mark_variant", "skin_id", "color")}
    imp, plain = pack_mob(sim, parts, properties=properties), pack_mob(sim, x=5, id="test:plain")
    imp.name = "Pip"
    for raw in (
        ask("is_family", "imp"), ask("has_component", "is_baby"), ask("is_baby"), ask("is_tamed"),
        ask("has_property", "t:n"), ask("bool_property", domain="t:on"), ask("has_nametag"),
        ask("int_property", "3", ">", domain="t:n"), ask("float_property", 1, "<", domain="t:f"),
        ask("enum_property", "a", "not", domain="t:e"), ask("is_variant", 2),
        ask("is_mark_variant", 1, ">="), ask("is_skin_id", 0, 1), ask("is_color", "magenta"),
        {"NOT": ask("is_baby", "false")}, {"with_families": ["elf", "imp"]},
    ):  # fmt: skip
        condition = compile_filter(raw)
        assert (condition.test(imp), condition.test(plain)) == (True, False), raw


def test_where_it_is_and_when(sim):
    mob = pack_mob(sim, {"breathable": {"breathes_water": True}})
    set_biome(sim, "plains")
    sim.command("time set noon")
    sim.run(2)
    for change, filters in (
        (lambda: sim.command("time set 42000"), [
            ask("is_daytime", False), ask("hourly_clock_time", 12000, ">"), ask("moon_phase", 1),
            ask("clock_time", 0.45, ">"), ask("is_brightness", 0.49, "<"),
            ask("light_level", 8, "<"), ask("moon_intensity", 1, "<"),
        ]),
        (lambda: sim.command("weather thunder"), [
            ask("weather", "rain"), ask("weather_at_position", "thunderstorm"),
            ask("in_water_or_rain"), ask("in_contact_with_water"),
        ]),
        (lambda: set_biome(sim, "desert"), [
            ask("is_biome", "desert"), ask("has_biome_tag", "desert"),
            ask("is_temperature_type", "warm"), ask("is_temperature_value", 1, ">"),
            ask("weather_at_position", "clear"),
        ]),
        (lambda: set_biome(sim, "ice_plains"), [ask("is_snow_covered"), ask("weather", "snow")]),
        (lambda: sim.command("difficulty hard"), [ask("is_difficulty", "normal", ">")]),
        (lambda: sim.command("gamerule pvp false"), [ask("is_game_rule", False, domain="pvp")]),
        (lambda: sim.set_block(at(0, 0, 4), "stone"), [ask("is_underground")]),
        (lambda: sim.set_block(at(0, 0, -1), "magma"), [ask("on_hot_block")]),
        (lambda: build(sim, (-1, 0, -1), (1, 3, 1), "water"), [
            ask("in_water"), ask("is_underwater"), ask("in_block", "water"),
        ]),
        (lambda: mob.teleport(at(20, 0, 254)), [
            ask("in_clouds"), ask("is_altitude", 100, ">"), ask("on_ground", False),
        ]),
    ):  # fmt: skip
        turns_true(sim, change, filters, mob)


def test_whom_it_meets(sim):
    bot = sim.join("Ann", at=at(4, 0))
    mob, player = pack_mob(sim), bot.player
    for change, filters in (
        (lambda: hold(bot, "lapis_lazuli"), [
            other("has_equipment", "dye:4", domain="hand"),
            other("all_slots_empty", "hand", "not"),
            other("has_same_equipment_in_slot_as", False, domain="main_hand"),
        ]),
        (lambda: hold(bot, "bow"), [ask("has_ranged_weapon", subject="player")]),
        (lambda: hold(bot, "iron_axe"), [other("has_equipment_tag", "minecraft:is_axe")]),
        (player.wear_held, [other("has_damaged_equipment", "iron_axe", domain="hand")]),
        (lambda: mob.equipment.put(Slot.HEAD, ItemStack("iron_helmet")), [
            ask("has_equipment", "iron_helmet", domain="armor"),
            ask("any_slot_empty", "head", "!="),
        ]),
        (lambda: hit(mob, player), [
            other("was_last_hurt_by"), ask("is_missing_health"), ask("actor_health", 20, "<"),
            ask("is_family", "player", subject="damager"),
        ]),
        (lambda: setattr(mob, "target", player), [
            ask("has_target"), other("is_target"), ask("target_distance", 9, "<"),
            ask("is_family", "wolf", "!=", subject="target"),
        ]),
        (lambda: setattr(mob, "owner_id", player.unique_id), [
            other("is_owner"), ask("owner_distance", 2, ">"),
        ]),
        (lambda: setattr(mob, "home", at(9, 9)), [ask("home_distance", 5, ">")]),
        (lambda: mob.add_effect(Effect(EffectType.INVISIBILITY)), [
            ask("has_mob_effect", "invisibility"), ask("is_visible", False),
        ]),
        (lambda: player.movement.set_stance(sneaking=True, sprinting=True), [
            other("is_sneaking"), other("is_sneak_held"), other("is_sprinting"),
        ]),
        (lambda: sim.command("gamemode creative Ann"), [other("has_ability", "instabuild")]),
        (lambda: player.mount(mob, (0, 1, 0)), [
            ask("rider_count", 1), other("is_riding"), other("is_riding_self"),
            ask("is_controlling_passenger_family", "player"), other("is_vehicle_family", "mob"),
            ask("distance_to_nearest_player", 2, "<"),
        ]),
    ):  # fmt: skip
        turns_true(sim, change, filters, mob, player)


def test_every_test_can_be_asked_of_anything(sim):
    player = sim.join("Ann", at=at(4, 0)).player
    actors = [pack_mob(sim), player, *sim.entities.drop_item(ItemStack("stone"), at(9, 9))]
    scene = Scene(damage=Damage(1, Cause.FIRE), block=at(0, 0))
    values = (None, 1, "fatal", "hard", "hand", "clear", "cold", "desert", "red", "flying", "speed")
    for name in TESTS:
        answers = []
        for value, domain in ((v, d) for v in values for d in ("hand", "pvp")):
            try:
                condition = compile_filter(ask(name, value, domain=domain))
            except FilterError:
                continue
            if not condition.unsupported:
                answers += [condition.test(actor, player, scene) for actor in actors]
        assert set(map(type, answers)) == {bool}, name


_LEAVES = [ask("in_overworld"), ask("in_nether"), ask("is_raider")]
_TREES = st.recursive(
    st.sampled_from(_LEAVES),
    lambda trees: st.dictionaries(
        st.sampled_from(["all_of", "any_of", "none_of"]),
        st.lists(trees, min_size=1, max_size=3),
        min_size=1,
        max_size=1,
    ),
    max_leaves=8,
)


def _truth(tree, raider):
    if "test" in tree:
        return {"in_overworld": True, "in_nether": False, "is_raider": raider}[tree["test"]]
    ((kind, parts),) = tree.items()
    answers = [_truth(part, raider) for part in parts]
    return {"all_of": all(answers), "any_of": any(answers), "none_of": not any(answers)}[kind]


@given(_TREES)
def test_a_filter_never_passes_on_a_guess(tree):
    condition, truths = compile_filter(tree), {_truth(tree, raider) for raider in (True, False)}
    if "is_raider" in str(tree):
        assert condition.unsupported == {"filter.is_raider"}
        assert not condition.test(None) or truths == {True}
    else:
        assert {condition.test(None)} == truths


def test_a_filter_says_what_it_waits_for():
    player, wolf = other("is_family", "player"), other("is_family", "wolf")
    either = compile_filter({"any_of": [player, wolf]})
    assert (either.families, either.only_families) == ({"player", "wolf"}, True)
    dry_wolf = compile_filter([wolf, other("in_water", False)])
    assert (dry_wolf.families, dry_wolf.only_families) == ({"wolf"}, False)
    for loose in ({"any_of": [wolf, ask("on_fire")]}, {"none_of": [wolf, ask("on_fire")]}):
        assert (compile_filter(loose).families, compile_filter(loose).signals) == (None, 0)
    hot = compile_filter({"any_of": [ask("in_lava"), ask("on_fire")]})
    assert (hot.signals, hot.only_signals) == (Signal.IN_LAVA | Signal.ON_FIRE, True)
    assert compile_filter(ask("is_daytime", True, "!=")).signals is Signal.NIGHT


def test_a_mistake_is_explained():
    deep = ask("in_water")
    for _ in range(20):
        deep = {"all_of": deep}
    for raw, complaint in (
        (ask("is_family"), "in the filter is_family, its value is text"),
        (ask("in_water", "perhaps"), "true or false"),
        (ask("rider_count", "nan"), "a number"),
        (ask("in_water", True, "~"), "an operator is one of"),
        (ask("in_water", subject="friend"), "one of self, other"),
        ("in_water", "an object or a list"),
        (deep, "at most 16 deep"),
    ):
        with pytest.raises(FilterError, match=complaint):
            compile_filter(raw)


def test_items_go_by_their_old_names_too():
    assert item_matcher("carpet")(ItemStack("red_carpet"))
    assert item_matcher("minecraft:bucket:0")(ItemStack("bucket"))
    assert not item_matcher("bucket")(ItemStack("milk_bucket"))
    assert not item_matcher("potion:5")(ItemStack("potion", meta=6))


def test_a_filter_knows_an_effect_by_the_names_that_components_do(sim):
    mob = pack_mob(sim, {"spell_effects": {"add_effects": {"effect": "jump", "duration": 9}}})
    for name in ("jump", "jump_boost", "minecraft:jump_boost"):
        assert compile_filter(ask("has_mob_effect", name)).test(mob)
