"""A cow, a pig and a zombie as a pack would define them: the built-in ones' goals, and the
sensors, filters and bookkeeping components that the game's own files carry besides."""

from wildrock.plugins.addons.runtime import BORN, SPAWNED


def _named(**components):
    return {f"minecraft:{name.replace('__', '.')}": each for name, each in components.items()}


def _swap(add, remove=()):
    return {"add": {"component_groups": add}, "remove": {"component_groups": list(remove)}}


def _family(name):
    return {"test": "is_family", "subject": "other", "value": name}


def _body(families, width, height, health, speed):
    lava = {"filters": {"test": "in_lava"}, "cause": "lava", "damage_per_tick": 4}
    return _named(
        type_family={"family": [*families, "mob"]},
        collision_box={"width": width, "height": height},
        health={"value": health, "max": health},
        movement={"value": speed},
        movement__basic={},
        jump__static={},
        physics={},
        pushable_by_entity={},
        nameable={},
        can_climb={},
        is_hidden_when_invisible={},
        conditional_bandwidth_optimization={},
        hurt_on_condition={"damage_conditions": [lava]},
        despawn={"despawn_from_distance": {}},
        behavior__float={"priority": 0},
        behavior__look_at_player={"priority": 8, "look_distance": 6},
        behavior__random_look_around={"priority": 9},
    )


def _entity(name, components, groups, events, **about):
    about |= {"identifier": f"bench:{name}", "is_summonable": True}
    entity = {"components": components, "component_groups": groups, "events": events}
    return {"format_version": "1.21.0", "minecraft:entity": {"description": about, **entity}}


def _young_or(*grown):
    return {"randomize": [{"weight": 95, **_swap(list(grown))}, {"weight": 5, **_swap(["young"])}]}


def _farm_animal(name, height, food, stroll_speed):
    components = _body([name], 0.9, height, 10, 0.25) | _named(
        navigation__walk={"avoid_water": True, "avoid_damage_blocks": True},
        breathable={"total_supply": 15, "suffocate_time": 0},
        leashable={},
        offspring={"property_inheritance": {"bench:coat": {}}},
        spawn_egg_interaction={},
        damage_sensor={"triggers": {"cause": "lightning", "deals_damage": False}},
        behavior__panic={"priority": 1, "speed_multiplier": 1.25},
        behavior__mount_pathing={"priority": 2, "speed_multiplier": 1.5},
        behavior__breed={"priority": 3},
        behavior__tempt={"priority": 4, "speed_multiplier": 1.25, "items": [food]},
        behavior__follow_parent={"priority": 5, "speed_multiplier": 1.1},
        behavior__random_stroll={"priority": 6, "speed_multiplier": stroll_speed},
    )
    bucket = {"test": "has_equipment", "subject": "other", "domain": "hand", "value": "bucket"}
    milking = {"on_interact": {"filters": bucket}, "transform_to_item": "milk_bucket"}
    groups = {
        "young": _named(
            is_baby={}, scale={"value": 0.5}, ageable={"feed_items": food, "grow_up": "grow"}
        ),
        "grown": _named(
            experience_reward={"on_death": "query.last_hit_by_player ? Math.Random(1, 3) : 0"},
            breedable={"require_tame": False, "breed_items": food},
            interact={"interactions": [milking | {"use_item": True}]},
            rideable={"family_types": ["zombie"], "seats": {"position": [0, 1, 0]}},
        ),
    }
    events = {SPAWNED: _young_or("grown"), BORN: _swap(["young"])}
    events["grow"] = _swap(["grown"], ["young"])
    coat = {"type": "enum", "values": ["plain", "shaggy"], "client_sync": True}
    return _entity(name, components, groups, events, properties={"bench:coat": coat})


def _zombie():
    prey = [
        {"filters": {"any_of": list(map(_family, ("player", "irongolem", "snowgolem")))}},
        {"filters": _family("villager"), "must_see": False},
    ]
    components = _body(["zombie", "undead", "monster"], 0.6, 1.9, 20, 0.23) | _named(
        navigation__walk={"can_break_doors": True},
        annotation__break_door={},
        breathable={"breathes_water": True},
        burns_in_daylight={},
        attack={"damage": 3},
        environment_sensor={"triggers": {"filters": {"test": "is_underwater"}, "event": "soak"}},
        experience_reward={"on_death": "query.last_hit_by_player ? 5 : 0"},
        behavior__hurt_by_target={"priority": 1},
        behavior__nearest_attackable_target={
            "priority": 2,
            "must_see": True,
            "must_see_forget_duration": 17,
            "entity_types": prey,
        },
        behavior__melee_box_attack={"priority": 3, "can_spread_on_fire": True},
        behavior__move_towards_home_restriction={"priority": 5},
        behavior__move_through_village={"priority": 6},
        behavior__random_stroll={"priority": 7},
    )
    groups = {
        "young": _named(is_baby={}, scale={"value": 0.5}, movement={"value": 0.35}),
        "grown": {},
        "soaked": _named(timer={"time": 30, "time_down_event": {"event": "dry"}}),
    }
    events = {SPAWNED: _young_or("grown"), "soak": _swap(["soaked"]), "dry": _swap([], ["soaked"])}
    return _entity("zombie", components, groups, events, spawn_category="monster")


FILES = {
    "cow": _farm_animal("cow", 1.3, "wheat", 0.8),
    "pig": _farm_animal("pig", 0.9, "carrot", 1.0),
    "zombie": _zombie(),
}
