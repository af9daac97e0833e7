"""Random play, much of it impossible, can neither make nor lose an item."""

import random
from collections import Counter

import pytest

from tests.server.inventory.support import BAG, CREATED, CURSOR, GRID, OFFHAND, WORN, Player, tally
from wildrock.protocol import packets as p
from wildrock.protocol.versions import PROTOCOLS
from wildrock.world import ItemStack

STACKS = [
    ItemStack("arrow", 40),
    ItemStack("arrow", 50),
    ItemStack("arrow", 9, meta=6),
    ItemStack("snowball", 12),
    ItemStack("iron_helmet"),
    ItemStack("carved_pumpkin", 3),
    ItemStack("magic:wand", 5),
]
PLACES = [*BAG[:10], *WORN[:2], *GRID[:2], OFFHAND, CURSOR, CREATED, (p.ContainerId.HOTBAR, 99)]
STEPS = 300


def random_action(player, rng):
    def somewhere(places):
        odd_ids = [0, rng.randrange(50), player.last_request_id, player.last_request_id - 2]
        return player.at(rng.choice(places), rng.choice(odd_ids) if rng.random() < 0.1 else None)

    filled = [place for place, item in player.client.slots.items() if item.id]
    source = somewhere(filled if filled and rng.random() < 0.9 else PLACES)
    destination = somewhere(PLACES)
    count = rng.choice([0, 1, 1, 1, 1, 2, 3, 12, 40, 255])
    likely = [
        p.TakeAction(count, source, destination),
        p.PlaceAction(count, source, destination),
        p.SwapAction(source, destination),
    ]
    rare = [
        p.DropAction(count, source),
        p.DestroyAction(count, source),
        p.ConsumeAction(count, source),
        p.CraftCreativeAction(1),
        p.CraftRecipeAction(1),
        p.MineBlockAction(source.slot, 0, source.stack_id),
    ]
    return rng.choice(likely * 8 + rare)


def random_request(player, rng):
    return player.prepare(*[random_action(player, rng) for _ in range(rng.choice([1, 1, 2, 3]))])


@pytest.mark.parametrize("seed", range(4))
def test_items_are_conserved_and_the_client_keeps_up(seed):
    rng = random.Random(seed)
    player = Player(*STACKS, protocol=PROTOCOLS[seed % len(PROTOCOLS)])
    player.may_throw = lambda stack: rng.random() < 0.8
    inventory, expected, granted = player.inventory, tally(STACKS), Counter()

    for _ in range(STEPS):
        match rng.randrange(15):
            case 0:
                stack = rng.choice(STACKS)
                expected[stack.name, stack.meta, stack.nbt] += inventory.add(stack)
            case 1:
                player.press_drop(rng.randrange(9), rng.randrange(4))
            case 2:
                player.screen.handle_close(p.ContainerClose(0))
            case 3:
                player.screen.pick(rng.choice(STACKS).with_count(1))
            case _:
                requests = [random_request(player, rng) for _ in range(rng.randint(1, 2))]
                before = inventory.snapshot()
                answers = player.submit(*requests)
                granted.update(answers)
                assert any(answers) or inventory.snapshot() == before

        stacks = [stack for stack in inventory.snapshot().stacks if stack]
        assert tally(stacks + player.thrown) == expected
        assert all(stack.count <= inventory.max_stack(stack.name) for stack in stacks)
        if rng.random() < 0.5:  # Otherwise the next step falls in the same tick.
            player.assert_in_step()

    assert min(granted[True], granted[False]) > STEPS / 10
