"""Stage props for entity tests. The flat world's grass is at y = -61, so feet are at GROUND."""

from dataclasses import replace

from wildrock.entity import Category, EntityHurt, MobType, SaveData
from wildrock.entity.mobs import ZOMBIE
from wildrock.protocol.nbt import Flavour, decode_nbt, encode_nbt

GROUND = -60

WALKER = replace(ZOMBIE, id="test:walker", goals=(), target_goals=(), loot=())
"""A zombie's body with no will of its own."""

BEAST = MobType(id="test:beast", looks_like="minecraft:cow")
"""Nothing but the defaults."""


def still(mob_type, **changes):
    return replace(mob_type, goals=(), target_goals=(), **changes)


def at(x, z, up=0):
    """The middle of a block, `up` blocks above the ground."""
    return (x + 0.5, GROUND + up, z + 0.5)


def build(sim, corner, opposite, block):
    """Fill between two (x, up, z) corners."""
    (x1, y1, z1), (x2, y2, z2) = corner, opposite
    sim.fill((x1, GROUND + y1, z1), (x2, GROUND + y2, z2), block)


def enclose(sim, corner, opposite, block, height=2):
    """Build a wall along the edge of a rectangle of (x, z)."""
    (x1, z1), (x2, z2) = corner, opposite
    for (a, b), (c, d) in (
        ((x1, z1), (x2, z1)),
        ((x1, z2), (x2, z2)),
        ((x1, z1), (x1, z2)),
        ((x2, z1), (x2, z2)),
    ):
        build(sim, (a, 0, b), (c, height - 1, d), block)


def record(sim, event_type=EntityHurt):
    """A list that gains (tick, event) for each event of a type."""
    seen = []
    sim.game.events.subscribe(event_type, lambda event: seen.append((sim.entities.now, event)))
    return seen


def of_category(sim, category):
    return [entity for entity in sim.entities.snapshot() if entity.category is category]


def of_kind(sim, name):
    """The game's own kinds need no namespace."""
    identifier = name if ":" in name else f"minecraft:{name}"
    return [entity for entity in sim.entities.snapshot() if entity.identifier == identifier]


def dropped(sim):
    """The stacks that lie about, as sorted (name, count)."""
    stacks = (entity.behaviour.stack for entity in of_category(sim, Category.ITEM))
    return sorted((stack.name.removeprefix("minecraft:"), stack.count) for stack in stacks)


def trail_of(sim, mob, ticks):
    """Where it is after each of the next ticks."""
    return [sim.run() or mob.position for _ in range(ticks)]


def journey(sim, mob, destination, max_ticks=600, **options):
    """Send a mob somewhere. Returns where it was at each tick until it arrived or gave up."""
    mob.navigator.move_to(destination, **options)
    trail = []
    sim.run_until(lambda: trail.append(mob.position) or not mob.navigator.travelling, max_ticks)
    return trail


def reloaded(sim, mob, edit=None, as_type=None):
    """Put a mob through the bytes of a save, in which `edit` may change its record."""
    saved = encode_nbt(SaveData.of(mob).to_nbt(), Flavour.LITTLE_ENDIAN)
    record = decode_nbt(saved, Flavour.LITTLE_ENDIAN)
    if edit:
        edit(record)
    mob.remove()
    if as_type or mob.identifier not in sim.entities.registry:
        sim.entities.registry.register_mob(as_type or mob.type, replace=True)
    assert sim.entities.restore_from_save([SaveData.from_nbt(record)]) == []
    return sim.entities.by_unique_id(mob.unique_id)
