"""AvailableCommands, read from its bytes by hand: a wrong number in it can crash a client."""

import io
import struct
from dataclasses import replace
from types import SimpleNamespace

import pytest

from wildrock.entity.mobs import COW
from wildrock.protocol import packets
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.testing import Simulation

VALID, ENUM, NO_ALIASES = 0x100000, 0x300000, 0xFFFFFFFF
INT, FLOAT, VALUE, TARGET, STRING = (VALID | n for n in (1, 3, 4, 8, 56))
BLOCK_POSITION, POSITION, MESSAGE, JSON, BLOCK_STATES = (VALID | n for n in (64, 65, 67, 74, 84))


def read_commands(bot):
    """The last list that the bot was sent, with each enum parameter's type as the enum's name."""
    wanted = packets.AvailableCommands.ID
    data = io.BytesIO([raw for raw in bot.raw if packets.packet_id(raw) == wanted][-1])

    def number(layout):
        return struct.unpack(layout, data.read(struct.calcsize(layout)))[0]

    def varint():
        byte = number("B")
        return byte if byte < 0x80 else byte & 0x7F | varint() << 7

    def string():
        return data.read(varint()).decode()

    def many(read):
        return [read() for _ in range(varint())]

    def parameter():
        _name, kind, optional, options = string(), number("<I"), number("?"), number("B")
        assert options == 0
        return enums[kind ^ ENUM][0] if kind & ENUM == ENUM else kind, optional

    def overload():
        assert not number("?"), "chaining needs a table that we do not send"
        return many(parameter)

    def command():
        name, description, _flags, permission = string(), string(), number("<H"), string()
        aliases = number("<I")
        assert varint() == 0
        return name, SimpleNamespace(
            description=description,
            permission=permission,
            aliases=[] if aliases == NO_ALIASES else enums[aliases][1],
            overloads=many(overload),
        )

    assert varint() == wanted
    values = many(string)
    assert (varint(), varint()) == (0, 0)
    enums = many(lambda: (string(), many(lambda: values[number("<I")])))
    assert varint() == 0
    commands = dict(many(command))
    assert data.read() == b"\0\0"
    assert len(set(values)) == len(values)
    assert len(dict(enums)) == len(enums)
    return commands, dict(enums)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_an_operators_list_keeps_to_what_clients_need(sim, protocol):
    sim.command("op Steve")
    commands, enums = read_commands(sim.join(protocol=protocol))

    for name, command in commands.items():
        assert name == name.lower()
        assert 0 < len(command.description) <= 950
        assert "\n" not in command.description
        assert command.permission == (
            "any" if name in ("help", "list", "tell") else "gamedirectors"
        )
        for overload in command.overloads:
            optional = [is_optional for _, is_optional in overload]
            assert optional == sorted(optional)

    def types(name, index):
        return [kind for kind, _ in commands[name].overloads[index]]

    assert types("give", 0) == [TARGET, "Item", INT, INT, JSON]
    assert types("summon", 0) == ["EntityType", POSITION, VALUE, VALUE, STRING, STRING]
    assert types("summon", 1) == ["EntityType", STRING, POSITION]
    assert types("setblock", 1) == [BLOCK_POSITION, "Block", BLOCK_STATES, "SetBlockMode"]
    assert types("damage", 0) == [TARGET, FLOAT, "DamageCause"]
    assert types("say", 0) == [MESSAGE]
    assert commands["tp"].aliases == ["tp", "teleport"]
    assert "iron_sword" in set(enums["Item"]) - set(enums["Block"])
    assert "water" in enums["Block"]
    assert all(enums.values())


def test_a_player_is_offered_only_what_they_may_run():
    sim = Simulation(allow_cheats=False)
    steve = sim.join()
    commands, enums = read_commands(steve)
    assert list(commands) == ["help", "list", "tell"]
    assert enums["CommandName"] == ["help", "?", "list", "tell", "msg", "w"]

    sim.command("op Steve")
    commands, _ = read_commands(steve)
    assert " ".join(commands) == (
        "allowlist backup ban "
        "banlist deop entity help kick list op pardon permission plugins profile reload save "
        "say stop tell testfor testforblock tps transfer"
    )


def test_types_added_before_the_first_join_are_offered_and_the_list_is_built_once(sim):
    sim.entities.registry.register_mob(replace(COW, id="alps:ibex"))
    sim.entities.registry.register_mob(replace(COW, id="alps:ghost"), summonable=False)
    steve, alex = sim.join("Steve"), sim.join("Alex")
    sim.command("op @a")

    offered = set(read_commands(steve)[1]["EntityType"])
    assert {"alps:ibex", "cow"} <= offered
    assert not {"alps:ghost", "item"} & offered
    available_to = sim.game.commands.available_to
    assert available_to(steve.player) is available_to(alex.player)
