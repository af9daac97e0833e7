"""What hurts a player, game modes, death and coming back."""

import pytest

from tests.server.support import EYES, fall, items_on_the_ground, near, screen
from wildrock.entity import Cause, Damage, Effect, EffectType
from wildrock.protocol import packets as p
from wildrock.world import ItemStack
from wildrock.world.rules import Difficulty, GameMode

SPAWN = (0.5, -60, 0.5)


def fall_from(sim, bot, height):
    bot.player.teleport(bot.position + (0, height, 0))
    sim.run(2)
    fall(sim, bot, height)


@pytest.mark.parametrize(("height", "left"), [(3, 20), (4, 19), (10, 13)])
def test_a_fall_hurts_beyond_three_blocks(sim, alex, height, left):
    fall_from(sim, alex, height)
    assert screen(alex).me.health == left


@pytest.mark.parametrize(
    "protect",
    [
        lambda game: game.set_block(SPAWN, "water"),
        lambda game: setattr(game.rules, "fall_damage", False),
        lambda game: setattr(game.players[0], "game_mode", GameMode.CREATIVE),
        lambda game: game.players[0].add_effect(Effect(EffectType.SLOW_FALLING)),
    ],
    ids=["water", "rule", "creative", "slow falling"],
)
def test_a_fall_can_be_harmless(sim, alex, protect):
    protect(sim.game)
    fall_from(sim, alex, 10)
    assert screen(alex).me.health == 20


def test_lava_sets_a_player_alight_until_water_puts_it_out(sim, alex, sam):
    sim.game.rules.natural_regeneration = False
    sim.set_block(SPAWN, "lava")
    sim.run()
    assert screen(alex).me.health == 16
    sim.set_block(SPAWN, "air")
    sim.run(60)
    assert screen(alex).me.health < 15
    assert screen(sam).actors[alex.player.runtime_id].has(p.ActorFlag.ON_FIRE)

    sim.set_block(SPAWN, "water")
    sim.run()
    health = screen(alex).me.health
    sim.run(60)

    assert screen(alex).me.health == health
    assert not screen(alex).me.has(p.ActorFlag.ON_FIRE)
    assert not screen(sam).actors[alex.player.runtime_id].has(p.ActorFlag.ON_FIRE)


@pytest.mark.parametrize(("fire_damage", "left"), [(True, 19), (False, 20)])
def test_fire_hurts_if_the_rule_allows(sim, alex, fire_damage, left):
    sim.game.rules.fire_damage = fire_damage
    sim.set_block(SPAWN, "fire")
    sim.run(5)
    assert screen(alex).me.health == left


@pytest.mark.parametrize("mode", GameMode)
def test_the_void_kills_all_but_spectators(sim, alex, mode):
    alex.player.game_mode = mode
    alex.position = alex.position._replace(y=-140)
    sim.run(60)

    causes = [info.cause for info in alex.received(p.DeathInfo)]
    assert causes == ([] if mode is GameMode.SPECTATOR else ["Alex fell out of the world"])


@pytest.mark.parametrize(
    ("difficulty", "left"), list(zip(Difficulty, (20, 16, 14, 11), strict=True))
)
def test_difficulty_scales_what_mobs_do(sim, alex, difficulty, left):
    sim.game.level.difficulty = difficulty
    sim.spawn("minecraft:cow", (2, -60, 0)).strike(alex.player, 6)
    sim.run()
    assert screen(alex).me.health == left


def test_wounds_heal_slowly(sim, alex):
    alex.player.hurt(Damage(5))
    sim.run(170)
    assert screen(alex).me.health == 17


