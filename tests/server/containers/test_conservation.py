"""Two players at random, much of it impossible or cut short, neither make nor lose an item."""

import random
from collections import Counter

import pytest

from tests.server.containers.support import EAST, HERE, WEST, Visitor, stock
from tests.server.inventory.support import (
    BAG,
    CHEST,
    CREATED,
    CURSOR,
    FUEL,
    GRID,
    INGREDIENT,
    RESULT,
    TABLE,
)
from wildrock.protocol import packets as p
from wildrock.server.blocks.breaking import destroy
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ItemStack

# Whatever is crafted, smelted or burnt here, the iron in it stays the same, counted in nuggets.
IRON = {
    "iron_nugget": 1,
    "iron_ingot": 9,
    "raw_iron": 9,
    "iron_trapdoor": 36,
    "iron_block": 81,
    "bucket": 27,
    "lava_bucket": 27,
}
KIT = [
    ItemStack("iron_ingot", 60),
    ItemStack("raw_iron", 40),
    ItemStack("iron_block", 9),
    ItemStack("lava_bucket"),
    ItemStack("ender_pearl", 14),
    ItemStack("magic:wand", 5),
]
# Each recipe's ingredient, the cells of a table that it fills, and how many it makes.
RECIPES = {
    "iron_nugget": ("iron_ingot", (4,), 9),
    "iron_ingot_from_block": ("iron_block", (0,), 9),
    "iron_trapdoor": ("iron_ingot", (0, 1, 3, 4), 1),
    "bucket": ("iron_ingot", (0, 2, 4), 1),
}
FURNACE = BlockPos(3, -60, 3)
BLOCKS = {
    HERE: "chest",
    WEST: "chest",
    EAST: "barrel",
    FURNACE: "blast_furnace",
    BlockPos(-2, -60, 2): "crafting_table",
}
STEPS = 400


def census(sim):
    """Read as a save would: from the block entities, not from the live containers."""
    found = [
        (stack.name, stack.count)
        for player in sim.game.players
        for stack in filter(None, player.inventory.snapshot().stacks)
    ]
    for entity in sim.entities.snapshot():
        if entity.identifier == "minecraft:item":
            found.append((entity.behaviour.stack.name, entity.behaviour.stack.count))
    for record in filter(None, map(sim.game.world.get_block_entity, BLOCKS)):
        found += [(str(entry["Name"]), int(entry["Count"])) for entry in record["Items"]]
    totals = Counter()
    for full_name, count in found:
        name = full_name.partition(":")[2]
        totals["iron" if name in IRON else name] += count * IRON.get(name, 1)
    return {name: totals[name] for name in ("iron", "ender_pearl", "wand")}


