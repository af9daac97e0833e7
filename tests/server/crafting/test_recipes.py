import pytest

from tests.server.inventory.support import (
    BAG,
    CREATED,
    CURSOR,
    GRID,
    TABLE,
    Player,
    recipes,
    tables,
)
from wildrock.protocol import packets as p
from wildrock.protocol.versions import NEWEST_PROTOCOL, PROTOCOLS
from wildrock.server.crafting.ingredients import names_for
from wildrock.server.crafting.recipes import RecipeBook
from wildrock.server.inventory.window import Window
from wildrock.server.wire.tables import numbered_recipe
from wildrock.world import BlockPos, ItemStack
from wildrock.world.item_nbt import with_damage
from wildrock.world.tables.records import ANY_META

LETTERS = {
    "o": "oak_planks",
    "b": "birch_planks",
    "l": "oak_log",
    "/": "stick",
    "m": "milk_bucket",
    "s": "sugar",
    "e": "brown_egg",
    "w": "wheat",
    "i": "iron_ingot",
    "f": "flint",
}


def laid_out(picture, count=1, protocol=NEWEST_PROTOCOL):
    """A player with this in the grid, at a table if it has nine cells, and the filled places."""
    player, cells = Player(protocol=protocol), picture.replace("|", "")
    grid, places = player.inventory.grid, GRID
    if len(cells) == len(TABLE):
        player.screen.show(Window(p.WindowType.WORKBENCH, BlockPos(0, 0, 0)))
        grid, places = player.inventory.table_grid, TABLE
    for index, letter in enumerate(cells):
        grid[index] = ItemStack(LETTERS[letter], count) if letter in LETTERS else None
    player.screen.flush()
    return player, [at for at, letter in zip(places, cells, strict=True) if letter in LETTERS]


def each(places, count=1):
    return dict.fromkeys(places, count)


@pytest.mark.parametrize(
    ("picture", "recipe", "count"),
    [
        ("..|.l", "oak_planks", 4),
        (".o|.b", "stick", 4),
        ("...|..o|..o", "stick", 4),
        ("oo.|o/.|./.", "wooden_axe", 1),
        (".ob|./o|./.", "wooden_axe", 1),
        ("f.|.i", "flint_and_steel", 1),
        ("..i|...|f..", "flint_and_steel", 1),
    ],
)
@pytest.mark.parametrize("protocol", [PROTOCOLS[0], NEWEST_PROTOCOL])
def test_a_recipe_works_moved_mirrored_and_from_mixed_woods(picture, recipe, count, protocol):
    player, cells = laid_out(picture, protocol=protocol)

    assert player.craft(recipe, each(cells), {CURSOR: count})

    assert player.inventory.take_all() == [ItemStack(recipe, count)]


@pytest.mark.parametrize(
    ("picture", "recipe", "count"),
    [
        ("oo|..", "stick", 4),
        ("o.|.o", "stick", 4),
        ("o..|...|o..", "stick", 4),
        ("o.|l.", "stick", 4),
        ("oo|o.", "stick", 4),
        ("./.|o/.|oo.", "wooden_axe", 1),
        ("ff|..", "flint_and_steel", 1),
        ("fi|i.", "flint_and_steel", 1),
    ],
)
def test_a_wrong_layout_makes_nothing(picture, recipe, count):
    player, cells = laid_out(picture)
    before = player.inventory.snapshot()

    assert not player.craft(recipe, each(cells), {CURSOR: count})

    assert player.inventory.snapshot() == before
    player.assert_in_step()


def test_shift_crafts_many_into_several_slots_and_needs_no_correction():
    player, cells = laid_out("l.|..", count=40)
    player.sent.clear()

    assert player.craft(
        "oak_planks", each(cells, 33), {BAG[9]: 64, BAG[10]: 64, BAG[11]: 4}, times=33
    )

    assert (player.inventory.count("oak_planks"), player.inventory.grid[0].count) == (132, 7)
    player.assert_in_step()
    assert [type(packet) for packet in player.sent] == [p.ItemStackResponse]


@pytest.mark.parametrize(
    ("consumed", "taken", "times"),
    [
        ((), 4, 1),
        ((1,), 4, 1),
        ((2, 1), 4, 1),
        ((1, 1), 5, 1),
        ((1, 1), 3, 1),
        ((1, 1), 8, 2),
        ((2, 2), 8, 1),
        ((), 4, 0),
    ],
)
def test_a_craft_must_be_paid_for_exactly_and_taken_whole(consumed, taken, times):
    player, cells = laid_out("o.|o.", count=5)
    before = player.inventory.snapshot()

    paid = dict(zip(cells, consumed, strict=False))
    assert not player.craft("stick", paid, {CURSOR: taken}, times=times)

    assert player.inventory.snapshot() == before


