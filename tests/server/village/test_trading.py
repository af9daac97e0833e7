"""The trade screen, worked with the requests that the game sends."""

from dataclasses import replace

import pytest
from nbtlib import parse_nbt

from tests.entity.support import at, dropped, of_category
from tests.server.containers.support import Visitor
from tests.server.inventory.support import BAG, CREATED, CURSOR, PAYMENT
from wildrock.entity import Category, Cause, Damage
from wildrock.entity.components.trading import Trader
from wildrock.entity.mobs import VILLAGER
from wildrock.entity.village.offers import Offer
from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, decode_nbt
from wildrock.protocol.versions import PROTOCOLS
from wildrock.server.testing import Simulation
from wildrock.server.wire.items import item_to_wire
from wildrock.world import ChunkPos, ItemStack
from wildrock.world.item_nbt import stack_from_nbt
from wildrock.world.tables import load_tables

WHEAT, EMERALD = ItemStack("wheat", 64), ItemStack("emerald", 10)
OFFERS = (
    Offer(wants=[ItemStack("wheat", 20)], gives=ItemStack("emerald"), max_uses=2, trader_exp=5),
    Offer(wants=[ItemStack("emerald"), ItemStack("wheat", 6)], gives=ItemStack("bread", 6)),
    Offer(wants=[ItemStack("emerald")], gives=ItemStack("cake"), tier=1),
)
FOR_WHEAT, FOR_BREAD, FOR_CAKE = range(3)
A, B = PAYMENT


class Customer(Visitor):
    @property
    def offers(self):
        return decode_nbt(self.bot.received(p.UpdateTrade)[-1].offers, Flavour.NETWORK)["Recipes"]

    def greet(self, villager):
        self.bot.interact(villager)
        self.wait()
        return self.client.window

    def buying(self, index, consume, count, *, times=1, to=BAG[8], action=p.CraftRecipeAction):
        offer = self.offers[index]
        number = int(offer["netId"])
        self.client.results[number] = [item_to_wire(stack_from_nbt(offer["sell"]), self.version)]
        return [
            action(number, times),
            p.CraftResultsAction((), times),
            *(p.ConsumeAction(n, self.at(place)) for place, n in consume.items()),
            p.PlaceAction(count, self.at(CREATED, self.last_request_id - 2), self.at(to)),
        ]

    def buy(self, *arguments, **options):
        return self.ask(*self.buying(*arguments, **options))

    def told_of(self, mob, key):
        about = (d for d in self.bot.received(p.SetActorData) if d.runtime_id == mob.runtime_id)
        return [value for data in about for k, value in data.metadata if k == key][-1]


def market(**options):
    """Alex, with wheat and emeralds laid out before a farmer."""
    sim = Simulation(**options)
    farmer = sim.spawn(VILLAGER, at(0, 3), "farmer")
    farmer.get(Trader).offers = OFFERS
    alex = Customer(sim, "Alex", WHEAT, EMERALD)
    assert alex.greet(farmer).kind is p.WindowType.TRADE
    assert alex.move(64, BAG[0], A)
    assert alex.move(10, BAG[1], B)
    return sim, farmer, alex


def test_the_screen_opens_as_the_game_needs_it():
    _, farmer, alex = market()
    (update,) = alex.bot.received(p.UpdateTrade)
    assert (update.name, update.trader_unique_id) == ("entity.villager.farmer", farmer.runtime_id)
    assert not alex.bot.received(p.ContainerOpen)
    assert [int(offer["tier"]) for offer in alex.offers] == [0, 0, 1]
    assert alex.told_of(farmer, p.MetadataKey.TRADE_TARGET) == alex.player.runtime_id
    assert alex.told_of(farmer, p.MetadataKey.MAX_TRADE_TIER) == 4

    alex.bot.send(p.ContainerClose(p.WindowId.NONE))  # The game never gives this screen's number.
    alex.wait()

    assert alex.bot.received(p.ContainerClose) == [p.ContainerClose(p.WindowId.NONE)]
    assert alex.told_of(farmer, p.MetadataKey.TRADE_TARGET) == 0
    assert [stack for stack in alex.inventory if stack] == [WHEAT, EMERALD]
    assert not alex.move(1, BAG[0], A)


