"""What the codec forgives in a client, and what it keeps from reaching one."""

import math
from collections import namedtuple
from dataclasses import replace
from typing import Annotated

import pytest

from tests.protocol.packets.examples import BEDROCK, BLOCK, HERE, ID, RESULT, SKIN
from wildrock.protocol import packets as p
from wildrock.protocol.codec.declare import record, wire_of
from wildrock.protocol.codec.marks import Since
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.versions import NEWEST_PROTOCOL, game_version

CODEC = p.codec_for(NEWEST_PROTOCOL)


def received(packet, codec=CODEC):
    return codec.decode(codec.encode(packet))


def listed(skin):
    return p.PlayerList((p.PlayerListAdd(uuid=ID, unique_id=1, name="Alex", skin=skin),))


def test_only_supported_protocols_have_a_codec_and_a_name():
    assert game_version(2193) == "1.26.51"
    for lookup in (p.codec_for, game_version):
        with pytest.raises(ProtocolError, match="protocol 2000 is not one of"):
            lookup(2000)


def test_an_undeclared_packet_is_handed_over_whole():
    cursor_drag = bytes.fromhex("e60201")
    assert CODEC.decode(cursor_drag) == p.UnknownPacket(358, b"\x01")
    assert CODEC.encode(p.UnknownPacket(358, b"\x01")) == cursor_drag


def test_split_screen_bits_in_the_header_are_ignored():
    assert CODEC.decode(bytes.fromhex("8a0802")) == p.SetTime(1)


def test_enum_values_from_a_newer_client_are_kept():
    sent = p.PlayerAuthInput(position=HERE, flags=frozenset({p.InputFlag.SNEAKING, 99}))
    assert {flag.name for flag in received(sent).flags} == {"SNEAKING", "UNKNOWN_99"}


def test_a_position_that_is_not_a_number_is_left_to_the_caller():
    assert math.isnan(received(p.PlayerAuthInput(position=(math.nan, 0, 0))).position[0])


def test_an_old_client_may_stop_at_the_first_of_two_presence_bytes():
    codec, idle = p.codec_for(2168), p.PlayerAuthInput(position=HERE)
    data = codec.encode(idle)
    assert data.count(b"\1\0" * 5) == 1
    assert codec.decode(data.replace(b"\1\0" * 5, b"\0" * 5)) == idle
    with pytest.raises(ProtocolError, match="transaction: it is marked as absent"):
        codec.decode(bytes.fromhex("1e000000"))


def test_a_field_that_a_protocol_lacks_is_dropped():
    swing = p.Animate(p.Animation.SWING_ARM, 1, hand=p.Hand.OFF)
    assert received(swing, p.codec_for(2225)).hand is p.Hand.OFF
    assert received(swing, p.codec_for(2193)).hand is p.Hand.MAIN


def test_a_variant_that_a_protocol_lacks_is_refused():
    request = p.ItemStackRequest((p.StackRequest(-1, (p.CraftReservedAction("id", 1),)),))
    with pytest.raises(ProtocolError, match="2193 has no variant for CraftReservedAction"):
        p.codec_for(2193).encode(request)


@pytest.mark.parametrize(
    ("packet", "where"),
    [
        (
            p.PlayerAuthInput(position=HERE, block_actions=(p.BlockAction(0, BLOCK),) * 101),
            "PlayerAuthInput.block_actions",
        ),
        (
            p.ItemStackRequest((p.StackRequest(-1, (p.CreateAction(0),) * 129),)),
            "ItemStackRequest.requests: StackRequest.actions",
        ),
        (p.CommandRequest("x" * 40_000), "CommandRequest.line"),
    ],
)
def test_an_oversized_field_is_named(packet, where):
    with pytest.raises(ProtocolError, match=f"{where}: a length of"):
        received(packet)


def test_a_login_has_room_for_a_persona_skin():
    login = p.Login(NEWEST_PROTOCOL, p.ConnectionRequest("{}", "x" * 3_000_000))
    assert received(login) == login


