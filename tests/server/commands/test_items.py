from tests.server.commands.support import done, refused
from tests.server.support import items_on_the_ground
from wildrock.world import BlockPos, ItemStack


def test_give_fills_stacks_for_each_player(sim, steve):
    alex = sim.join("Alex")

    assert done(sim, steve, "/give @a minecraft:snowball 20") == [
        "Gave 20 snowball to Steve, Alex."
    ]
    done(sim, steve, "/give @s Bed 1 14")

    snowballs = [ItemStack("snowball", 16), ItemStack("snowball", 4)]
    assert list(steve.player.inventory)[:3] == [*snowballs, ItemStack("bed", 1, 14)]
    assert list(alex.player.inventory)[:3] == [*snowballs, None]


def test_what_does_not_fit_is_dropped(sim, steve):
    done(sim, steve, f"/give @s stone {36 * 64 + 100}")

    assert (steve.player.inventory.count("stone"), items_on_the_ground(sim)) == (
        36 * 64,
        {"stone": 100},
    )


def test_give_refuses_with_a_reason(sim, steve):
    for line, reason in {
        "give @s unobtainium": "expected an item",
        "give @s wool": "expected an item",
        "give @s air": "expected an item",
        "give @s stone 0": "from 1 to 32767",
        "give @s iron_sword 32767": "At most 512",
    }.items():
        assert reason in refused(sim, steve, line)
    assert not any(steve.player.inventory)


def test_clear_counts_and_takes_by_item_data_and_number(sim, steve):
    inventory = steve.player.inventory
    for what in ("stone 100", "bed 1 14", "bed 1 3"):
        sim.command(f"give Steve {what}")

    assert done(sim, steve, "/clear @s stone -1 0") == ["Steve has 100 matching items."]
    done(sim, steve, "/clear @s stone -1 70")
    done(sim, steve, "/clear @s bed 14")
    assert list(filter(None, inventory)) == [ItemStack("stone", 30), ItemStack("bed", 1, 3)]

    assert done(sim, steve, "/clear") == ["Removed 31 items from Steve."]
    assert refused(sim, steve, "/clear") == "Steve has no matching items."


def test_give_can_name_an_item(sim, steve):
    done(sim, steve, '/give @s name_tag 1 0 {"wildrock:name": "Dolly"}')

    assert steve.player.inventory[0].custom_name == "Dolly"
    for components in ('{"minecraft:keep_on_death": {}}', '{"wildrock:name": 3}', "{", "Dolly"):
        assert "expected components" in refused(sim, steve, f"/give @s stone 1 0 {components}")


def test_replaceitem_sets_keeps_and_empties_a_players_slots(sim, steve):
    inventory = steve.player.inventory
    inventory.selected_slot = 2

    assert done(sim, steve, "/replaceitem entity @s slot.inventory 26 bed 1 14") == [
        "Replaced slot.inventory 26 of Steve with 1 bed."
    ]
    done(sim, steve, "/replaceitem entity @s slot.armor.feet 0 keep iron_boots")
    done(sim, steve, "/replaceitem entity @s slot.weapon.mainhand 0 stone 5")
    assert "Kept" in refused(sim, steve, "/replaceitem entity @s slot.hotbar 2 keep dirt")
    assert (inventory[35], inventory.armour[3], inventory.held) == (
        ItemStack("bed", 1, 14),
        ItemStack("iron_boots"),
        ItemStack("stone", 5),
    )
    done(sim, steve, "/replaceitem entity @s slot.hotbar 2 destroy air")
    assert inventory.held is None


def test_replaceitem_reaches_both_halves_of_a_double_chest(sim, steve):
    sim.fill((0, -60, 3), (1, -60, 3), "chest")

    done(sim, steve, "/replaceitem block 0 -60 3 slot.container 53 apple 9")

    assert sim.game.containers.at(BlockPos(1, -60, 3)).stacks[26] == ItemStack("apple", 9)


def test_replaceitem_refuses_with_a_reason(sim, steve):
    sim.set_block((0, -60, 3), "furnace")
    sim.spawn("minecraft:pig", (3, -60, 0))
    for line, reason in {
        "entity @s slot.hotbar 9 stone": "only 0 to 8",
        "entity @s slot.weapon.offhand 1 stone": "only 0.",
        "entity @s slot.hotbar 0 ender_pearl 17": "at most 16",
        "entity @s slot.armor.head 0 stone": "cannot be worn",
        "entity @e[type=pig] slot.hotbar 0 stone": "Only players",
        "block 0 -60 3 slot.container 3 coal": "only 0 to 2",
        "block 0 -61 3 slot.container 0 coal": "no chest, barrel or furnace",
        "block 0 999 3 slot.container 0 coal": "no chest, barrel or furnace",
    }.items():
        assert reason in refused(sim, steve, f"/replaceitem {line}")
    assert not any(steve.player.inventory.snapshot().stacks)
