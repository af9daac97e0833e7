"""One or more of every packet, with values distinct enough to expose a misplaced field."""

from uuid import UUID

from nbtlib import parse_nbt

from wildrock.protocol import packets as p
from wildrock.protocol.nbt import Flavour, encode_nbt

ID = UUID("00112233-4455-6677-8899-aabbccddeeff")
HERE, SPEED, BLOCK = (1.5, -60.25, 3.0), (0.5, -0.125, 0.25), (7, -61, -300)
BEDROCK = -173245189
NBT = encode_nbt(parse_nbt('{type: "minecraft:cow", n: -300}'), Flavour.NETWORK)
WORN = p.ItemExtra(encode_nbt(parse_nbt("{Damage: 5}"), Flavour.LITTLE_ENDIAN), ("a",), ("b",))
SWORD = p.Item(id=340, count=1, meta=2, stack_id=9, extra=WORN)
BLOCKS = p.Item(id=-7, count=64, block_id=BEDROCK)
SHIELD = p.Item(id=358, extra=p.ItemExtra(blocking_tick=5))
RESULT = p.ItemTemplate(id=7, count=4, meta=1, block_id=BEDROCK)
METADATA = (
    (p.MetadataKey.FLAGS, 1 << p.ActorFlag.HAS_GRAVITY | 1 << p.ActorFlag.ON_FIRE),
    (p.MetadataKey.VARIANT, -2),
    (p.MetadataKey.COLOUR, 14),
    (p.MetadataKey.NAME, "Zoë"),
    (p.MetadataKey.TARGET, 77),
    (p.MetadataKey.AIR, 300),
    (p.MetadataKey.WIDTH, 0.75),
    (p.MetadataKey.COLLISION_BOX, SPEED),
)
PROPERTIES = p.ActorProperties(ints=((1, 2),), floats=((3, 0.5),))
LAYER = p.AbilityLayer(granted=frozenset({p.Ability.MINE}), fly_speed=0.25, walk_speed=0.5)
ABILITIES = p.Abilities(-5, p.PlayerPermission.OPERATOR, p.CommandPermission.HOST, (LAYER,))
RULES = (
    p.GameRule(name="pvp", value=True),
    p.GameRule(name="spawnradius", editable=True, value=5),
    p.GameRule(name="ratio", value=0.5),
)
SKIN = p.Skin(
    id="skin",
    image=p.SkinImage(2, 1, b"rgbaRGBA"),
    animations=(p.SkinAnimation(p.SkinImage(1, 1, b"anim"), kind=2, frames=3.0, expression=1),),
    cape_id="cape",
    full_id="full",
    colour=0x11223344,
    persona_pieces=(p.PersonaPiece("piece", p.PersonaPieceType.HAIR, ID, True, "product"),),
    persona_tints=(p.PersonaTint("hair", (1, 2, 3, 4)),),
    persona=True,
)
HOTBAR = p.SlotRef(p.ContainerName(p.ContainerId.HOTBAR), slot=3, stack_id=9)
BUNDLE = p.SlotRef(p.ContainerName(p.ContainerId.DYNAMIC, 6), slot=1, stack_id=-3)
DESCRIPTORS = (p.ItemByName("stick", 1), p.ItemByTag("planks"), p.ItemByMolang("q", 12), None)
EVERY_STACK_ACTION = (
    p.TakeAction(2, HOTBAR, BUNDLE),
    p.PlaceAction(3, BUNDLE, HOTBAR),
    p.SwapAction(HOTBAR, BUNDLE),
    p.DropAction(4, HOTBAR, randomly=True),
    p.DestroyAction(5, HOTBAR),
    p.ConsumeAction(6, HOTBAR),
    p.CreateAction(7),
    p.LabTableCombineAction(),
    p.BeaconPaymentAction(1, 10),
    p.MineBlockAction(2, 30, 9),
    p.CraftRecipeAction(200, 2),
    p.AutoCraftRecipeAction(201, 3, tuple(p.RequestedIngredient(item, 2) for item in DESCRIPTORS)),
    p.CraftCreativeAction(202, 4),
    p.CraftOptionalAction(203, 1),
    p.CraftGrindstoneAction(204, 5, 6),
    p.CraftLoomAction("stripe", 7),
    p.CraftUnimplementedAction(),
    p.CraftResultsAction((p.PredictedResult(p.ItemByName("stick", 0), 4, 99, WORN),), 8),
)
CHANGE = p.InventoryAction(
    source=p.ActionSource.CONTAINER, window=119, slot=2, old_item=SWORD, new_item=p.NO_ITEM
)
DROP = p.InventoryAction(
    source=p.ActionSource.WORLD, flags=1, slot=0, old_item=p.NO_ITEM, new_item=SWORD
)
LEGACY = p.LegacyRequest(-4, (p.ChangedSlots(29, b"\x01\x02"),))
USE = p.UseItem(
    actions=(CHANGE,),
    action=p.UseAction.BREAK_BLOCK,
    block_position=BLOCK,
    face=4,
    hotbar_slot=3,
    held_item=BLOCKS,
    player_position=HERE,
    click_position=SPEED,
    block_id=BEDROCK,
)
ORIGIN = p.CommandOrigin("player", ID, "request", -5)
GIVE = p.CommandOverload(
    parameters=(
        p.CommandParameter("who", p.ParameterType.TARGET),
        p.CommandParameter("item", p.enum_parameter(0), options=1),
        p.CommandParameter("name", p.soft_enum_parameter(0), optional=True),
    )
)

