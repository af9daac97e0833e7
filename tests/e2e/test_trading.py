"""bedrock-protocol trades with a villager, knowing only what the server has sent."""

from tests.e2e.survivor import BAG, CREATED, Survivor

EMERALD, VILLAGER = "minecraft:emerald", "minecraft:villager_v2"
PAYMENT = ("trade2_ingredient1", 4)
EXPERIENCE_FOR_TIER_1 = 10
SUMMONS = 12
"""About one villager in nine is a child or a nitwit."""


def test_selling_to_a_villager_earns_emeralds_and_promotes_it(launch):
    server = launch({"gamemode": "survival"}).wait_until_started()
    with Customer(server.port).wait_until_spawned() as alex:
        offers = meet_a_trader(server, alex)
        offer = next(each for each in offers if each["sell"]["Name"] == EMERALD)
        goods, sales = offer["buyA"], EXPERIENCE_FOR_TIER_1 // offer["traderExp"]

        for _ in range(sales):
            server.command(f"give Alex {goods['Name']} {goods['Count']}", expect="Gave")
            alex.sell(offer)

        alex.expect("update_trade", lambda update: update["trade_tier"] > 0)
        alex.wait_for_actor("minecraft:xp_orb")
        alex.close()
        assert alex.sight.inventory == {EMERALD: sales}


def meet_a_trader(server, alex):
    for _ in range(SUMMONS):
        server.command("summon villager 0.5 -60 2.5", expect="Summoned")
        if offers := alex.greet(server):
            return offers
        server.command("kill @e[type=villager]", expect="Killed")
        alex.wait_until(lambda: not alex.villagers(), "the villager going")
    raise AssertionError("no villager would trade")


class Customer(Survivor):
    def villagers(self):
        return [a for a in list(self.sight.actors.values()) if a.kind == VILLAGER and not a.removed]

    def greet(self, server):
        """Use the villager, and return its offers if it has any."""
        self.wait_until(self.villagers, "a villager")
        server.command("tp @e[type=villager] Alex", expect="Teleported")
        target = {"entity_runtime_id": self.villagers()[0].runtime_id, "action_type": "interact"}
        self._transact("item_use_on_entity", 0, target)
        self.catch_up()
        self.catch_up()  # The offers leave at the end of the tick that answers the first.
        updates = self.received("update_trade")
        return plain(updates[-1]["offers"])["Recipes"] if updates else None

    def sell(self, offer):
        name, price = offer["buyA"]["Name"], offer["buyA"]["Count"]
        self.move(price, self.find(name), PAYMENT)
        numbers = {name: number for number, name in self.sight.item_names.items()}
        self._other_slots[CREATED] = {"network_id": numbers[EMERALD], "count": 1, "stack_id": 0}
        self._submit(
            [
                ("craft_recipe", {"recipe_network_id": offer["netId"], "times_crafted": 1}),
                ("consume", {"count": price, "source": self._ref(PAYMENT)}),
                self._placing(1, CREATED, (BAG, 8)),
            ]
        )

    def _note(self, kind, data):
        if kind == "update_trade":
            self.window = {key: data[key] for key in ("window_id", "window_type")}
        super()._note(kind, data)


def plain(tag):
    """prismarine-nbt's form of a tag, without the types."""
    match tag:
        case {"type": "compound", "value": fields}:
            return {name: plain(field) for name, field in fields.items()}
        case {"type": "list", "value": {"type": kind, "value": items}}:
            return [plain({"type": kind, "value": item}) for item in items]
    return tag["value"]
