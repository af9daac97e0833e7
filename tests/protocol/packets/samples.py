"""Random values for any declaration, found by walking its wires."""

from dataclasses import replace

from tests.protocol.packets.examples import NBT, WORN
from wildrock.protocol import packets as p
from wildrock.protocol.codec import types, wires
from wildrock.protocol.codec.declare import Record, wire_of
from wildrock.protocol.packets import actor_data, commands, items

INTEGERS = {
    wires.u8: (0, 2**8),
    wires.i8: (-(2**7), 2**7),
    wires.u16: (0, 2**16),
    wires.i16: (-(2**15), 2**15),
    wires.u32: (0, 2**32),
    wires.uvarint: (0, 2**32),
    wires.i32: (-(2**31), 2**31),
    wires.i32_be: (-(2**31), 2**31),
    wires.svarint: (-(2**31), 2**31),
    wires.u64: (0, 2**64),
    wires.uvarint64: (0, 2**64),
    wires.i64: (-(2**63), 2**63),
    wires.svarint64: (-(2**63), 2**63),
}
CHOICES = {
    wires.nothing: [None],
    wires.boolean: [False, True],
    wires.string: ["", "true", "日本"],
    types.unused: [None],
    types.network_nbt: [types.EMPTY_NBT, NBT],
    items.item_nbt: [b"", WORN.nbt],
    commands.permission_name: list(p.CommandPermission),
}
METADATA = wire_of(p.Metadata)


def _stack(item):
    return replace(item, extra=(item.extra or p.ItemExtra()) if item.id else None)


def _numbered(recipes, first):
    return tuple(replace(recipe, network_id=n) for n, recipe in enumerate(recipes, first))


def _grouped(content):
    pairs = list(zip(content.groups, content.items, strict=False))
    return p.CreativeContent(
        tuple(group for group, _ in pairs),
        tuple(replace(item, group_index=n) for n, (_, item) in enumerate(pairs)),
    )


REPAIRS = {
    p.Item: _stack,
    p.ItemTemplate: _stack,
    p.SkinImage: lambda x: p.SkinImage(len(x.pixels), 1, x.pixels * 4),
    p.StartGame: lambda x: replace(x, base_game_version=x.base_game_version or "*"),
    p.ShapedRecipe: lambda x: replace(x, width=1, height=len(x.ingredients)),
    p.CraftingData: lambda x: replace(
        x,
        shaped=_numbered(x.shaped, 1),
        shapeless=_numbered(x.shapeless, 100),
        multi=_numbered(x.multi, 200),
    ),
    p.CreativeContent: _grouped,
    p.ChunkRadiusUpdated: lambda x: replace(x, radius=x.radius % p.MAX_CHUNK_RADIUS),
    p.LevelChunk: lambda x: replace(x, sub_chunk_count=x.sub_chunk_count % 25),
    p.AddItemActor: lambda x: x if x.item.id and x.item.count else replace(x, item=p.Item(1)),
    p.MovePlayer: lambda x: x if x.teleport else replace(x, mode=p.MoveMode.NORMAL),
    p.Text: lambda x: replace(x, message=x.message or "?"),
    p.CommandData: lambda x: replace(x, name=x.name.lower()),
    p.AvailableCommands: lambda x: replace(
        x, enums=tuple(replace(e, value_indices=tuple(range(len(x.enum_values)))) for e in x.enums)
    ),
}
"""What makes a random record one that its `validate` accepts."""


class Sampler:
    def __init__(self, protocol, rng):
        self.protocol = protocol
        self.rng = rng

    def packet(self, cls):
        return self.value(wire_of(cls))

    def value(self, wire):
        rng = self.rng
        if wire in INTEGERS:
            low, high = INTEGERS[wire]
            return rng.choice([low, 0, 1, high - 1, rng.randrange(low, high)])
        if wire in CHOICES:
            return rng.choice(CHOICES[wire])
        if wire is wires.f32:
            return rng.randrange(-(2**20), 2**20) / 64  # Exact in 32 bits.
        if wire in (types.vec2, types.vec3):
            return tuple(self.value(wires.f32) for _ in range(2 if wire is types.vec2 else 3))
        if wire is METADATA:
            return self._metadata()
        return self._composite(wire)

    def _composite(self, wire):
        rng = self.rng
        match wire:
            case wires.Chars():
                text = "".join(rng.choices("aZ §é🐄", k=rng.randrange(5)))
                return text if wire.text else text.encode()
            case wires.Array():
                return tuple(self.value(wire.item) for _ in range(rng.randrange(4)))
            case wires.Row():
                return tuple(map(self.value, wire.parts))
            case wires.Maybe():
                return self.value(wire.inner) if rng.random() < 0.7 else wire.absent
            case wires.Trailing():
                return self.value(wire.inner) if rng.random() < 0.7 else None
            case wires.Sized():
                return self.value(wire.inner)
            case wires.Mapped():
                return wire.decode(self.value(wire.inner))
            case wires.Enumerated() if wire.inner in CHOICES or rng.random() < 0.8:
                return rng.choice(list(wire.enum))
            case wires.Enumerated():
                return wire.enum(self.value(wire.inner))
            case wires.Variant():
                return self.value(rng.choice(list(wire.cases.values()))[1])
            case wires.ByVersion():
                return self.value(wire.pick(self.protocol))
            case Record():
                return self._record(wire)
        raise TypeError(f"teach the sampler about {wire}")

    def _record(self, wire):
        values = {}
        for field in wire.fields:
            wanted = field.when is None or values[field.when.field] in field.when.values
            if wanted and field.exists_in(self.protocol):
                values[field.name] = self.value(field.wire)
        record = wire.cls(**values)
        return REPAIRS[wire.cls](record) if wire.cls in REPAIRS else record

    def _metadata(self):
        keys = sorted(self.rng.sample(list(p.MetadataKey), k=self.rng.randrange(6)))
        return tuple(
            (key, self.value(actor_data.VALUE_WIRES[actor_data.VALUE_TYPES[key]])) for key in keys
        )