def test_a_cake_leaves_its_buckets_once():
    player, cells = laid_out("mmm|ses|www")
    cake, buckets = {CURSOR: 1}, each(TABLE[:3])
    again = [p.CreateAction(1), p.PlaceAction(3, player.at(CREATED), player.at(BAG[0]))]

    assert not player.craft("cake", each(cells), cake)
    assert not player.craft("cake", each(cells), cake, buckets, {BAG[0]: 1})
    assert not player.ask(*player.crafting("cake", each(cells), (cake, buckets)), *again)
    assert player.craft("cake", each(cells), cake, buckets)

    player.assert_in_step()
    assert player.inventory.take_all() == [ItemStack("cake"), *[ItemStack("bucket")] * 3]


def test_the_recipe_book_crafts_from_the_bag_but_needs_a_table_for_a_pickaxe():
    player = Player(
        ItemStack("oak_planks", 4), ItemStack("cherry_planks", 9), ItemStack("stick", 9)
    )
    paid, made = {BAG[0]: 4, BAG[1]: 2, BAG[2]: 4}, {BAG[0]: 1, BAG[3]: 1}

    assert not player.craft("wooden_pickaxe", paid, made, times=2, auto=True)
    assert not player.move(1, BAG[0], TABLE[0])
    player.screen.show(Window(p.WindowType.WORKBENCH, BlockPos(0, 0, 0)))
    assert not player.craft("wooden_pickaxe", {BAG[0]: 4, BAG[2]: 6}, made, times=2, auto=True)
    assert not player.craft("wooden_pickaxe", paid, {BAG[3]: 2}, times=2, auto=True)
    assert player.craft("wooden_pickaxe", paid, made, times=2, auto=True)

    assert player.inventory.count("wooden_pickaxe") == 2
    player.assert_in_step()


def test_a_furnace_recipe_does_not_work_in_a_grid():
    player = Player(ItemStack("beef"))
    number = next(
        n
        for n in range(1, 5000)
        if numbered_recipe(player.version, n).results == (ItemStack("cooked_beef"),)
    )

    assert not player.ask(
        p.AutoCraftRecipeAction(number, 1, ()),
        p.ConsumeAction(1, player.at(BAG[0])),
        p.TakeAction(1, player.at(CREATED), player.at(CURSOR)),
    )


@pytest.mark.parametrize(("damages", "mended"), [((200, 240), 178), ((10, 20), 0)])
def test_two_worn_tools_make_one_with_their_uses_and_a_twentieth_more(damages, mended):
    player = Player()
    for cell, damage in zip((0, 3), damages, strict=True):
        player.inventory.grid[cell] = with_damage(ItemStack("iron_axe"), damage)
    player.screen.flush()

    assert player.craft("repair", each(GRID[::3]), {CURSOR: 1})

    player.assert_in_step()
    assert player.inventory.take_all() == [with_damage(ItemStack("iron_axe"), mended)]


@pytest.mark.parametrize("names", [("iron_axe", "iron_hoe"), ("stick", "stick"), ("iron_axe",)])
def test_nothing_else_can_be_repaired(names):
    player = Player()
    for cell, name in enumerate(names):
        player.inventory.grid[cell] = ItemStack(name)
    player.screen.flush()

    assert not player.craft("repair", each(GRID[: len(names)]), {CURSOR: 1})


def test_every_recipe_that_clients_are_sent_can_be_crafted_both_ways():
    version, items = tables().for_protocol(NEWEST_PROTOCOL), tables().items
    book = RecipeBook(version, items)
    offered = [r for name, r in recipes(NEWEST_PROTOCOL).items() if name != "repair"]
    assert len(offered) > 1900

    for sent in offered:
        recipe, grid = numbered_recipe(version, sent.network_id), [None] * 9
        width = getattr(recipe, "width", 3)
        for index, cell in enumerate(recipe.ingredients):
            if cell:
                name = min(name for name in names_for(cell, items) if name in items)
                stack = ItemStack(name, meta=0 if cell.meta == ANY_META else cell.meta)
                grid[index // width * 3 + index % width] = stack
        assert recipe.id == sent.id
        for plan in (book.from_grid, book.from_anywhere):
            assert plan(sent.network_id, 1, grid).is_paid_by(list(filter(None, grid))), recipe.id