def test_an_effect_is_shown_takes_hold_and_wears_off(sim, alex, sam):
    alex.player.add_effect(Effect(EffectType.SPEED, 20, level=2))
    alex.player.add_effect(Effect(EffectType.INVISIBILITY, 20))
    sim.run()
    assert screen(alex).me.effects == {EffectType.SPEED: 2, EffectType.INVISIBILITY: 1}
    assert screen(alex).me.attributes["minecraft:movement"] == pytest.approx(0.14)
    assert screen(sam).actors[alex.player.runtime_id].has(p.ActorFlag.INVISIBLE)

    sim.run(20)

    assert not screen(alex).me.effects
    assert screen(alex).me.attributes["minecraft:movement"] == pytest.approx(0.1)
    assert not screen(sam).actors[alex.player.runtime_id].has(p.ActorFlag.INVISIBLE)


def test_poison_stops_at_half_a_heart_and_absorption_goes_first(sim, alex):
    alex.player.add_effect(Effect(EffectType.ABSORPTION))
    alex.player.hurt(Damage(3))
    sim.run()
    assert (screen(alex).me.health, screen(alex).me.attributes["minecraft:absorption"]) == (20, 1)

    sim.game.rules.natural_regeneration = False
    alex.player.add_effect(Effect(EffectType.POISON, level=5))
    sim.run(300)
    assert screen(alex).me.health == 1


def test_a_player_who_is_loading_can_be_neither_hunted_nor_hurt(sim):
    zombie = sim.spawn("minecraft:zombie", (1.5, -60, 0.5))
    sim.set_block((0, -61, 0), "magma")
    alex = sim.connect("Alex")
    alex.send = lambda packet: None
    sim.run(60)
    alex.player.kill()

    assert (alex.player.health, zombie.target) == (20, None)


def test_a_zombie_kills_a_player_who_drops_everything(sim, alex, sam):
    sam.player.game_mode = GameMode.CREATIVE
    alex.player.health = 2
    alex.player.inventory[7] = ItemStack("diamond", 3)
    alex.player.inventory.armour[0] = ItemStack("iron_helmet")
    sim.spawn("minecraft:zombie", (0.5, -60, 4.5))

    sim.run_until(lambda: alex.received(p.DeathInfo))
    sim.run(30)

    assert (screen(alex).me.health, screen(alex).slots[7]) == (0, None)
    assert sam.messages[-1] == alex.received(p.DeathInfo)[0].cause == "Alex was slain by Zombie"
    assert sam.player.inventory.count("diamond") + items_on_the_ground(sim).get("diamond", 0) == 3
    assert alex.player.inventory.armour[0] is None


@pytest.mark.parametrize("order", [(0,), (1,), (0, 1), (1, 0)])
def test_either_respawn_packet_or_both_bring_a_player_back_once(sim, alex, sam, order):
    own_id = alex.player.runtime_id
    requests = (
        p.Respawn((0, 0, 0), p.RespawnState.CLIENT_READY, own_id),
        p.PlayerAction(own_id, p.PlayerActionType.RESPAWN),
    )
    alex.walk_to((9.5, -60, 0.5))
    alex.player.fire_ticks = 500
    alex.player.add_effect(Effect(EffectType.SPEED))
    sim.run()
    alex.player.kill()
    sim.run(3)

    for index in order:
        alex.send(requests[index])
        sim.run(2)

    searching, ready = alex.received(p.Respawn)
    assert (searching.state, ready.state) == (0, 1)
    assert ready.position == near(alex.position + EYES)
    assert (alex.position, screen(sam).actors[own_id].position) == (SPAWN, near(SPAWN))
    assert len(sam.received(p.AddPlayer)) == 2
    me = screen(alex).me
    assert (me.health, me.effects, me.has(p.ActorFlag.ON_FIRE)) == (20, {}, False)


def test_a_player_who_died_sneaking_and_sprinting_comes_back_upright(sim, alex, sam):
    alex.send_input(flags=frozenset({p.InputFlag.START_SNEAKING, p.InputFlag.START_SPRINTING}))
    sim.run()
    alex.player.kill()
    alex.send_input(flags=frozenset({p.InputFlag.STOP_SNEAKING}))
    alex.respawn()
    sim.run(2)

    for shown in (screen(alex).me, screen(sam).actors[alex.player.runtime_id]):
        assert not shown.has(p.ActorFlag.SNEAKING)
        assert not shown.has(p.ActorFlag.SPRINTING)