def test_any_tuple_is_a_position_and_either_sign_a_block_id():
    position = namedtuple("BlockPos", "x y z")(*BLOCK)
    assert received(p.UpdateBlock(position, BEDROCK + 2**32)) == p.UpdateBlock(BLOCK, BEDROCK)
    assert received(p.LevelEvent(2001, position, BEDROCK + 2**32)).data == BEDROCK


def test_angles_wrap_around():
    assert received(p.MoveActorAbsolute(runtime_id=1, position=HERE, yaw=-90)).yaw == 270


def test_metadata_is_sorted_and_the_last_value_of_a_key_wins():
    key = p.MetadataKey
    sent = p.SetActorData(1, ((key.SCALE, 1), (key.NAME, "Daisy"), (key.SCALE, 0.5)))
    assert received(sent).metadata == ((key.NAME, "Daisy"), (key.SCALE, 0.5))


def test_flags_fill_two_signed_words():
    flags = p.flag_entries([p.ActorFlag.SNEAKING, p.ActorFlag.EATING, p.ActorFlag.BLOCKING])
    assert received(p.SetActorData(1, flags)).metadata == ((0, -(2**63) + 2), (92, 2**8))


def test_empty_text_and_empty_geometry_are_mended():
    assert CODEC.encode(p.Text(message="")) == CODEC.encode(p.Text(message=" "))
    assert CODEC.encode(listed(replace(SKIN, geometry="null\n"))) == CODEC.encode(listed(SKIN))


RECIPE = p.ShapedRecipe(id="r", width=0, height=0, ingredients=(), results=(), network_id=1)
CRASHERS = {
    "at most 4 parameters": p.Text(kind=p.TextType.TRANSLATION, message="k", parameters=("",) * 5),
    "sender of a message": p.Text(kind=p.TextType.CHAT, sender="é" * 129, message="Hi"),
    "cannot be 3 bytes": listed(replace(SKIN, cape=p.SkinImage(1, 1, b"rgb"))),
    "chunk radius of 97": p.ChunkRadiusUpdated(97),
    "65 sub-chunks": p.LevelChunk(x=0, z=0, sub_chunk_count=65, payload=b""),
    "dropped item cannot be empty": p.AddItemActor(1, 1, p.NO_ITEM, HERE),
    "see NO_ITEM": p.MobEquipment(1, p.Item(0)),
    "needs a Teleport": p.MovePlayer(1, HERE, mode=p.MoveMode.TELEPORT),
    "every group an item": p.CreativeContent((p.CreativeGroup(p.CreativeCategory.ITEMS),)),
    "needs a group": p.CreativeContent(items=(p.CreativeItem(1, RESULT, 0),)),
    "same network id": p.CraftingData((RECIPE, RECIPE)),
    "do not fill its grid": p.CraftingData((replace(RECIPE, width=1, height=1),)),
    "lower case": p.AvailableCommands(commands=(p.CommandData(name="Give"),)),
    "one short line": p.AvailableCommands(commands=(p.CommandData(name="a", description="\n"),)),
    "not listed": p.AvailableCommands(enums=(p.CommandEnum("Item", (0,)),)),
    "but not empty": p.StartGame(unique_id=1, runtime_id=1, position=HERE, base_game_version=""),
    "key 200 is not declared": p.SetActorData(1, ((200, 1),)),
    "SetTime.time: 2147483648 does not fit": p.SetTime(2**31),
    "MoveActorAbsolute.yaw": p.MoveActorAbsolute(runtime_id=1, position=HERE, yaw=math.inf),
}


@pytest.mark.parametrize("complaint", CRASHERS)
def test_what_the_game_cannot_take_is_not_encoded(complaint):
    with pytest.raises(ProtocolError, match=complaint):
        CODEC.encode(CRASHERS[complaint])


def test_a_number_must_be_declared_with_its_wire():
    @record()
    class Vague:
        count: Annotated[int, Since(2193)]

    with pytest.raises(TypeError, match="no layout of its own"):
        wire_of(Vague)
