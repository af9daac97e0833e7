"""A game with a player who is no operator, things worth taking, and every packet to try on them."""

from uuid import UUID

from tests.entity.support import still
from wildrock.entity.components.riding import Rideable
from wildrock.entity.mobs import PIG
from wildrock.entity.mobs.mounts import HORSE
from wildrock.plugins import CustomForm, Dropdown, Slider, TextInput, Toggle
from wildrock.plugins.screen_host import Enquiry
from wildrock.protocol import packets as p
from wildrock.server.network.messages import Received
from wildrock.server.testing import Simulation
from wildrock.world import BlockPos, ItemStack

SITUATIONS = PLAYING, LOADING, DEAD, RIDING, AT_A_CHEST, IN_A_FORM = range(6)
CHEST, FLOWER, GROUND = BlockPos(2, -60, 0), BlockPos(0, -60, 2), BlockPos(-1, -61, -1)
FAR_CHEST = BlockPos(47, -60, 0)
DIAMOND = "minecraft:diamond"
CARRIED = ("diamond", "stone", "bow", "arrow", "bread", "water_bucket", "oak_log", "snowball")
FORM = CustomForm("Form", [TextInput("a"), Toggle("b"), Slider("c", 0, 9), Dropdown("d", ["e"])])
COMMANDS = (
    *("/give @s diamond", "/gamemode creative", "/op Mallory", "/kill @e", "/tp 9 9 9", "/stop"),
    *("/fill 1 -60 1 3 -60 3 air", "/time set day", "/ban Alex", "/tell Alex @e", "/help", "/list"),
)


class Stage:
    """Mallory sends only what `send` is given, and Alex stands by."""

    def __init__(self, situation=PLAYING):
        sim = self.sim = Simulation(pinned_radius=3, view_distance=2, movement_checks=True)
        game = self.game = sim.game
        game.rules.keep_inventory, game.rules.random_tick_speed = True, 0
        self.alex = sim.join("Alex", at=(0.5, -60, -2.5))
        self.pig, self.far_pig, gone = (sim.spawn(still(PIG), (x, -60, 3)) for x in (-2, 47, 2))
        self.horse = sim.spawn(still(HORSE), (-2, -60, 0), "tamed", "saddled")
        self.stale_id = gone.runtime_id
        gone.remove()
        sim.set_block(FLOWER, "poppy")
        self.chests = [self._chest(CHEST), self._chest(FAR_CHEST)]
        self._bot = sim.connect("Mallory") if situation == LOADING else sim.join("Mallory")
        if situation == LOADING:
            self._bot.receive = lambda payload: None
            sim.run()
        self.mallory = game.roster.players[-1]
        for slot, name in enumerate(CARRIED):
            self.mallory.inventory[slot] = ItemStack(name, min(8, game.max_stack_size(name)))
        self.answers, self.changed_blocks = [], []
        self._enter(situation)
        sim.run(2)
        self._bot.before_tick = lambda: None
        self._bot.receive = lambda payload: None
        game.world.watchers.append(lambda change: self.changed_blocks.append(change.pos))
        self.alex.raw.clear()

    def send(self, *packets):
        """All within one tick."""
        self.sim.inbox += (Received(self._bot.epoch, packet) for packet in packets)
        self.sim.run()
        assert self._bot.kicked_for is None

    @property
    def diamonds(self):
        loose = (getattr(each.behaviour, "stack", None) for each in self.sim.entities.snapshot())
        held = (stack for each in self.game.players for stack in each.inventory.snapshot().stacks)
        stored = (self.chests[0] if self.game.containers.at(CHEST) else (), self.chests[1])
        stacks = (*loose, *held, *stored[0], *stored[1])
        return sum(stack.count for stack in stacks if stack and stack.name == DIAMOND)

    def out_of_reach(self):
        """What Mallory cannot change by any means."""
        game, players = self.game, (self.mallory, self.alex.player)
        return {
            "rights": [(each.game_mode, each.permission, each.movement.flying) for each in players],
            "level": (game.difficulty, repr(game.rules), game.level.time - game.level.age),
            "server": (game.stopping, list(game.access.bans.entries)),
            "far": (list(self.chests[1]), self.far_pig.health),
            "Alex's items": self.alex.player.inventory.snapshot().stacks[len(CARRIED) :],
        }

    def everything(self):
        actors = (*self.game.roster.players, *self.sim.entities.snapshot())
        mallory = self.mallory
        return self.out_of_reach() | {
            "blocks": list(self.changed_blocks),
            "actors": [(each.runtime_id, each.position, each.health) for each in actors],
            "items": [each.inventory.snapshot().stacks for each in self.game.roster.players],
            "chest": list(self.chests[0]) if self.game.containers.at(CHEST) else None,
            "body": (mallory.yaw, mallory.pitch, mallory.vehicle, mallory.hunger.exhaustion),
            "pose": (mallory.is_sneaking, set(mallory.posture.prone), mallory.screen.window),
            "answers": list(self.answers),
        }

    def _chest(self, pos):
        self.sim.set_block(pos, "chest")
        chest = self.game.container_at(pos)
        chest[0] = ItemStack(DIAMOND, 8)
        return chest

    def _enter(self, situation):
        if situation == DEAD:
            self.sim.command("kill Mallory")
        elif situation == RIDING:
            self.horse.get(Rideable).seat(self.horse, self.mallory)
        elif situation == AT_A_CHEST:
            self._bot.click_block(CHEST)
        elif situation == IN_A_FORM:
            enquiry = Enquiry(self, FORM, lambda _, answer: self.answers.append(answer), None)
            self.game.screens.forms.ask(self.mallory, enquiry)


