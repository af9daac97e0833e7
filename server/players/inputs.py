"""What each packet from a player's client means."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildrock.entity import Animation
from wildrock.plugins import PlayerChat
from wildrock.protocol import packets
from wildrock.protocol.packets import PlayerActionType, UseAction
from wildrock.server.players import combat
from wildrock.world import BlockPos

if TYPE_CHECKING:
    from wildrock.server.players.player import Player

MAX_CHAT_LENGTH = 512

# Every input is tested for these, and an enum's attributes are slow to look up.
_IN_VEHICLE = packets.InputFlag.IN_PREDICTED_VEHICLE
_MISSED_SWING = packets.InputFlag.MISSED_SWING
_START_JUMPING = packets.InputFlag.START_JUMPING


def handle(player: Player, packet: packets.Packet) -> None:
    match packet:
        case packets.PlayerAuthInput():
            _handle_input(player, packet)
        case packets.InventoryTransaction():
            _handle_transaction(player, packet.transaction, packet.legacy)
        case packets.ItemStackRequest():
            player.screen.handle_requests(packet)
        case packets.MobEquipment(window=packets.WindowId.INVENTORY):
            player.screen.select(packet.hotbar_slot)
        case packets.PlayerHotbar(select=True):
            player.screen.select(packet.slot)
        case packets.Interact(action=packets.InteractAction.OPEN_INVENTORY):
            player.screen.open()
        case packets.Interact(action=packets.InteractAction.MOUSE_OVER):
            player.prompt.point_at(packet.target_runtime_id)
        case packets.Interact(action=packets.InteractAction.LEAVE_VEHICLE):
            player.dismount()
        case packets.ContainerClose():
            player.screen.handle_close(packet)
        case packets.BlockPickRequest() if player.allowances.actions.spend():
            player.building.pick_block(BlockPos(*packet.position))
        case packets.PlayerAction():
            _handle_action(player, packet.action, BlockPos(*packet.position), packet.face)
        case packets.Animate(animation=packets.Animation.SWING_ARM):
            _swing(player)
        case packets.Respawn(state=packets.RespawnState.CLIENT_READY):
            player.life.respawn()
        case packets.RequestAbility(ability=packets.Ability.FLYING):
            player.movement.set_flying(packet.enabled)
        case packets.RequestChunkRadius():
            player.view.ask_for(max(1, min(packet.radius, player.game.settings.view_distance)))
        case packets.Text(kind=packets.TextType.CHAT) if _may_speak(player):
            _chat(player, packet.message)
        case packets.ModalFormResponse():
            player.game.screens.forms.handle(player, packet)
        case packets.BossEvent():
            player.game.viewers.boss_bars.handle(player, packet)
        case packets.CommandRequest() if _may_speak(player):
            player.game.commands.handle_request(player, packet)
        case packets.SetPlayerGameType() | packets.SetDifficulty() if _has_a_line_left(player):
            player.game.commands.handle_settings_screen(player, packet)


def _handle_input(player: Player, packet: packets.PlayerAuthInput) -> None:
    if player.allowances.inputs.spend():
        # Just after a ride, inputs that were on their way still name the mount's place.
        on_foot = _IN_VEHICLE not in packet.flags
        if player.vehicle is not None:
            player.rider.handle_input(packet)
        elif on_foot and player.spawned and player.alive and player.sleep.bed is None:
            _move(player, packet)
        player.building.on_input()
    if packet.stack_request is not None:
        player.screen.handle_request(packet.stack_request)
    if packet.item_interaction is not None:
        _handle_transaction(player, packet.item_interaction.use, packet.item_interaction.legacy)
    for action in packet.block_actions:
        _handle_action(player, action.action, BlockPos(*action.position), action.face)
    if _MISSED_SWING in packet.flags:
        _swing(player)


def _swing(player: Player) -> None:
    if player.can_use_items and player.allowances.swings.spend():
        player.animate(Animation.SWING_ARM)


def _move(player: Player, packet: packets.PlayerAuthInput) -> None:
    before = player.position
    player.movement.handle_input(packet, before)
    player.posture.handle_input(packet.flags)
    jumped = _START_JUMPING in packet.flags
    if jumped or player.movement.sprinting or player.in_water:  # Walking is free.
        player.hunger.exert(player.position - before, jumped=jumped)


def _handle_action(player: Player, action: PlayerActionType, pos: BlockPos, face: int) -> None:
    """Stopping, waking and respawning need no allowance, since a repeat does nothing."""
    match action:
        case PlayerActionType.START_BREAK | PlayerActionType.CONTINUE_DESTROY_BLOCK:
            if player.allowances.actions.spend():
                player.building.start_breaking(pos, face)
        case PlayerActionType.ABORT_BREAK | PlayerActionType.STOP_BREAK:
            player.building.stop_breaking()
        case PlayerActionType.PREDICT_DESTROY_BLOCK if _may_act(player, pos):
            player.building.break_block(pos)
        case PlayerActionType.CREATIVE_DESTROY_BLOCK if player.is_creative:
            if _may_act(player, pos):
                player.building.break_block(pos)
        case PlayerActionType.STOP_SLEEPING:
            player.sleep.wake()
        case PlayerActionType.RESPAWN:
            player.life.respawn()


def _handle_transaction(
    player: Player, transaction: packets.Transaction, legacy: packets.LegacyRequest
) -> None:
    if isinstance(transaction, packets.UseItem):
        is_echo = player.building.has_just_answered(transaction)
        allowed = not is_echo and _may_act(player, BlockPos(*transaction.block_position))
    else:
        allowed = _may_act(player)
    if allowed:
        _carry_out(player, transaction)
    player.screen.handle_legacy(legacy)


def _may_act(player: Player, on: BlockPos | None = None) -> bool:
    if not (may := player.allowances.actions.spend()):
        player.undoing.note_ignored(on)
    return may


def _carry_out(player: Player, transaction: packets.Transaction) -> None:
    match transaction:
        case packets.NormalTransaction() | packets.MismatchTransaction():
            player.screen.handle_transaction(transaction)
        case packets.UseItemOnActor(action=packets.ActorAction.ATTACK):
            player.screen.select(transaction.hotbar_slot)
            combat.attack(player, transaction.target_runtime_id)
        case packets.UseItemOnActor(action=packets.ActorAction.INTERACT, hand=packets.Hand.MAIN):
            player.screen.select(transaction.hotbar_slot)
            player.hand.use_on(transaction.target_runtime_id)
        case packets.ReleaseItem(hand=packets.Hand.MAIN):
            player.screen.select(transaction.hotbar_slot)
            player.hand.release()
        case packets.UseItem():
            player.screen.select(transaction.hotbar_slot)
            _use_item(player, transaction)


def _use_item(player: Player, use: packets.UseItem) -> None:
    pos = BlockPos(*use.block_position)
    if use.action == UseAction.BREAK_BLOCK:
        player.building.break_block(pos)
    elif use.hand != packets.Hand.MAIN:
        return
    elif use.action == UseAction.CLICK_BLOCK:
        player.building.use_on_block(use)
    elif use.action == UseAction.CLICK_AIR and not player.rider.use_item():
        player.hand.use()


def _has_a_line_left(player: Player) -> bool:
    """An operator's script may send many commands."""
    allowances = player.allowances
    return (allowances.actions if player.is_operator else allowances.lines).spend()


def _may_speak(player: Player) -> bool:
    if not (may := _has_a_line_left(player)):
        player.send_message("That was not sent: you are writing too fast.")
    return may


def _chat(player: Player, typed: str) -> None:
    # A line break would let one player write a line that seems to be another's.
    message = " ".join(typed.splitlines()).strip()
    if not (message and player.spawned):
        return
    if len(message) > MAX_CHAT_LENGTH:
        player.send_message(f"That message is too long: the limit is {MAX_CHAT_LENGTH} characters.")
        return
    event = PlayerChat(player=player, message=message)
    if player.game.events.publish(event):
        player.game.roster.say(player.name, event.message)
