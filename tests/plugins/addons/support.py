"""Entity JSON in, live mob out."""

from tests.entity.support import at
from wildrock.plugins.addons.definition import read_definition
from wildrock.plugins.addons.fields import Context
from wildrock.plugins.addons.runtime import spawn_with_event

BODY = {
    "physics": {},
    "collision_box": {"width": 0.6, "height": 1.8},
    "health": {"value": 20},
    "movement": {"value": 0.25},
    "movement.basic": {},
    "navigation.walk": {},
    "jump.static": {},
    "pushable_by_entity": {},
}


def entity_json(components=None, *, id="test:mob", groups=None, events=None, body=BODY, **about):
    """A file for a walker with these components as well. None takes one of the body's away."""
    components = {_full(k): v for k, v in (body | (components or {})).items() if v is not None}
    return {
        "format_version": "1.21.0",
        "minecraft:entity": {
            "description": {"identifier": id, "is_summonable": True, **about},
            "components": components,
            "component_groups": groups,
            "events": events,
        },
    }


def read(sim, document, loot=None):
    """`loot` gives the table, any Loot, for each path."""

    def loot_table(path):
        if path not in (loot or {}):
            raise ValueError(f"{path} is missing")
        return loot[path], ()

    context = Context(tables=sim.game.tables, loot_table=loot_table)
    return read_definition(document, context)


def define(sim, components=None, *, unsupported=(), loot=None, **rest):
    """Register an entity, which must have no errors and lack just what is said. Returns its id."""
    definition = read(sim, entity_json(components, **rest), loot)
    assert (definition.errors, set(definition.unsupported)) == ((), set(unsupported))
    sim.entities.registry.register_mob(definition.type, replace=True)
    return definition.id


def summon(sim, identifier, x=0, z=0, up=0, event=None):
    return spawn_with_event(sim.game, identifier, at(x, z, up), event)


def pack_mob(sim, components=None, x=0, z=0, up=0, **rest):
    """`define` and `summon` in one."""
    return summon(sim, define(sim, components, **rest), x, z, up)


def adds(*groups):
    return {"add": {"component_groups": list(groups)}}


def removes(*groups):
    return {"remove": {"component_groups": list(groups)}}


def _full(name):
    return name if ":" in name else f"minecraft:{name}"