def slot(container, number):
    """The id is that of the request, which stands for whatever is there."""
    return p.SlotRef(p.ContainerName(container), number, -1)


def request(*actions):
    return p.StackRequest(-1, actions)


def used(transaction):
    return p.InventoryTransaction(transaction=transaction)


def command(line):
    return p.CommandRequest(line, p.CommandOrigin(uuid=UUID(int=1)))


def touches(runtime_id):
    """Every way to name an actor."""
    return [
        *(used(p.UseItemOnActor(target_runtime_id=runtime_id, action=a)) for a in p.ActorAction),
        p.Interact(p.InteractAction.MOUSE_OVER, runtime_id, (0.0, 0.0, 0.0)),
        p.BossEvent(runtime_id, runtime_id, action=p.BossAction.QUERY),
    ]


def work_on(stage, pos):
    """Every way to name a block."""
    me, kinds = stage.mallory.runtime_id, p.PlayerActionType
    digging = (kinds.START_BREAK, kinds.PREDICT_DESTROY_BLOCK, kinds.CREATIVE_DESTROY_BLOCK)
    click = p.UseItem(action=p.UseAction.CLICK_BLOCK, block_position=pos, face=1, hotbar_slot=1)
    return [
        *(p.PlayerAction(me, kind, pos) for kind in digging),
        used(p.UseItem(action=p.UseAction.BREAK_BLOCK, block_position=pos)),
        used(click),
        p.BlockPickRequest(pos),
        p.PlayerAuthInput(
            position=stage.mallory.eye_position,
            block_actions=tuple(p.BlockAction(kind, pos) for kind in digging),
            item_interaction=p.ItemInteraction(use=click),
        ),
    ]


def dealings_with_a_window():
    """Each needs a chest or a form to be open."""
    stored, own = slot(p.ContainerId.LEVEL_ENTITY, 0), slot(p.ContainerId.HOTBAR, 0)
    actions = (p.TakeAction(1, stored, own), p.SwapAction(own, stored), p.DropAction(2, stored))
    return [
        *(p.ItemStackRequest((request(action),)) for action in actions),
        p.ModalFormResponse(1, b'["text", true, 4, 0]'),
        p.ModalFormResponse(1, cancel_reason=p.FormCancelReason.BUSY),
        p.ContainerClose(1, p.WindowType.CONTAINER),
    ]


def claims_to_power():
    return [
        *map(command, COMMANDS),
        p.SetPlayerGameType(1),
        p.SetDefaultGameType(1),
        p.SetDifficulty(0),
        p.RequestAbility(ability=p.Ability.FLYING, enabled=True),
        p.ItemStackRequest((request(p.DestroyAction(1, slot(p.ContainerId.HOTBAR, 0))),)),
        p.ItemStackRequest((request(p.CraftCreativeAction(1), _take_the_result()),)),
    ]