class Evening:
    def __init__(self, folder, seed):
        self.folder, self.rng, self.seen = folder, random.Random(seed), Counter()
        self.start()
        for visitor in self.visitors:
            for stack in KIT:
                visitor.inventory.add(stack)
        for pos, block in BLOCKS.items():
            self.sim.set_block(pos, block)
        stock(self.sim, FURNACE, "blast_furnace", KIT[1], KIT[3], ItemStack("iron_ingot", 30))
        self.sim.command("save")
        self.visitors[0].open(FURNACE)

    def start(self):
        self.sim = Simulation(folder=self.folder, seed=self.rng.randrange(99), pinned_radius=1)
        self.visitors = [Visitor(self.sim, "Alex"), Visitor(self.sim, "Sam", protocol=2168)]

    def play(self, visitor):
        """Nothing is simulated here, so that the two players' packets meet in one tick."""
        window, roll = visitor.client.window, self.rng.random()
        if roll < (0.08 if window else 0.5):
            if window:
                visitor.bot.send(p.ContainerClose(window.window, window.kind))
            visitor.bot.click_block(self.rng.choice([*BLOCKS, FURNACE, FURNACE]))
            return
        actions = self.craft(visitor) if self.rng.random() < 0.3 else []
        actions = actions or [self.move(visitor) for _ in range(self.rng.choice([1, 1, 1, 2]))]
        if self.rng.random() < 0.15:
            index = self.rng.randrange(len(actions))
            actions[index : index + 1] = self.rng.choice([[], [actions[index]] * 2])
        visitor.post(visitor.prepare(*actions))

    def move(self, visitor):
        rng, window = self.rng, visitor.client.window
        places = {
            p.WindowType.CONTAINER: CHEST[25:29],
            p.WindowType.BLAST_FURNACE: [(p.ContainerId.BLAST_FURNACE_INGREDIENT, 0), FUEL, RESULT],
        }.get(window and window.kind, [])
        places = [*places * 3, *BAG[:8], CURSOR]
        if rng.random() < 0.1:
            places += [CREATED, GRID[0], TABLE[8], CHEST[0], INGREDIENT]
        filled = [place for place in places if visitor.at(place).stack_id]
        source, destination = (
            visitor.at(rng.choice(filled or places)),
            visitor.at(rng.choice(places)),
        )
        if rng.random() < 0.4:
            destination = visitor.at(
                rng.choice([at for at in places if at not in filled] or places)
            )
        count = rng.choice([0, 1, 1, 1, 1, 2, 5, 64])
        likely = [p.PlaceAction(count, source, destination), p.SwapAction(source, destination)]
        return rng.choice([*likely * 8, p.DropAction(count, source), p.ConsumeAction(1, source)])

    def craft(self, visitor):
        rng, window = self.rng, visitor.client.window
        name, times = rng.choice(list(RECIPES)), rng.choice([1, 1, 2])
        ingredient, cells, count = RECIPES[name]
        source = next((at for at in BAG if (visitor.sees(at) or "-")[0] == ingredient), None)
        made = [{next((at for at in BAG if not visitor.sees(at)), CURSOR): count * times}]
        if source is None:
            return []
        if rng.random() < 0.5:
            return visitor.crafting(
                name, {source: len(cells) * times}, made, times=times, auto=True
            )
        at_a_table = window and window.kind is p.WindowType.WORKBENCH
        grid = [TABLE[n] if at_a_table else GRID[(n - n // 3) % 4] for n in cells]
        laying = [p.PlaceAction(times, visitor.at(source), visitor.at(cell)) for cell in grid]
        return laying + visitor.crafting(name, dict.fromkeys(grid, times), made, times=times)

    def interrupt(self, what):
        sim, index = self.sim, self.rng.randrange(2)
        visitor, pos = self.visitors[index], self.rng.choice(list(BLOCKS))
        match what:
            case "break":
                destroy(sim.game, pos, drop_chance=0)
                sim.set_block(pos, BLOCKS[pos])
            case "die":
                sim.game.rules.keep_inventory = self.rng.random() < 0.5
                sim.command(f"kill {visitor.player.name}")
                visitor.bot.respawn()
                sim.run(20)
            case "leave":
                visitor.bot.leave()
                self.visitors[index] = Visitor(sim, visitor.player.name, protocol=visitor.protocol)
            case "save":
                sim.game.saver.save()
            case "restart":
                sim.close()
                self.start()
            case "crash":
                sim.crash()
                self.start()

    def check_clients(self):
        for visitor in self.visitors:
            asked = dict(visitor.client.pending)
            visitor.assert_in_step()
            assert not visitor.client.pending
            for request in asked.values():
                self.seen[visitor.granted[request.id]] += 1
                if visitor.granted[request.id]:
                    self.seen.update(type(action) for action in request.actions)
                    sources = (a.source for a in request.actions if hasattr(a, "source"))
                    self.seen.update(source.container.id for source in sources)


@pytest.mark.parametrize("seed", range(2))
def test_no_item_is_made_or_lost(tmp_path, seed):
    evening = Evening(tmp_path, seed)
    rng, expected = evening.rng, census(evening.sim)
    mishaps = ["break"] * 10 + ["save"] * 8 + ["die", "leave"] * 2 + ["restart", "crash"]
    schedule = dict(zip(rng.sample(range(STEPS), len(mishaps)), mishaps, strict=True))

    for step in range(STEPS):
        for visitor in rng.sample(evening.visitors, 2):
            evening.play(visitor)
        if step in schedule:
            evening.interrupt(schedule[step])
        evening.sim.run()
        assert census(evening.sim) == expected, step
        evening.check_clients()

    evening.sim.close()
    variety = [True, False, p.CraftRecipeAction, p.AutoCraftRecipeAction, p.DropAction]
    variety += [p.ContainerId.LEVEL_ENTITY, p.ContainerId.BLAST_FURNACE_INGREDIENT]
    assert all(evening.seen[kind] for kind in variety), evening.seen
