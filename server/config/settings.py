"""Every setting, declared once. A field's key is its name with `-` for `_`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from wildrock.server.config.addresses import HOST, PORT_MAPPINGS, PortMapping
from wildrock.server.config.permissions import PermissionLevel
from wildrock.server.config.values import (
    ADDRESS,
    FILE,
    FOLDER,
    FOLDER_NAME,
    PORT,
    SECONDS,
    SEED,
    SERVER_NAME,
    SWITCH,
    TEXT,
    URL,
    Kind,
    member_of,
    whole_number,
    word,
)
from wildrock.world.rules import Difficulty, GameMode

_MAX_VIEW_DISTANCE = 96  # more crashes mobile clients


@dataclass(frozen=True, slots=True)
class Key:
    kind: Kind
    comment: str
    alias: str | None = None  # another name that owners' files and variables use
    repeats: bool = False  # its lines in the file add up to one list
    secret: bool = False  # no message may quote it


@dataclass(frozen=True, slots=True)
class Settings:
    server_name: Annotated[str, Key(SERVER_NAME, "The name in the server list.")] = "Wildrock"
    server_ip: Annotated[
        str, Key(ADDRESS, "The one address to listen on. Empty means every interface.")
    ] = ""
    server_port: Annotated[int, Key(PORT, "The port, TCP and UDP. 0 picks a free one.")] = 19132
    server_portv6: Annotated[
        int, Key(PORT, "RakNet's IPv6 port, when server-ip is empty.", alias="server-port-v6")
    ] = 19133
    transport: Annotated[
        Literal["both", "nethernet", "raknet"],
        Key(word("both", "nethernet", "raknet"), "From 1.26.60 the game needs NetherNet."),
    ] = "both"
    enable_lan_visibility: Annotated[
        bool, Key(SWITCH, "Appear in the game's list of LAN worlds, by way of UDP port 7551.")
    ] = True
    advertised_address: Annotated[
        str, Key(HOST, "Where players' UDP reaches the server. Empty means the address they typed.")
    ] = ""
    advertised_port: Annotated[
        int, Key(PORT, "The UDP port that is forwarded to server-port. 0 means the one they typed.")
    ] = 0
    server_udp_ports: Annotated[
        tuple[PortMapping, ...],
        Key(PORT_MAPPINGS, "The same two, as [address:]external:internal.", repeats=True),
    ] = ()
    tls_certificate: Annotated[
        str, Key(FILE, "A PEM certificate chain for HTTPS, which spares players the trust prompt.")
    ] = ""
    tls_key: Annotated[
        str, Key(FILE, "That certificate's private key. Empty means that it is in the same file.")
    ] = ""
    online_mode: Annotated[
        bool, Key(SWITCH, "Demand Xbox sign-in. With false, anyone can join under any name.")
    ] = True
    auth_discovery_url: Annotated[
        str, Key(URL, "Where online mode looks up the sign-in service. Empty means Microsoft's.")
    ] = ""
    packet_trace: Annotated[
        bool, Key(SWITCH, "Log each step of every join, without tokens, for a bug report.")
    ] = False
    level_name: Annotated[str, Key(FOLDER_NAME, "The world's folder under worlds/.")] = (
        "Bedrock level"
    )
    level_seed: Annotated[
        int | None, Key(SEED, "The seed of a new world. Empty means a random one.")
    ] = None
    level_type: Annotated[
        Literal["default", "flat"], Key(word("default", "flat"), "The terrain of a new world.")
    ] = "default"
    gamemode: Annotated[GameMode, Key(member_of(GameMode), "The game mode of new players.")] = (
        GameMode.SURVIVAL
    )
    force_gamemode: Annotated[
        bool, Key(SWITCH, "Put returning players in that game mode too, whenever they join.")
    ] = False
    difficulty: Annotated[Difficulty, Key(member_of(Difficulty), "The world's difficulty.")] = (
        Difficulty.EASY
    )
    view_distance: Annotated[
        int, Key(whole_number(1, _MAX_VIEW_DISTANCE), "The farthest a player sees, in chunks.")
    ] = 10
    tick_distance: Annotated[
        int, Key(whole_number(1, 32), "The radius around each player that is simulated, in chunks.")
    ] = 4
    max_players: Annotated[
        int, Key(whole_number(1, 2**31 - 1), "How many players may be on at once.")
    ] = 10
    allow_cheats: Annotated[
        bool, Key(SWITCH, "Let operators use commands that change the game, such as give and tp.")
    ] = False
    allow_list: Annotated[
        bool, Key(SWITCH, "Admit only the players in allowlist.json.", alias="white-list")
    ] = False
    default_player_permission_level: Annotated[
        PermissionLevel,
        Key(member_of(PermissionLevel), "The level of players who are not in permissions.json."),
    ] = PermissionLevel.MEMBER
    movement_checks: Annotated[
        bool, Key(SWITCH, "Put back players who move too fast, fly or pass through walls.")
    ] = True
    mob_spawning: Annotated[
        bool, Key(SWITCH, "With false no mob appears by itself, whatever domobspawning says.")
    ] = True
    ecology: Annotated[
        bool, Key(SWITCH, "Animals flock, herd, graze, flee, hunt and raise their young.")
    ] = True
    compression_threshold: Annotated[
        int, Key(whole_number(0, 65535), "The smallest batch to compress, in bytes. 0 means none.")
    ] = 256
    autosave_interval: Annotated[
        int, Key(whole_number(1, 86_400), "Seconds between automatic saves.")
    ] = 60
    stop_server_announce: Annotated[
        str, Key(TEXT, "What players read when a signal stops the server. %delay% is the delay.")
    ] = "The server stops in %delay% seconds."
    stop_server_announce_delay: Annotated[
        int, Key(SECONDS, "How long they then have. 0 means no warning, and no wait.")
    ] = 0
    backup_interval: Annotated[
        int, Key(whole_number(0, 525_600), "Minutes between automatic backups. 0 means none.")
    ] = 0
    backup_keep: Annotated[
        int, Key(whole_number(0, 100_000), "How many backups of this world to keep. 0 means all.")
    ] = 10
    backup_folder: Annotated[str, Key(FOLDER, "Where backups go.")] = "backups"
    console_prompt: Annotated[
        bool, Key(SWITCH, "On a terminal, show a prompt that has history and completion.")
    ] = True
    admin_port: Annotated[
        int, Key(PORT, "The TCP port of the inspector, /metrics and /healthz. 0 means off.")
    ] = 0
    admin_ip: Annotated[
        str, Key(ADDRESS, "Its address. Any but a loopback one needs admin-token.")
    ] = "127.0.0.1"
    admin_token: Annotated[
        str, Key(TEXT, "Its password, of 16 or more characters and no spaces.", secret=True)
    ] = field(default="", repr=False)
    spawn_delay: Annotated[
        int,
        Key(
            whole_number(0, 60_000),
            "Milliseconds from a client's loading screen to its spawn. Too few can freeze it.",
        ),
    ] = 2000
