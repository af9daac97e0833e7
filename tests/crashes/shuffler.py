"""The crash test's plugin: it keeps numbered items moving, and prints each move.

An item is named `NUMBER@MOVE`, after the last move that it made.
"""

import os
from dataclasses import replace
from functools import partial
from random import Random

from wildrock.entity import ItemBehaviour, Mob, Slot
from wildrock.entity.mobs import COW
from wildrock.entity.saves.drafts import DRAFTS_PER_TICK
from wildrock.plugins import Sender
from wildrock.world import ChunkPos, ItemStack

ITEMS = 24
"""No more than one chest holds."""
TOKEN = ItemStack("wooden_sword")
FLOOR = -60
NEAR, FAR = ChunkPos(0, 0), ChunkPos(40, 0)
"""Only a pin keeps the far chunk loaded."""
PORTER = replace(COW, id="crashes:porter", goals=(), components=())

_CROWD = 2 * DRAFTS_PER_TICK
"""Enough for every save to be drafted."""
_TICKS_PINNED = 25


def setup(plugin):
    plugin.add_mob(PORTER)
    shuffler = Shuffler(plugin.server)

    @plugin.command
    def stock(sender: Sender) -> None:
        """Furnish a new world."""
        shuffler.stock()
        sender.reply("Stocked.")

    @plugin.command
    def census(sender: Sender) -> None:
        """List every numbered item."""
        names = " ".join(stack.custom_name for stack, _ in shuffler.holdings())
        sender.reply(f"Census: [{names}]" if shuffler.sites() == [NEAR, FAR] else "Census: wait")

    @plugin.command
    def shuffle(sender: Sender, seed: int, moves: int) -> None:
        """Go on from this many moves."""
        shuffler.random, shuffler.moves = Random(seed), moves
        plugin.every(1, shuffler.move_one)
        plugin.every(_TICKS_PINNED, shuffler.toggle_pin)
        sender.reply("Shuffling.")

    @plugin.command
    def sabotage(sender: Sender) -> None:
        """Have saves overlook what a mob takes or gives up once it is drafted."""
        Mob._revision = property(lambda mob: 0, lambda mob, value: None)
        sender.reply("Sabotaged.")


class Shuffler:
    def __init__(self, game):
        self._game = game
        self.random, self.moves = Random(0), 0
        game.residency.pinned = frozenset({NEAR, FAR})

    def sites(self):
        return [site for site in (NEAR, FAR) if self._game.world.is_loaded(site)]

    def stock(self):
        spots = [_spot(site, 5 + 2 * n, 12) for site in (NEAR, FAR) for n in range(4)]
        spots += [(-4 - 2 * (n // 15), FLOOR, 2 * (n % 15) - 14) for n in range(_CROWD)]
        for spot in spots:
            self._game.entities.spawn(PORTER, spot).persistent = True
        for site in (NEAR, FAR):
            self._game.set_block(_spot(site, 4, 4), "chest")
        for number in range(ITEMS):
            self._chest(NEAR).add(TOKEN.with_custom_name(f"{number}@0"))

    def toggle_pin(self):
        self._game.residency.pinned ^= {FAR}

    def holdings(self):
        """Each item that is within reach, and a function that takes it from where it is."""
        inventories = [player.inventory for player in self._game.players]
        chests = [chest for chest in map(self._chest, self.sites()) if chest is not None]
        for slots in (*inventories, *chests):
            for slot in range(len(slots)):
                if slots[slot]:
                    yield slots[slot], partial(slots.__setitem__, slot, None)
        for entity in self._game.entities.snapshot():
            if isinstance(entity.behaviour, ItemBehaviour):
                yield entity.behaviour.stack, entity.remove
            elif isinstance(entity, Mob) and (held := entity.equipment[Slot.HAND]):
                yield held, partial(entity.equipment.put, Slot.HAND, None)

    def move_one(self):
        if not (holdings := list(self.holdings())):
            return
        stack, take = self.random.choice(holdings)
        place, put = self.random.choice(list(self._places()))
        self.moves += 1
        name = f"{stack.custom_name.partition('@')[0]}@{self.moves}"
        # Unbuffered and first, so that no save can hold a move that was never printed.
        os.write(1, f"Moved {name} to {place}\n".encode())
        take()
        put(TOKEN.with_custom_name(name))

    def _places(self):
        entities = self._game.entities
        for player in self._game.players:
            yield "an inventory", player.inventory.add
        for site in self.sites():
            which = "near" if site == NEAR else "far"
            yield f"the {which} chest", self._chest(site).add
            yield f"the {which} ground", partial(entities.drop_item, at=_spot(site, 9, 6))
            porters = entities.actors_near(_spot(site, 8, 12), 6)
            if free := [p for p in porters if isinstance(p, Mob) and not p.equipment[Slot.HAND]]:
                hands = self.random.choice(free).equipment
                yield f"a {which} mob", partial(hands.put, Slot.HAND)

    def _chest(self, site):
        return self._game.container_at(_spot(site, 4, 4))


def _spot(site, x, z):
    return (16 * site.x + x, FLOOR, 16 * site.z + z)
