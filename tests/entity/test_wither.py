"""The wither, and the boss bar that any entity may have."""

import ast
import inspect
from dataclasses import replace

import pytest

import wildrock.entity
import wildrock.world
from tests.entity.support import BEAST, WALKER, at, build, dropped, record, reloaded
from wildrock.entity import (
    Behaviour,
    BossBar,
    BossBarColour,
    Cause,
    Damage,
    Data,
    Effect,
    EffectType,
    EntitySpawn,
    Physics,
    Sleep,
    goals,
)
from wildrock.entity.behaviours import wither_skull
from wildrock.entity.mobs import WITHER
from wildrock.entity.mobs import wither as wither_module
from wildrock.entity.mobs.wither import Phase
from wildrock.plugins import Explosion
from wildrock.protocol.packets import (
    AddActor,
    BossAction,
    BossEvent,
    RemoveActor,
    UpdateAttributes,
    packet_id,
)
from wildrock.protocol.versions import PROTOCOLS
from wildrock.world import ItemStack

SKULL = "minecraft:wither_skeleton_skull"
ARROW = Damage(5, Cause.PROJECTILE)


def awake(sim, place):
    """One that has finished charging."""
    behaviour = sim.entities.registry.require(WITHER.id)
    behaviour.load_state({"phase": "flying"})
    return sim.spawn(behaviour, place)


def hero(sim):
    bot = sim.join(at=at(0, 0))
    bot.player.max_health = 1000
    return bot


def withers(sim):
    return [entity for entity in sim.entities.snapshot() if entity.identifier == WITHER.id]


@pytest.mark.parametrize(
    ("level", "axis", "last", "rises"),
    [("normal", (1, 0), 1, True), ("easy", (0, 1), 0, True), ("peaceful", (1, 0), 1, False)],
)
def test_the_third_skull_on_a_t_of_soul_sand_raises_it(sim, level, axis, last, rises):
    def place(side, up):
        return at(3 + side * axis[0], side * axis[1], up)

    sim.command(f"difficulty {level}")
    bot = sim.join(at=at(0, 0))
    for side, up in ((0, 0), (-1, 1), (0, 1), (1, 1)):
        sim.set_block(place(side, up), "soul_sand")
    for side in {-1, 0, 1} - {last}:
        sim.set_block(place(side, 2), SKULL)
    sim.run(3)
    assert not withers(sim)
    bot.player.inventory.held = ItemStack(SKULL)
    bot.click_block(wildrock.world.Vec3(*place(last, 1)).block)
    sim.run(4)
    assert len(withers(sim)) == rises
    assert {sim.game.get_block(place(0, up)).is_air for up in range(3)} == {rises}


def test_it_charges_unharmed_through_a_restart_and_then_blasts(sim):
    sim.command("difficulty normal")
    blasts, wither = record(sim, Explosion), sim.spawn(WITHER, at(0, 0))
    assert (wither.health, wither.max_health) == (150, 450)
    sim.run(100)
    assert not wither.hurt(Damage(50, Cause.ENTITY_ATTACK))
    wither = reloaded(sim, wither)
    assert wither.looks.data[Data.INVULNERABLE_TICKS] == 120
    assert wither.health == pytest.approx(286, abs=1)
    assert sim.run_until(lambda: blasts) == 120
    assert (blasts[0][1].power, wither.health) == (7, 450)
    assert wither.looks.data[Data.INVULNERABLE_TICKS] == 0
    assert sim.game.get_block(at(0, 0, -1)).is_air
    assert wither.hurt(ARROW)


def test_it_hovers_over_a_player_and_withers_the_living_with_three_heads(sim):
    sim.command("difficulty normal")
    sim.command("gamerule mobgriefing false")
    bot, wither = hero(sim), awake(sim, at(12, 0))
    cow = sim.spawn(replace(BEAST, health=1000, physics=Physics(fixed=True)), at(6, 9))
    zombie, spawns = sim.spawn(WALKER, at(6, -9)), record(sim, EntitySpawn)
    sim.run_until(lambda: all(a.effect_level(EffectType.WITHER) == 2 for a in (bot.player, cow)))
    sim.run(100)
    assert wither.target is bot.player
    assert wither.position.y > bot.player.position.y + 3
    assert {Data.TARGET_A, Data.TARGET_B, Data.TARGET_C} <= wither.looks.data.keys()
    assert len(spawns) >= 6
    assert zombie.health == 20
    assert not any(sim.game.get_block(at(x, 0, -1)).is_air for x in range(-2, 3))


def test_at_half_health_it_turns_arrows_comes_down_and_charges_even_after_a_restart(sim):
    sim.command("gamerule mobgriefing false")
    bot, wither, hurts = hero(sim), awake(sim, at(10, 0, 5)), record(sim)
    assert wither.looks.data[Data.AERIAL_ATTACK] == 1
    wither.hurt(Damage(301))
    sim.run(11)
    wither = reloaded(sim, wither)
    assert (wither.behaviour.phase, wither.health) == (Phase.ARMOURED, 299)
    assert wither.looks.data[Data.AERIAL_ATTACK] == 0
    assert not wither.hurt(ARROW)
    sim.run_until(lambda: any(event.cause is Cause.ENTITY_ATTACK for _, event in hurts))
    assert wither.behaviour.phase is Phase.DASHING
    assert bot.player.strike(wither, 5)
    sim.run_until(lambda: wither.behaviour.phase is Phase.ARMOURED, 25)


