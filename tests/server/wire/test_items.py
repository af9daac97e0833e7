import pytest
from nbtlib import Compound, Int

from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets import NO_ITEM, InventoryContent, codec_for
from wildrock.server.wire.items import item_to_wire
from wildrock.world import ItemStack


@pytest.fixture
def seen(version, received):
    def seen(stack, stack_id=None):
        return received(InventoryContent(0, (item_to_wire(stack, version, stack_id),))).items[0]

    return seen


def test_an_empty_slot_has_no_stack_id(seen):
    assert seen(None, stack_id=5) == NO_ITEM


def test_a_stack_keeps_its_count_meta_data_and_id(seen, version):
    nbt = encode_nbt(Compound(Damage=Int(7)), Flavour.LITTLE_ENDIAN)
    item = seen(ItemStack("arrow", 12, 6, nbt), stack_id=99)

    assert version.item_names[item.id] == "minecraft:arrow"
    assert (item.count, item.meta, item.stack_id, item.block_id) == (12, 6, 99, 0)
    assert item.extra.nbt == nbt


def test_a_block_carries_its_hash(seen):
    assert seen(ItemStack("oak_log")).block_id == 825916963
    assert seen(ItemStack("bedrock")).block_id == -173245189


def test_a_negative_hash_is_written_unsigned_in_a_stack(version, protocol):
    packet = InventoryContent(0, (item_to_wire(ItemStack("bedrock"), version),))
    assert bytes.fromhex("fbf9b1ad0f") in codec_for(protocol).encode(packet)  # 0xF5AC7CFB


def test_only_a_shield_has_a_blocking_tick(seen):
    assert seen(ItemStack("shield")).extra.blocking_tick == 0
    assert seen(ItemStack("stick")).extra.blocking_tick is None


@pytest.mark.parametrize("name", ["magic:wand", "air", "red_wool_slab"])
def test_what_the_client_cannot_draw_gets_a_stand_in(seen, version, name):
    item = seen(ItemStack(name, 3, meta=9))

    assert version.item_names[item.id] == "minecraft:info_update"
    assert (item.count, item.meta) == (3, 0)


def test_a_negative_meta_from_a_save_can_be_sent(seen):
    assert seen(ItemStack("stick", meta=-1)).meta == 32767