def test_trading_sells_out_promotes_and_restocks():
    sim, farmer, alex = market()
    farmer.get(Trader).restock_time = 50
    assert not alex.buy(FOR_CAKE, {B: 1}, 1)

    assert alex.buy(FOR_WHEAT, {A: 40}, 2, times=2)
    assert (alex.sees(A), alex.sees(BAG[8])) == (("wheat", 24), ("emerald", 2))
    assert alex.told_of(farmer, p.MetadataKey.TRADE_EXPERIENCE) == 10
    assert alex.told_of(farmer, p.MetadataKey.TRADE_TIER) == 1
    assert alex.bot.received(p.UpdateTrade)[-1].tier == 1
    assert alex.offers[FOR_WHEAT]["uses"] == 2
    assert not alex.buy(FOR_WHEAT, {A: 20}, 1)
    assert alex.buy(FOR_CAKE, {B: 1}, 1, to=CURSOR)
    assert alex.buy(
        FOR_BREAD, {B: 1, A: 6}, 6, to=BAG[7], action=lambda *a: p.AutoCraftRecipeAction(*a, ())
    )

    alex.wait(50)
    assert alex.offers[FOR_WHEAT]["uses"] == 0
    sim.run_until(lambda: alex.player.experience.level > 0)
    alex.assert_in_step()


@pytest.mark.parametrize(
    ("offer", "consume", "count", "times"),
    [
        (FOR_WHEAT, {A: 19}, 1, 1),
        (FOR_WHEAT, {A: 21}, 1, 1),
        (FOR_WHEAT, {}, 1, 1),
        (FOR_WHEAT, {A: 20}, 2, 1),
        (FOR_WHEAT, {A: 20}, 2, 2),
        (FOR_WHEAT, {A: 60}, 3, 3),
        (FOR_WHEAT, {}, 1, 0),
        (FOR_WHEAT, {A: 10, B: 10}, 1, 1),
        (FOR_BREAD, {B: 1}, 6, 1),
        (FOR_BREAD, {B: 1, A: 6}, 5, 1),
    ],
)
def test_a_bad_bargain_changes_nothing(offer, consume, count, times):
    _, farmer, alex = market(pinned_radius=None)
    before = alex.inventory.snapshot()
    assert not alex.buy(offer, consume, count, times=times)
    assert (alex.inventory.snapshot(), farmer.get(Trader).offers) == (before, OFFERS)
    alex.assert_in_step()


def test_one_request_cannot_outrun_the_stock_or_name_an_offer_that_is_not_there():
    _, farmer, alex = market()
    once = alex.buying(FOR_WHEAT, {A: 20}, 1)
    assert not alex.ask(*once * 3)
    for number in (1, once[0].recipe_network_id - 1, once[0].recipe_network_id + len(OFFERS)):
        assert not alex.ask(p.CraftRecipeAction(number), *alex.buying(FOR_WHEAT, {A: 20}, 1)[1:])
    assert alex.ask(*alex.buying(FOR_WHEAT, {A: 20}, 1) * 2)
    assert farmer.get(Trader).available(FOR_WHEAT) == 0


@pytest.mark.parametrize("ending", ["hurt", "killed", "removed", "far", "new job"])
def test_the_payment_comes_back_when_the_trader_breaks_off(ending):
    _, farmer, alex = market(pinned_radius=None)
    late = alex.prepare(*alex.buying(FOR_WHEAT, {A: 20}, 1))
    {
        "hurt": lambda: farmer.hurt(Damage(1, Cause.MAGIC)),
        "killed": farmer.kill,
        "removed": farmer.remove,
        "far": lambda: farmer.teleport(at(0, 12)),
        "new job": lambda: farmer.enter("mason"),
    }[ending]()
    assert alex.submit(late) == [False]
    assert alex.client.window is None
    assert [stack for stack in alex.inventory if stack] == [WHEAT, EMERALD]
    alex.assert_in_step()


def test_a_customer_who_dies_drops_the_payment_and_frees_the_trader():
    sim, farmer, alex = market()
    sam = Customer(sim, "Sam", at=at(1, 1))
    assert sam.greet(farmer) is None
    alex.player.kill()
    alex.wait()
    assert sam.greet(farmer)
    assert dropped(sim) == [("emerald", 10), ("wheat", 64)]