def test_the_dead_stay_put_and_vanish_until_they_respawn(sim, alex, sam):
    alex.player.kill()
    alex.position += (5, 0, 0)
    sim.run(5)
    assert sam.received(p.ActorEvent)[-1].event == p.ActorEventType.DEATH
    assert screen(sam).actors[alex.player.runtime_id].position == near(SPAWN)

    sim.run(20)
    kim = sim.join("Kim")
    assert alex.player.runtime_id not in {*screen(sam).actors, *screen(kim).actors}

    alex.respawn()
    sim.run()
    assert alex.player.runtime_id in screen(sam).actors.keys() & screen(kim).actors.keys()


def test_keep_inventory_keeps_it(sim, alex):
    sim.game.rules.keep_inventory = True
    alex.player.inventory[7] = ItemStack("diamond", 3)
    alex.player.kill()
    alex.respawn()
    sim.run()

    assert (screen(alex).slots[7], items_on_the_ground(sim)) == (("diamond", 3), {})


def test_a_spawn_that_was_built_over_is_left_from_the_top(sim, alex):
    alex.player.kill()
    sim.fill((0, -60, 0), (0, -57, 0), "stone")
    alex.respawn()
    sim.run()

    assert alex.position == near((0.5, -56, 0.5))


@pytest.mark.parametrize("trap", ["air", "lava"])
def test_nobody_respawns_over_the_void_or_lava(sim, alex, trap):
    alex.player.kill()
    sim.fill((-1, -64, -1), (1, -61, 1), trap)
    alex.respawn()
    sim.run()
    assert alex.position.distance_to((0.5, -60, 0.5)) == 2
    assert sim.game.get_block(alex.position - (0, 1, 0)).name == "minecraft:grass_block"


def test_leaving_while_dead_is_a_respawn_that_doubles_nothing(sim, alex):
    alex.walk_to((9.5, -60, 0.5))
    alex.player.inventory[0] = ItemStack("diamond", 3)
    alex.player.hurt(Damage(50, Cause.LAVA))
    alex.leave()

    again = sim.join("Alex")

    assert (screen(again).me.health, again.position) == (20, near(SPAWN))
    assert (screen(again).slots[0], items_on_the_ground(sim)) == (None, {"diamond": 3})
    assert not again.received(p.Respawn)


def test_only_creative_mode_flies_and_leaving_it_ends_the_flight(sim, alex, sam):
    take_off = p.RequestAbility(ability=p.Ability.FLYING, enabled=True)
    alex.send(take_off)
    sim.run()
    assert p.Ability.FLYING not in screen(alex).abilities

    alex.player.game_mode = GameMode.CREATIVE
    alex.send(take_off)
    sim.run()
    assert p.Ability.FLYING in screen(alex).abilities
    assert not alex.player.hurt(Damage(5))

    alex.player.game_mode = GameMode.SURVIVAL
    sim.run()
    assert not {p.Ability.FLYING, p.Ability.MAY_FLY} & screen(alex).abilities
    assert [change.game_mode for change in alex.received(p.SetPlayerGameType)] == [1, 0]
    assert [change.game_mode for change in sam.received(p.UpdatePlayerGameType)] == [1, 0]


@pytest.mark.parametrize("spectator", [GameMode.SPECTATOR, 6], ids=["enum", "number"])
def test_a_spectator_flies_and_sees_without_being_seen(sim, alex, sam, spectator):
    alex.player.game_mode = spectator
    sim.run()
    assert (list(screen(alex).actors), screen(sam).actors) == ([sam.player.runtime_id], {})
    assert p.Ability.FLYING in screen(alex).abilities

    alex.player.game_mode = GameMode.SURVIVAL
    sim.run()
    assert list(screen(sam).actors) == [alex.player.runtime_id]