LOGIN = (
    p.RequestNetworkSettings(2193),
    p.NetworkSettings(),
    p.Login(2193, p.ConnectionRequest('{"Token":"t"}', "a.b.c")),
    p.ServerToClientHandshake("d.e.f"),
    p.ClientToServerHandshake(),
    p.PlayStatus(p.Status.PLAYER_SPAWN),
    p.Disconnect(p.DisconnectReason.KICKED, message="Bye", filtered_message="B"),
    p.Disconnect(p.DisconnectReason.SHUTDOWN, hide_screen=True),
    p.ResourcePacksInfo(required=True, packs=(p.PackInfo(ID, "1.0.0", 999, is_addon=True),)),
    p.ResourcePackStack(packs=(p.StackedPack("u", "1.0.0"),), experiments=(p.Experiment("x"),)),
    p.ResourcePackClientResponse(p.PackResponse.SEND_PACKS, ("u_1.0.0",)),
    p.ResourcePackClientResponse(p.PackResponse.COMPLETED),
    p.ResourcePackDataInfo("u_1.0.0", 131072, 2, 140000, b"hash"),
    p.ResourcePackChunkData("u_1.0.0", 1, 131072, b"zip"),
    p.ResourcePackChunkRequest("u_1.0.0", 1),
    p.ClientCacheStatus(True),
    p.PacketViolationWarning(0, p.ViolationSeverity.TERMINATING_CONNECTION, 11, "why"),
)
JOIN = (
    p.JigsawStructureData(),
    p.VoxelShapes(),
    p.StartGame(
        unique_id=-5,
        runtime_id=300,
        game_mode=1,
        position=HERE,
        pitch=10.0,
        yaw=20.0,
        seed=42,
        difficulty=3,
        world_spawn=BLOCK,
        game_rules=RULES,
        world_name="World",
        current_tick=1234,
        server_version="1.26.60",
    ),
    p.ItemRegistry((p.ItemEntry("a", -7), p.ItemEntry("b", 340, True, p.ItemVersion(1), NBT))),
    p.SyncActorProperty(NBT),
    p.AvailableActorIdentifiers(NBT),
    p.BiomeDefinitionList(
        (p.BiomeDefinition(name_index=1, temperature=0.75, downfall=0.5, tag_indices=(0,)),),
        ("overworld", "minecraft:plains"),
    ),
    p.CreativeContent(
        (p.CreativeGroup(p.CreativeCategory.NATURE), p.CreativeGroup(p.CreativeCategory.ITEMS)),
        (p.CreativeItem(1, RESULT, 0), p.CreativeItem(2, p.ItemTemplate(340, extra=WORN), 1)),
    ),
    p.CraftingData(
        shaped=(
            p.ShapedRecipe(
                id="shaped",
                width=1,
                height=4,
                ingredients=(*map(p.Ingredient, DESCRIPTORS[:3]), p.NO_INGREDIENT),
                results=(RESULT,),
                network_id=200,
            ),
        ),
        shapeless=(
            p.ShapelessRecipe(
                id="smelt",
                ingredients=(p.Ingredient(p.ItemByName("beef")),),
                results=(RESULT,),
                station="furnace",
                priority=-1,
                network_id=201,
            ),
        ),
    ),
    p.SetLocalPlayerAsInitialized(300),
    p.NetworkStackLatency(258, True),
    p.ServerboundLoadingScreen(p.LoadingScreen.START, 8),
)
WORLD = (
    p.RequestChunkRadius(8, 28),
    p.ChunkRadiusUpdated(8),
    p.NetworkChunkPublisherUpdate(BLOCK, 128),
    p.LevelChunk(x=-3, z=70, sub_chunk_count=24, payload=b"chunk"),
    p.UpdateBlock(BLOCK, BEDROCK, layer=1),
    p.LevelEvent(p.LevelEventType.DESTROY_BLOCK, HERE, BEDROCK),
    p.LevelSoundEvent("hurt", HERE, actor_type="minecraft:cow", baby=True, unique_id=-5),
    p.BossEvent(300, 0, p.BossAction.PROGRESS, "Wither", "W", 0.5, colour=5, overlay=1),
    p.PlaySound("random.pop", HERE, volume=0.5, pitch=2.0),
    p.SpawnParticleEffect(position=HERE, name="minecraft:heart_particle"),
    p.SetTime(18_000),
    p.SetDifficulty(3),
    p.GameRulesChanged(RULES),
)
ACTORS = (
    p.AddActor(
        *(-5, 300, "minecraft:cow", HERE, SPEED, 10.0, 20.0, 30.0, 40.0),
        attributes=(p.SpawnAttribute(name="minecraft:health", value=8.0, max=10.0),),
        metadata=METADATA,
        properties=PROPERTIES,
    ),
    p.AddItemActor(-5, 300, BLOCKS, HERE, SPEED, METADATA[:1]),
    p.AddPlayer(
        uuid=ID,
        name="Alex",
        runtime_id=300,
        position=HERE,
        pitch=10.0,
        yaw=20.0,
        head_yaw=30.0,
        held_item=SWORD,
        game_mode=2,
        metadata=METADATA[:1],
        abilities=ABILITIES,
        device_id="device",
    ),
    p.AddPainting(-5, 300, HERE, 3, "Kebab"),
    p.RemoveActor(-5),
    p.TakeItemActor(300, 2),
    p.MoveActorAbsolute(
        runtime_id=300, flags=p.MoveFlag(1), position=HERE, pitch=45.0, yaw=90.0, head_yaw=270.0
    ),
    p.MovePlayer(
        *(300, HERE, 10.0, 20.0, 30.0, p.MoveMode.TELEPORT),
        teleport=p.Teleport(p.TeleportCause.COMMAND),
        tick=99,
    ),
    p.SetActorMotion(300, SPEED, 99),
    p.SetActorLink(p.ActorLink(300, -5, p.LinkType.DRIVER, False, True, 0.5)),
    p.SetActorData(300, METADATA, PROPERTIES, 99),
    p.ActorEvent(300, p.ActorEventType.ARROW_SHAKE, 7),
    p.UpdateAttributes(300, (p.Attribute(name="health", value=8.0, max=30.0, default=20.0),), 99),
    p.MobEffect(300, p.EffectOperation.ADD, 19, amplifier=2, duration=600, tick=99),
    p.MobEquipment(300, SWORD, 3, 4, p.WindowId.OFFHAND),
    p.MobArmorEquipment(300, helmet=SWORD, boots=BLOCKS),
    p.Animate(p.Animation.SWING_ARM, 300, 0.5, "attack"),
)
PLAYERS = (
    p.PlayerList(
        (
            p.PlayerListAdd(uuid=ID, unique_id=-5, name="Alex", xuid="123", skin=SKIN, host=True),
            p.PlayerListRemove(ID),
        )
    ),
    p.PlayerAuthInput(position=HERE, flags=frozenset({p.InputFlag.VERTICAL_COLLISION}), tick=99),
    p.PlayerAuthInput(
        pitch=10.0,
        yaw=20.0,
        position=HERE,
        move=(1.0, 2.0),
        head_yaw=30.0,
        flags=frozenset({p.InputFlag.SNEAKING, p.InputFlag.PERFORM_BLOCK_ACTIONS}),
        interact_pitch=40.0,
        interact_yaw=50.0,
        tick=99,
        velocity=SPEED,
        item_interaction=p.ItemInteraction(legacy=LEGACY, use=USE),
        stack_request=p.StackRequest(-3, (p.MineBlockAction(2, 30, 9),)),
        block_actions=(p.BlockAction(p.PlayerActionType.PREDICT_DESTROY_BLOCK, BLOCK, 1),),
        vehicle_rotation=(3.0, 4.0),
        vehicle_unique_id=-5,
        analogue_move=(5.0, 6.0),
        camera_direction=(0.0, 1.0, 0.0),
        raw_move=(7.0, 8.0),
    ),
    p.PlayerAction(300, p.PlayerActionType.CREATIVE_DESTROY_BLOCK, BLOCK, (1, 2, 3), 5),
    p.Interact(p.InteractAction.MOUSE_OVER, 300, HERE),
    p.Respawn(HERE, p.RespawnState.CLIENT_READY, 300),
    p.DeathInfo("death.attack.mob", ("Alex", "Zombie")),
    p.SetPlayerGameType(1),
    p.UpdatePlayerGameType(6, -5, 99),
    p.SetDefaultGameType(2),
    p.UpdateAbilities(ABILITIES),
    p.RequestAbility(ability=p.Ability.FLYING, enabled=True),
    p.UpdateAdventureSettings(no_attacks_by_mobs=True),
    p.Text(message="Saved."),
    p.Text(kind=p.TextType.CHAT, sender="Alex", message="Hi", xuid="123", filtered_message="H"),
    p.Text(kind=p.TextType.TRANSLATION, needs_translation=True, message="%k", parameters=("a",)),
)
INVENTORY = (
    p.InventoryContent(p.WindowId.ARMOUR, (SWORD, p.NO_ITEM, BLOCKS)),
    p.InventorySlot(window=p.WindowId.UI, slot=28, item=SWORD),
    p.InventorySlot(window=p.WindowId.OFFHAND, slot=0, item=SHIELD),
    p.InventoryTransaction(legacy=LEGACY, transaction=p.NormalTransaction(actions=(CHANGE, DROP))),
    p.InventoryTransaction(transaction=p.MismatchTransaction()),
    p.InventoryTransaction(transaction=USE),
    p.InventoryTransaction(
        transaction=p.UseItemOnActor(
            target_runtime_id=300, action=p.ActorAction.ATTACK, hotbar_slot=3, player_position=HERE
        )
    ),
    p.InventoryTransaction(transaction=p.ReleaseItem(hotbar_slot=3, head_position=HERE)),
    p.ItemStackRequest((p.StackRequest(-3, EVERY_STACK_ACTION, ("name",), 3),)),
    p.ItemStackResponse(
        (
            p.StackResponse(p.StackStatus.ERROR, -3),
            p.StackResponse(
                p.StackStatus.OK,
                -5,
                (
                    p.ContainerResult(HOTBAR.container, (p.SlotResult(3, 3, 2, 9, "n", "f", 5),)),
                    p.ContainerResult(BUNDLE.container, (p.SlotResult(1, 1, 0),)),
                ),
            ),
        )
    ),
    p.ContainerOpen(2, p.WindowType.INVENTORY, BLOCK),
    p.ContainerClose(2, by_server=True),
    p.BlockPickRequest(BLOCK, True, 4),
    p.PlayerHotbar(4),
)
COMMANDS = (
    p.SetCommandsEnabled(True),
    p.AvailableCommands(
        enum_values=("stone", "beef"),
        enums=(p.CommandEnum("Item", (1, 0)),),
        commands=(
            p.CommandData(
                name="give",
                description="Gives",
                permission=p.CommandPermission.GAME_DIRECTORS,
                overloads=(GIVE,),
            ),
        ),
        soft_enums=(p.SoftEnum("Name", ("Alex",)),),
    ),
    p.CommandRequest("/list", ORIGIN),
    p.CommandOutput(origin=ORIGIN, success_count=1, messages=(p.OutputMessage("k", True, ("a",)),)),
)
SURVIVAL = (
    p.BlockActorData(BLOCK, NBT),
    p.BlockEvent(BLOCK, p.BlockEventType.LID, 1),
    p.UpdateTrade(
        window=7, tier=2, trader_unique_id=300, player_unique_id=5, name="Smith", offers=NBT
    ),
    p.ContainerSetData(7, p.FurnaceGauge.FUEL_TICKS, 1600),
    p.SetTitle(p.TitleAction.TIMES, "Hi", 1, 70, 3, "x", "y", "z"),
    p.SetSpawnPosition(kind=p.SpawnKind.WORLD, position=BLOCK, block_position=(1, 2, 3)),
)
SCREENS = (
    p.ModalFormRequest(300, "{}"),
    p.ModalFormResponse(300, b"1\n"),
    p.ModalFormResponse(300, cancel_reason=p.FormCancelReason.BUSY),
    p.ClientBoundCloseForm(),
    p.SetDisplayObjective("sidebar", "o", "Title"),
    p.SetScore((p.NameScore(2**40, "o", -3, "Hi"), p.PlayerScore(300, "o", 7, 300))),
    p.RemoveObjective("o"),
    p.Transfer("localhost", 19133),
)
EXAMPLES = LOGIN + JOIN + WORLD + ACTORS + PLAYERS + INVENTORY + COMMANDS + SURVIVAL + SCREENS

SINCE_2225 = (
    p.PlaySound("random.pop", HERE, bypass_range_check=True, handle=6, start_seconds=1.5),
    p.Animate(p.Animation.SWING_ARM, 300, hand=p.Hand.OFF),
    p.PlayerList((p.PlayerListAdd(uuid=ID, unique_id=1, name="A", play_fab_id="fab", skin=SKIN),)),
    p.InventoryTransaction(transaction=p.UseItem(action=p.UseAction.CLICK_AIR, hand=p.Hand.OFF)),
    p.InventoryTransaction(transaction=p.ReleaseItem(hand=p.Hand.OFF)),
    p.ItemStackRequest((p.StackRequest(-3, (p.CraftReservedAction("id", 2),)),)),
)


def examples_for(protocol):
    return EXAMPLES + SINCE_2225 if protocol >= 2225 else EXAMPLES
