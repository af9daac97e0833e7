"""What a changed game may send, and how little comes of it."""

import math
from dataclasses import replace

import pytest

from tests.fuzz import stage as kit
from tests.fuzz.stage import Stage
from tests.fuzz.watching import check_what_was_sent
from wildrock.entity import Category
from wildrock.plugins import PlayerChat
from wildrock.protocol import packets as p
from wildrock.server.commands.dispatch import MOST_WAITING
from wildrock.server.inventory.slots import ARMOUR
from wildrock.server.network import accepted
from wildrock.server.players.allowances import ACTIONS, INPUTS, LINES, SPAWNS, SWINGS
from wildrock.world import BlockPos, ItemStack


@pytest.fixture(autouse=True)
def no_logged_error(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


def changes(stage, packets):
    """What these packets change, sent one a tick."""
    before = stage.everything()
    for packet in packets:
        stage.send(packet)
    return {name for name, value in stage.everything().items() if value != before[name]}


def seen_by_alex(stage):
    return {type(p.codec_for(stage.alex.protocol).decode(data)) for data in stage.alex.raw}


def chat(message):
    return p.Text(kind=p.TextType.CHAT, message=message)


def test_the_deeds_are_of_every_accepted_kind_and_work_in_their_turn():
    stage = Stage(kit.AT_A_CHEST)
    deeds = kit.deeds(stage)
    assert {*map(type, deeds + kit.steps_of_arriving(stage))} == {*accepted._FOR_THE_WORLD}
    assert changes(stage, kit.dealings_with_a_window()) >= {"chest", "items"}
    assert changes(stage, deeds) >= {"blocks", "actors", "items", "body", "pose"}


def test_nan_and_huge_coordinates_change_nothing():
    stage = Stage()
    eyes, far = stage.mallory.eye_position, (2**31 - 1, -(2**31), 30_000_000, 2**28)
    moves = [
        p.PlayerAuthInput(position=(*eyes[:axis], bad, *eyes[axis + 1 :]))
        for bad in (math.nan, math.inf, -3e38, 2.9e7)
        for axis in range(3)
    ]
    moves += (p.PlayerAuthInput(position=eyes, yaw=bad) for bad in (math.nan, math.inf, 3e38))
    places = [BlockPos(*place) for n in far for place in ((n, -61, 0), (0, n, 0), (n, n, n))]
    work = [packet for place in places for packet in kit.work_on(stage, place)]

    assert changes(stage, moves + work) == set()
    check_what_was_sent(stage.alex)


def test_a_head_turns_only_so_far():
    stage = Stage()
    stage.send(p.PlayerAuthInput(position=stage.mallory.eye_position, yaw=36_010.0, pitch=2e7))
    assert (stage.mallory.yaw, stage.mallory.pitch) == (10, 90)


@pytest.mark.parametrize("situation", [kit.LOADING, kit.DEAD], ids=["loading", "dead"])
def test_packets_out_of_turn_change_nothing(situation):
    stage = Stage(situation)
    assert changes(stage, kit.deeds(stage)) == set()
    assert p.Animate not in seen_by_alex(stage)


def test_a_chest_or_a_form_that_is_not_open_cannot_be_used():
    assert changes(Stage(), kit.dealings_with_a_window()) == set()

    stage = Stage(kit.IN_A_FORM)
    assert changes(stage, kit.dealings_with_a_window()) == {"answers"}
    assert changes(stage, kit.dealings_with_a_window()) == set()


def test_stale_and_invented_entity_ids_change_nothing():
    stage = Stage()
    stage.sim.spawn(stage.pig.type, (2, -60, 3))  # in the place and the row of the one that went
    ids = (stage.stale_id, 0, 999, 2**63, 2**64 - 1, stage.mallory.runtime_id)
    ids += (stage.far_pig.runtime_id,)
    assert changes(stage, [packet for each in ids for packet in kit.touches(each)]) == set()
    assert changes(stage, kit.touches(stage.pig.runtime_id)) >= {"actors"}


def test_commands_and_settings_without_permission_change_nothing():
    stage = Stage()
    assert changes(stage, kit.claims_to_power()) == set()
    assert stage.alex.messages == ["§7§oMallory whispers to you: @e"]


def test_only_an_operator_searches_with_selectors_and_within_limits(sim):
    alex = sim.join("Alex")
    for target in ("@e", "@a[r=5]", "@a"):
        alex.command(f"/tell {target} hello")
    sim.run()
    replies = [output.messages[0].text[:14] for output in alex.received(p.CommandOutput)]
    assert replies == ["Only operators", "Only operators", "You whisper to"]

    assert "at most 8 selectors" in sim.command("say" + " @a" * 9)[0]
    assert "at most 16" in " ".join(sim.command(f"kill @e[{','.join(['name=a'] * 17)}]"))


def test_a_glide_and_its_speed_need_an_elytra():
    stage = Stage()
    mallory, start = stage.mallory, stage.mallory.position
    flags = frozenset({p.InputFlag.START_GLIDING})
    glide = p.PlayerAuthInput(position=mallory.eye_position + (0, 0, -4), flags=flags)
    assert changes(stage, [glide]) == set()

    mallory.inventory.apply({ARMOUR[1]: ItemStack("elytra")})
    stage.send(replace(glide, position=mallory.eye_position), glide)
    assert (mallory.position.z, mallory.posture.prone) == (start.z - 4, {p.ActorFlag.GLIDING})


def test_a_protection_stays_on_however_often_a_player_makes_it_fail(caplog):
    def protect(event):
        if event.message == "boom":
            raise ValueError
        event.cancel()

    stage = Stage()
    stage.game.events.subscribe(PlayerChat, protect, owner="plugin warden")
    stage.send(*[chat("boom")] * 20, chat("rude"))

    assert "rude" not in stage.alex.messages
    assert len([record for record in caplog.records if record.levelname == "ERROR"]) == 1
    caplog.clear()


def test_a_flood_reaches_others_only_as_far_as_each_allowance_goes():
    stage = Stage()
    me, eyes = stage.mallory.runtime_id, stage.mallory.eye_position
    digs = [p.PlayerAction(me, p.PlayerActionType.START_BREAK, (x, -61, 1)) for x in (0, 1)]
    stage.send(*[p.PlayerAuthInput(position=eyes)] * INPUTS.burst)
    stage.send(
        *[p.Animate(p.Animation.SWING_ARM, me)] * 100,
        *[chat("spam")] * 100,
        *digs * ACTIONS.burst,
        *(p.PlayerAuthInput(position=eyes, yaw=float(n)) for n in range(1, 100)),
    )

    assert len(stage.alex.received(p.Animate)) == SWINGS.burst
    assert len(stage.alex.messages) == LINES.burst
    assert len(stage.alex.received(p.LevelEvent)) < 2.1 * ACTIONS.burst  # a stop and a start
    assert stage.mallory.yaw == INPUTS.per_tick

    stage.sim.run(4)
    stage.send(chat("sorry"))
    assert stage.alex.messages[-1] == "sorry"


def test_drops_stop_with_their_allowance_and_the_rest_stays_in_the_inventory(sim):
    alex = sim.join("Alex")
    for slot in range(36):
        alex.player.inventory[slot] = ItemStack("dirt", 64)
    sim.run()
    slots = (kit.slot(p.ContainerId.HOTBAR_AND_INVENTORY, number) for number in range(36))
    singly = (kit.request(*[p.DropAction(1, slot)] * 64) for slot in slots)
    alex.send(p.ItemStackRequest(tuple(singly)))
    sim.run()

    kept = sum(stack.count for stack in alex.player.inventory if stack)
    assert (sim.entities.count(Category.ITEM), kept) == (SPAWNS.burst, 36 * 64 - SPAWNS.burst)


def test_creative_spawn_eggs_stop_with_their_allowance(sim):
    alex = sim.join("Alex")
    sim.command("gamemode creative Alex")
    alex.player.inventory.held = ItemStack("cow_spawn_egg")
    cow = sim.spawn("minecraft:cow", (2, -60, 0))
    sim.run()
    for _ in range(SPAWNS.burst):
        alex.player.allowances.spawns.spend()
    for x in (-1, -2, -3):
        alex.click_block((x, -61, 0))
        alex.interact(cow)
    sim.run()

    assert sim.entities.count() == 1 + SPAWNS.per_tick


def test_a_miner_at_a_high_frame_rate_loses_nothing_after_a_stall():
    stage = Stage()
    eyes, me = stage.mallory.eye_position, stage.mallory.runtime_id
    cracking = (p.BlockAction(p.PlayerActionType.CRACK_BREAK, kit.GROUND),) * 2
    tick = [p.PlayerAuthInput(position=eyes, block_actions=cracking)]
    tick += [p.Animate(p.Animation.SWING_ARM, me)] * 12
    stage.send(*tick * 600, *kit.work_on(stage, kit.FLOWER)[:2])
    assert stage.changed_blocks == [kit.FLOWER]


def test_a_click_that_every_frame_repeats_leaves_room_for_the_next_after_a_stall():
    stage = Stage()
    click = p.UseItem(action=p.UseAction.CLICK_BLOCK, block_position=kit.GROUND, face=1)
    frames = [kit.used(click)] * (ACTIONS.burst + 100)
    stage.send(*frames, *kit.work_on(stage, kit.FLOWER)[:2])
    assert stage.changed_blocks == [kit.FLOWER]


def test_what_a_spent_allowance_ignores_is_undone_and_requests_are_still_answered(sim):
    alex = sim.join("Alex")
    sim.run()
    for _ in range(2 * ACTIONS.burst):
        alex.send(kit.used(p.UseItemOnActor(target_runtime_id=999, action=p.ActorAction.ATTACK)))
    for _ in range(INPUTS.burst):
        alex.send(p.PlayerAuthInput(position=alex.player.eye_position))
    own = kit.slot(p.ContainerId.HOTBAR, 0)
    request = kit.request(p.DropAction(1, own))
    alex.send(p.PlayerAuthInput(position=alex.player.eye_position, stack_request=request))
    alex.send(kit.used(p.UseItem(action=p.UseAction.CLICK_BLOCK, block_position=kit.GROUND)))
    alex.raw.clear()
    sim.run()

    resent = {tuple(each.position) for each in alex.received(p.UpdateBlock)}
    assert {kit.GROUND, kit.GROUND.offset(0, 1, 0)} <= resent
    assert len(alex.received(p.ItemStackResponse)) == 1
    assert [each.window for each in alex.received(p.InventoryContent)].count(0) == 2


def test_a_burst_of_changes_of_stance_is_shown_once():
    stage, flag = Stage(), p.InputFlag
    down, up = {flag.START_SNEAKING, flag.START_CRAWLING}, {flag.STOP_SNEAKING, flag.STOP_CRAWLING}
    eyes = stage.mallory.eye_position
    stage.send(*(p.PlayerAuthInput(position=eyes, flags=frozenset(f)) for f in [up, down] * 50))
    assert stage.mallory.is_sneaking
    assert len(stage.alex.received(p.SetActorData)) == 1


def test_a_ticks_many_doubts_cost_two_copies_of_the_inventory(sim):
    alex = sim.join("Alex")
    alex.raw.clear()
    for _ in range(50):
        alex.send(kit.used(p.MismatchTransaction()))
    sim.run()
    assert [each.window for each in alex.received(p.InventoryContent)].count(0) == 2


def test_an_operators_commands_do_not_pile_up_without_end(sim):
    alex = sim.join("Alex")
    sim.command("op Alex")
    sim.game.commands.turns.begin(iter([None] * 9))
    for _ in range(MOST_WAITING + 1):
        alex.player.run_command("list")
    assert sim.game.commands.turns.waiting == MOST_WAITING
    sim.run()
    assert "Too many commands" in alex.messages[-1]