def _take_the_result(count=1):
    result, cursor = slot(p.ContainerId.CREATED_OUTPUT, 50), slot(p.ContainerId.CURSOR, 0)
    return p.TakeAction(count, result, cursor)


def _moves(stage):
    eyes, flags, horse = stage.mallory.eye_position + (0.2, 0, 0), p.InputFlag, stage.horse
    starts = (flags.START_SNEAKING, flags.START_JUMPING, flags.START_SWIMMING, flags.MISSED_SWING)
    return [
        p.PlayerAuthInput(position=eyes, yaw=10.0, pitch=5.0, flags=frozenset(starts)),
        p.PlayerAuthInput(
            position=eyes, flags=frozenset({flags.START_FLYING, flags.START_GLIDING})
        ),
        p.PlayerAuthInput(
            position=horse.position + (0.2, 0, 0),
            flags=frozenset({flags.IN_PREDICTED_VEHICLE}),
            vehicle_rotation=(0.0, 10.0),
            vehicle_unique_id=horse.runtime_id,
        ),
        p.MovePlayer(stage.mallory.runtime_id, eyes, 0.0, 0.0, 0.0),
        p.Interact(p.InteractAction.LEAVE_VEHICLE, horse.runtime_id),
        p.Animate(p.Animation.SWING_ARM, stage.alex.player.runtime_id),
    ]


def _uses_of_items(stage):
    me, ids = stage.mallory, p.ContainerId
    own, grid = slot(ids.HOTBAR, 0), slot(ids.CRAFTING_INPUT, 28)
    diamond = p.Item(me.client.version.item_ids[DIAMOND], 1)
    drop = tuple(
        p.InventoryAction(source=source, window=0, slot=0, old_item=diamond, new_item=diamond)
        for source in (p.ActionSource.WORLD, p.ActionSource.CONTAINER)
    )
    changed = p.LegacyRequest(-2, (p.ChangedSlots(ids.HOTBAR, b"\0"),))
    craft = (p.CraftRecipeAction(1), p.ConsumeAction(1, grid), p.CreateAction(0))
    requests = (
        request(p.PlaceAction(1, own, grid), p.DropAction(1, own)),
        request(*craft, _take_the_result(4)),
        request(p.AutoCraftRecipeAction(1, 1, ()), p.CraftUnimplementedAction()),
    )
    return [
        *(used(p.UseItem(action=p.UseAction.CLICK_AIR, hotbar_slot=n)) for n in (2, 4, 7)),
        used(p.ReleaseItem(hotbar_slot=2)),
        used(p.NormalTransaction(actions=drop)),
        p.InventoryTransaction(legacy=changed, transaction=p.MismatchTransaction()),
        p.Interact(p.InteractAction.OPEN_INVENTORY, me.runtime_id),
        p.ItemStackRequest(requests),
        p.PlayerAuthInput(
            position=me.eye_position, stack_request=request(p.MineBlockAction(0, 0, 0))
        ),
        p.MobEquipment(me.runtime_id, diamond, 1, 1),
        p.PlayerHotbar(slot=2, select=True),
    ]


def steps_of_arriving(stage):
    me = stage.mallory.runtime_id
    return [
        p.RequestChunkRadius(2),
        p.ServerboundLoadingScreen(p.LoadingScreen.START),
        p.SetLocalPlayerAsInitialized(me),
        p.Respawn((0.0, 0.0, 0.0), p.RespawnState.CLIENT_READY, me),
        p.PlayerAction(me, p.PlayerActionType.RESPAWN),
    ]


def deeds(stage):
    """With `steps_of_arriving`, every kind of packet that the world accepts."""
    actors = (stage.pig, stage.horse, stage.alex.player, stage.far_pig)
    return [
        *_moves(stage),
        *_uses_of_items(stage),
        *(packet for pos in (FLOWER, GROUND, FAR_CHEST, CHEST) for packet in work_on(stage, pos)),
        *dealings_with_a_window(),
        *(packet for actor in actors for packet in touches(actor.runtime_id)),
        *touches(stage.stale_id),
        *claims_to_power(),
        p.Text(kind=p.TextType.CHAT, message="Hello"),
    ]