@pytest.mark.parametrize("ending", ["leave", "crash"])
def test_both_sides_of_a_trade_outlast_a_restart(tmp_path, ending):
    sim, farmer, alex = market(folder=tmp_path)
    farmer.get(Trader).restock_time = 100
    assert alex.buy(FOR_WHEAT, {A: 40}, 2, times=2)
    if ending == "leave":
        alex.bot.leave()
        assert farmer.get(Trader).customer is None
        sim.close()
    else:
        sim.game.saver.save().result()
        sim.crash()

    sim = Simulation(folder=tmp_path)
    again = sim.entities.by_unique_id(farmer.unique_id)
    trader, inventory = again.get(Trader), sim.join("Alex").player.inventory
    assert (again.looks.variant, again.looks.skin_id) == (1, farmer.looks.skin_id)
    assert (trader.tier, trader.experience) == (1, 10)
    assert trader.offers == (replace(OFFERS[0], uses=2), *OFFERS[1:])
    assert sorted((s.name, s.count) for s in inventory if s) == [
        ("minecraft:emerald", 12),
        ("minecraft:wheat", 24),
    ]
    sim.run_until(lambda: trader.available(FOR_WHEAT), 100)
    sim.close()


LIBRARIAN = """{
    identifier: "minecraft:villager_v2", UniqueID: -77L, Pos: [0.5f, -60f, 3.5f], IsBaby: 0b,
    Variant: 5, MarkVariant: 3, SkinID: 2, TradeTier: 2, TradeExperience: 80,
    Offers: {
        TierExpRequirements: [{0: 0}, {1: 10}, {2: 70}, {3: 150}, {4: 250}],
        Recipes: [
            {buyA: {Name: "minecraft:emerald", Count: 7b, Damage: 32767s}, buyCountA: 5,
             buyB: {Name: "minecraft:book", Count: 1b, Damage: 32767s}, buyCountB: 1,
             sell: {Name: "minecraft:enchanted_book", Count: 1b, Damage: 0s,
                    tag: {ench: [{id: 26s, lvl: 1s}]}},
             demand: 2, priceMultiplierA: 0.2f, maxUses: 12, uses: 3, tier: 2, traderExp: 10,
             rewardExp: 0b},
            {buyA: {Name: "minecraft:dye", Count: 5b, Damage: 0s},
             sell: {Name: "minecraft:emerald", Count: 1b, Damage: 0s}, maxUses: 12, tier: 1},
            {buyA: {Name: "minecraft:emerald", Count: 1b, Damage: 0s},
             sell: {Name: "some_addon:gem", Count: 1b, Damage: 0s}, maxUses: 12, tier: 0}
        ]
    }
}"""


def test_an_imported_villager_keeps_its_own_offers():
    sim = Simulation()
    assert sim.game.visitors.receive(ChunkPos(0, 0), parse_nbt(LIBRARIAN))
    librarian = sim.entities.by_unique_id(-77)
    assert (librarian.states, librarian.looks.mark_variant) == (("librarian",), 3)
    alex = Customer(sim, "Alex", EMERALD, ItemStack("book"))
    alex.greet(librarian)
    assert [offer["buyA"]["Name"] for offer in alex.offers] == [EMERALD.name, "minecraft:ink_sac"]

    assert alex.move(10, BAG[0], A)
    assert alex.move(1, BAG[1], B)
    assert alex.buy(0, {A: 7, B: 1}, 1)

    assert b"ench" in alex.inventory[8].nbt
    assert not of_category(sim, Category.OTHER) + of_category(sim, Category.ITEM)
    (saved,) = sim.entities.save_snapshot([librarian])
    book, _, gem = saved.to_nbt()["Offers"]["Recipes"]
    assert (book["uses"], book["demand"], book["buyCountA"]) == (4, 2, 5)
    assert (gem["sell"]["Name"], saved.to_nbt()["TradeExperience"]) == ("some_addon:gem", 90)


def test_every_offer_is_of_items_that_every_client_has_and_fits_its_slots():
    tables = load_tables()
    traders = [c for s in VILLAGER.states.values() for c in s.components if isinstance(c, Trader)]
    offers = [o for t in traders for tier in t.table for group in tier.groups for o in group]
    assert len(traders) == 13
    for stack in (stack for offer in offers for stack in (*offer.wants, offer.gives)):
        assert stack.count <= tables.items.max_stack(stack.name), stack
        assert all(tables.for_protocol(n).item(stack.name).name == stack.name for n in PROTOCOLS)


@pytest.mark.parametrize("state", ["baby", "nitwit"])
def test_children_and_nitwits_have_nothing_to_sell(state):
    sim = Simulation()
    assert Customer(sim).greet(sim.spawn(VILLAGER, at(0, 3), state)) is None
