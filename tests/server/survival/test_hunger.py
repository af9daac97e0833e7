import pytest

from tests.server.support import items_on_the_ground, screen
from tests.server.survival.support import HOME, bar, click, eat, hold, release, seen
from wildrock.entity import Effect, EffectType
from wildrock.plugins import ItemUse
from wildrock.protocol import packets as p
from wildrock.world import Difficulty, GameMode, ItemStack


def famish(bot, food=0):
    bot.player.hunger.food, bot.player.hunger.saturation = food, 0.0


def test_sprinting_uses_up_saturation_and_then_food_while_walking_is_free(sim, alex):
    alex.player.hunger.saturation = 1
    alex.walk_to(HOME + (10, 0, 0))
    assert alex.player.hunger.exhaustion == 0

    alex.send_input(flags=frozenset({p.InputFlag.START_SPRINTING}))
    alex.walk_to(HOME + (-32, 0, 0))
    assert (bar(alex, "saturation"), bar(alex, "hunger")) == (0, 20)
    alex.walk_to(HOME + (10, 0, 0))
    assert bar(alex, "hunger") == 19


def test_jumping_swimming_and_fighting_are_tiring_but_not_in_creative_mode(sim, alex):
    hunger = alex.player.hunger
    cow = sim.spawn("minecraft:cow", HOME + (0, 0, 2))

    def cost_of(effort):
        hunger.exhaustion = 0
        effort()
        sim.run()
        return pytest.approx(hunger.exhaustion, abs=0.005)

    assert cost_of(lambda: alex.send_input(flags=frozenset({p.InputFlag.START_JUMPING}))) == 0.05
    assert cost_of(lambda: alex.attack(cow)) == 0.1
    assert cost_of(lambda: cow.strike(alex.player, 1)) == 0.1
    sim.fill((0, -60, 0), (5, -60, 0), "water")
    assert cost_of(lambda: alex.walk_to(HOME + (5, 0, 0))) == 0.05
    alex.player.game_mode = GameMode.CREATIVE
    assert cost_of(lambda: alex.walk_to(HOME)) == 0


def test_healing_costs_food_and_stops_below_eighteen(sim, alex):
    famish(alex, 20)
    alex.player.health = 10

    sim.run(400)

    assert (screen(alex).me.health, bar(alex, "hunger")) == (12, 17)


def test_how_far_one_starves_depends_on_the_difficulty(sim, alex):
    famish(alex)
    for difficulty, start, floor in ((Difficulty.EASY, 11, 10), (Difficulty.NORMAL, 2, 1)):
        sim.game.level.difficulty, alex.player.health = difficulty, start
        sim.run(170)
        assert screen(alex).me.health == floor

    sim.game.level.difficulty = Difficulty.HARD
    sim.run(80)
    assert alex.messages[-1] == "Alex starved to death"
    alex.respawn()
    sim.run()
    assert (bar(alex, "hunger"), bar(alex, "saturation")) == (20, 5)


def test_peaceful_feeds_and_heals(sim, alex):
    famish(alex)
    sim.game.level.difficulty, alex.player.health = Difficulty.PEACEFUL, 5

    sim.run(100)

    assert (screen(alex).me.health, bar(alex, "hunger")) == (10, 5)


def test_the_hunger_and_saturation_effects(sim, alex):
    famish(alex, 20)
    alex.player.add_effect(Effect(EffectType.HUNGER, 42, level=40))
    sim.run(50)
    assert bar(alex, "hunger") == 18

    alex.player.add_effect(Effect(EffectType.SATURATION, 5))
    sim.run(10)
    assert bar(alex, "hunger") == 20
    assert bar(alex, "saturation") > 0