@pytest.mark.parametrize("griefing", [True, False])
def test_when_hurt_it_breaks_out_of_anything_but_bedrock(sim, griefing):
    sim.command(f"gamerule mobgriefing {str(griefing).lower()}")
    build(sim, (-1, 0, -1), (1, 3, 1), "obsidian")
    build(sim, (0, 0, 0), (0, 2, 0), "air")
    sim.set_block(at(1, 0), "bedrock")
    awake(sim, at(0, 0)).hurt(ARROW)
    sim.run(21)
    assert sim.game.get_block(at(-1, 0, 1)).is_air == griefing
    assert sim.game.get_block(at(1, 0)).name == "minecraft:bedrock"


@pytest.mark.parametrize(("name", "breaks"), [("skull", False), ("skull_dangerous", True)])
def test_only_a_blue_skull_breaks_obsidian(sim, name, breaks):
    blasts = record(sim, Explosion)
    sim.set_block(at(4, 0, 3), "obsidian")
    sim.entities.launch(f"minecraft:wither_{name}", at(0, 0, 3.5), (0.6, 0, 0))
    sim.run_until(lambda: blasts, 20)
    assert sim.game.get_block(at(4, 0, 3)).is_air == breaks


def test_it_shrugs_off_effects_and_the_undead_and_leaves_a_nether_star(sim):
    bot, wither = hero(sim), awake(sim, at(4, 0))
    assert not wither.add_effect(Effect(EffectType.SLOWNESS))
    assert not sim.spawn(WALKER, at(5, 0)).attack(wither)
    sim.run(2)
    bot.player.strike(wither, 1000)
    assert dropped(sim) == [("nether_star", 1)]
    sim.run(25)
    assert bot.received(BossEvent)[-1].action is BossAction.HIDE
    order = [packet_id(data) for data in bot.raw]
    assert order[len(order) - order[::-1].index(BossEvent.ID)] == RemoveActor.ID


@pytest.mark.parametrize("module", [wither_module, wither_skull])
def test_it_is_written_on_the_public_api_alone(module):
    public = {*wildrock.entity.__all__, *goals.__all__, *wildrock.world.__all__}
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wildrock"):
            names = {alias.name for alias in node.names}
            assert names <= public or node.module == wither_skull.__name__
        elif isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            assert ast.unparse(node.value) in ("self", "super()")
            assert node.attr == "__init__" or not hasattr(Behaviour, node.attr)


class Totem(Behaviour):
    identifier = "test:totem"
    looks_like = "minecraft:armor_stand"

    def on_spawn(self, entity, host):
        entity.boss_bar = BossBar(title="Totem", colour=BossBarColour.RED, hud_range=20)

    def tick(self, entity, host):
        return Sleep()


def news(bot):
    events = [(e.action.name, e.title, e.progress) for e in bot.received(BossEvent)]
    bot.raw.clear()
    return events


class TestBossBar:
    @pytest.mark.parametrize("protocol", PROTOCOLS)
    def test_a_late_arrival_is_shown_it_after_the_boss_itself(self, sim, protocol):
        totem = sim.spawn(Totem(), at(5, 0))
        totem.health = 10
        sim.run(5)
        bot = sim.join(at=at(0, 0), protocol=protocol)
        sim.run(5)
        order = [packet_id(data) for data in bot.raw]
        assert order.index(AddActor.ID) < order.index(BossEvent.ID)
        assert bot.received(BossEvent)[0].boss_id == totem.runtime_id
        assert news(bot) == [("SHOW", "Totem", 0.5)]

    def test_it_follows_health_name_and_range_and_is_otherwise_silent(self, sim):
        bot, totem = sim.join(at=at(0, 0)), sim.spawn(Totem(), at(5, 0))
        sim.run(10)
        assert news(bot) == [("SHOW", "Totem", 1)]
        totem.hurt(Damage(5))
        totem.name = "Tim"
        sim.run(10)
        assert [p.attributes[0].value for p in bot.received(UpdateAttributes)] == [15]
        assert news(bot) == [("PROGRESS", "Tim", 0.75), ("TITLE", "Tim", 0.75)]
        for x, action in ((-17, "HIDE"), (0, "SHOW")):
            bot.player.teleport(at(x, 0))
            sim.run(10)
            assert news(bot) == [(action, "Tim", 0.75)]
        totem.boss_bar = None
        sim.run(2)
        assert news(bot) == [("HIDE", "Tim", 0.75)]

    def test_of_a_clients_replies_only_a_query_about_its_own_bar_is_answered(self, sim):
        bot, totem = sim.join(at=at(0, 0)), sim.spawn(Totem(), at(5, 0))
        far = sim.spawn(Totem(), at(30, 0))
        sim.run(10)
        news(bot)
        for action in (BossAction.REGISTER, BossAction.UNREGISTER, BossAction.HIDE):
            bot.send(BossEvent(totem.runtime_id, action=action))
        for boss_id in (far.runtime_id, -1):
            bot.send(BossEvent(boss_id, action=BossAction.QUERY))
        sim.run(2)
        assert news(bot) == []
        for _ in range(5):
            bot.send(BossEvent(totem.runtime_id, action=BossAction.QUERY))
        sim.run(2)
        assert news(bot) == [("SHOW", "Totem", 1)]

    def test_a_player_who_leaves_is_forgotten(self, sim):
        bot = sim.join(at=at(0, 0))
        sim.spawn(Totem(), at(5, 0))
        sim.run(10)
        assert sim.game.viewers.boss_bars._shown
        bot.leave()
        sim.run(2)
        assert not sim.game.viewers.boss_bars._shown
