"""level.dat: the storage version, a length, and the level's NBT."""

import json
import time
from pathlib import Path
from struct import Struct

from nbtlib import Byte, Compound, Float, Int, List, Long, String

from wildrock.protocol.nbt import MAX_SIZE, Flavour, decode_nbt, encode_nbt
from wildrock.world.storage import StorageError

NAME = "level.dat"
OLDEST_GAME = (1, 18)

_HEADER = Struct("<ii")
_STORAGE_VERSION = 10
_GZIP_MAGIC = b"\x1f\x8b"
_OPENED_WITH = "lastOpenedWithVersion"
_OUR_GAME, _OUR_PROTOCOL = (1, 26, 60, 0, 0), 2225
"""The version whose block states we save."""
_FLAT_LAYERS = {
    "biome_id": 1,
    "block_layers": [
        {"block_name": "minecraft:bedrock", "count": 1},
        {"block_name": "minecraft:dirt", "count": 2},
        {"block_name": "minecraft:grass_block", "count": 1},
    ],
    "encoding_version": 6,
    "structure_options": None,
    "world_version": "version.post_1_18",
}
_FIND_THE_SURFACE = 32767
_FIRST_START = 2**32 - 2
"""The game counts its starts downwards, and makes actors' ids from the count."""
_ON = """
    commandblockoutput commandblocksenabled commandsEnabled dodaylightcycle doentitydrops dofiretick
    doinsomnia domobloot domobspawning dotiledrops doweathercycle drowningdamage falldamage
    firedamage freezedamage LANBroadcast LANBroadcastIntent mobgriefing MultiplayerGame
    MultiplayerGameIntent naturalregeneration projectilescanbreakblocks pvp recipesunlock
    respawnblocksexplode sendcommandfeedback showbordereffect showdeathmessages showrecipemessages
    showtags spawnMobs tntexplodes cheatsEnabled hasBeenLoadedInCreative locatorbar
"""
_OFF = """
    bonusChestEnabled bonusChestSpawned CenterMapsToOrigin ConfirmedPlatformLockedContent
    doimmediaterespawn dolimitedcrafting educationFeaturesEnabled ForceGameType
    hasLockedBehaviorPack hasLockedResourcePack immutableWorld isFromLockedTemplate
    isFromWorldTemplate IsHardcore isSingleUseWorld isWorldTemplateOptionLocked keepinventory
    requiresCopiedPackRemovalCheck showcoordinates SpawnV1Villagers startWithMapEnabled
    texturePacksRequired useMsaGamertagsOnly HasUncompleteWorldFileOnDisk isCreatedInEditor
    isExportedFromEditor isRandomSeedAllowed PlayerHasDied showdaysplayed tntexplosiondropdecay
"""
_NUMBERS = {
    "Difficulty": 2,
    "GameType": 0,
    "Generator": 1,
    "LimitedWorldOriginX": 0,
    "LimitedWorldOriginY": _FIND_THE_SURFACE,
    "LimitedWorldOriginZ": 0,
    "NetherScale": 8,
    "NetworkVersion": _OUR_PROTOCOL,
    "Platform": 2,
    "PlatformBroadcastIntent": 2,
    "SpawnX": 0,
    "SpawnY": _FIND_THE_SURFACE,
    "SpawnZ": 0,
    "StorageVersion": _STORAGE_VERSION,
    "WorldVersion": 1,
    "XBLBroadcastIntent": 2,
    "daylightCycle": 0,
    "editorWorldType": 0,
    "eduOffer": 0,
    "functioncommandlimit": 10_000,
    "lightningTime": 96_000,
    "limitedWorldDepth": 16,
    "limitedWorldWidth": 16,
    "maxcommandchainlength": 65_535,
    "permissionsLevel": 0,
    "playerPermissionsLevel": 1,
    "playerssleepingpercentage": 100,
    "rainTime": 48_000,
    "randomtickspeed": 1,
    "serverChunkTickRange": 4,
    "spawnradius": 10,
}
_MAY = "attackmobs attackplayers build doorsandswitches mine opencontainers"
_MAY_NOT = "flying instabuild invulnerable lightning mayfly op teleport"


def read_level(path: Path) -> bytes:
    """Its NBT. Raises StorageError if it is damaged, or not of a game that we can import."""
    with path.open("rb") as file:
        header, nbt = file.read(_HEADER.size), file.read(MAX_SIZE + 1)
    if header.startswith(_GZIP_MAGIC):
        raise StorageError("it is a Java Edition world; convert it to Bedrock Edition first")
    try:
        length = _HEADER.unpack(header)[1] if len(header) == _HEADER.size else -1
        if not 0 <= length <= len(nbt):
            raise ValueError("it is cut short")
        opened_with = decode_nbt(nbt[:length], Flavour.LITTLE_ENDIAN).get(_OPENED_WITH)
    except ValueError as error:
        raise StorageError(f"{NAME} is damaged ({error}); {NAME}_old may be a good copy") from error
    version = tuple(map(int, opened_with)) if isinstance(opened_with, List[Int]) else ()
    if version < OLDEST_GAME:
        game = "Minecraft " + ".".join(map(str, version[:3])) if version else "a very old game"
        raise StorageError(
            f"it was last saved by {game}, and worlds from before 1.18 cannot be imported; "
            "open it in a newer game first"
        )
    return nbt[:length]


def level_file(nbt: bytes) -> bytes:
    """A level that came from the game has all that it needs. Ours gets a new world's defaults."""
    level = decode_nbt(nbt, Flavour.LITTLE_ENDIAN)
    if _OPENED_WITH not in level:
        level = Compound(_defaults() | level)
        nbt = encode_nbt(level, Flavour.LITTLE_ENDIAN)
    version = level.get("StorageVersion")
    return _HEADER.pack(version if isinstance(version, Int) else _STORAGE_VERSION, len(nbt)) + nbt


def _defaults() -> dict[str, object]:
    version = List[Int](map(Int, _OUR_GAME))
    speeds = {"flySpeed": Float(0.05), "verticalFlySpeed": Float(1), "walkSpeed": Float(0.1)}
    return {
        **_switches(_ON, _OFF),
        **{name: Int(number) for name, number in _NUMBERS.items()},
        "BiomeOverride": String(""),
        "FlatWorldLayers": String(json.dumps(_FLAT_LAYERS)),
        "InventoryVersion": String(".".join(map(str, _OUR_GAME[:3]))),
        "LastPlayed": Long(int(time.time())),
        "MinimumCompatibleClientVersion": version,
        _OPENED_WITH: version,
        "abilities": Compound(_switches(_MAY, _MAY_NOT) | speeds),
        "baseGameVersion": String("*"),
        "experiments": Compound(
            _switches("", "experiments_ever_used saved_with_toggled_experiments")
        ),
        "lightningLevel": Float(0),
        "prid": String(""),
        "rainLevel": Float(0),
        "worldStartCount": Long(_FIRST_START),
        "world_policies": Compound(),
    }


def _switches(on: str, off: str) -> dict[str, Byte]:
    return dict.fromkeys(on.split(), Byte(1)) | dict.fromkeys(off.split(), Byte(0))