def test_others_watch_a_meal_that_goes_on_until_the_eater_is_full(sim, alex, sam):
    famish(alex, 10)
    hold(alex, "bread", 5)

    alex.click_air()
    sim.run(32)
    assert seen(sam, alex.player).has(p.ActorFlag.USING_ITEM)
    bread = sam.player.client.version.item_ids["minecraft:bread"]
    assert {event.data >> 16 for event in sam.received(p.ActorEvent)} == {bread}
    assert bar(alex, "hunger") == 10
    for _ in range(3):
        alex.click_air()
        sim.run(32)

    assert (bar(alex, "hunger"), bar(alex, "saturation")) == (20, 12)
    assert screen(alex).slots[0] == ("bread", 3)
    assert not seen(sam, alex.player).has(p.ActorFlag.USING_ITEM)


def test_a_meal_that_is_rushed_dropped_swapped_or_forbidden_feeds_nobody(sim, alex):
    famish(alex, 10)
    hold(alex, "bread", 5)
    alex.player.inventory[1] = ItemStack("cooked_beef")

    eat(sim, alex, ticks=10)
    alex.click_air()
    sim.run(20)
    release(alex)
    sim.run(12)
    eat(sim, alex, ticks=1)
    alex.click_air()
    sim.run(30)
    alex.player.inventory.selected_slot = 1
    eat(sim, alex, ticks=2)
    sim.game.events.subscribe(ItemUse, lambda event: event.cancel())
    eat(sim, alex)

    assert bar(alex, "hunger") == 10
    assert [screen(alex).slots[n] for n in (0, 1)] == [("bread", 5), ("cooked_beef", 1)]


def test_a_client_may_finish_by_letting_go(sim, alex):
    famish(alex, 10)
    hold(alex, "apple")

    alex.click_air()
    sim.run(32)
    release(alex)
    sim.run()

    assert (bar(alex, "hunger"), screen(alex).slots[0]) == (14, None)


def test_a_golden_apple_works_on_a_full_stomach_and_milk_undoes_it(sim, alex):
    hold(alex, "golden_apple")
    eat(sim, alex)
    assert screen(alex).me.effects == {EffectType.REGENERATION: 2, EffectType.ABSORPTION: 1}

    hold(alex, "milk_bucket")
    eat(sim, alex)
    assert (screen(alex).me.effects, screen(alex).slots[0]) == ({}, ("bucket", 1))


def test_bowls_and_bottles_are_kept_or_dropped_if_there_is_no_room(sim, alex):
    famish(alex, 2)
    alex.player.inventory.held = ItemStack("suspicious_stew", meta=4)
    eat(sim, alex)
    assert screen(alex).slots[0] == ("bowl", 1)
    assert EffectType.POISON in screen(alex).me.effects

    for slot in range(36):
        alex.player.inventory[slot] = ItemStack("honey_bottle", 2)
    eat(sim, alex, ticks=40)
    assert items_on_the_ground(sim) == {"glass_bottle": 1}
    assert (bar(alex, "hunger"), screen(alex).me.effects) == (14, {})


def test_chorus_fruit_moves_its_eater_to_ground_nearby(sim, alex):
    hold(alex, "chorus_fruit")

    eat(sim, alex)

    assert 0 < alex.position.distance_to(HOME) < 12
    assert alex.position.y == -60


def test_a_cake_has_seven_slices(sim, alex):
    famish(alex, 2)
    sim.set_block((1, -60, 0), "cake")

    for _ in range(8):
        click(sim, alex, (1, -60, 0))

    assert bar(alex, "hunger") == 16
    assert screen(alex).shows((1, -60, 0), "air")


@pytest.mark.parametrize(("silence", "left"), [(40, 1), (0, 2)], ids=["lagging", "hurrying"])
def test_a_meal_may_arrive_all_at_once_but_only_after_a_stall(sim, alex, silence, left):
    hold(alex, "bread", 2)
    alex.player.hunger.food = 10
    alex.before_tick = lambda: None
    sim.run(silence)
    alex.click_air()
    for _ in range(32):
        alex.send_input()
    alex.click_air()
    sim.run()
    assert alex.player.inventory.held.count == left
