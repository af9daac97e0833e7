"""Every target. Each is made by the function of its name, which is given a scratch folder."""

from importlib import import_module
from typing import NamedTuple


class Entry(NamedTuple):
    module: str
    watched: str
    """The start of the names of the modules whose coverage guides it. None may hold a kernel."""


TARGETS = {
    "raknet": Entry("sessions", "protocol.raknet protocol.sessions"),
    "pong": Entry("sessions", "protocol.raknet.messages protocol.raknet.advert"),
    "sctp": Entry("sessions", "protocol.webrtc protocol.nethernet.segments"),
    "dtls": Entry("sessions", "protocol.webrtc.dtls protocol.webrtc.records"),
    "stun": Entry("signalling", "protocol.webrtc.stun protocol.webrtc.ice"),
    "sdp": Entry("signalling", "protocol.nethernet.signalling protocol.login.tokens"),
    "http": Entry("signalling", "protocol.http protocol.nethernet.signalling"),
    "lan": Entry("signalling", "protocol.nethernet.signalling.lan_packets protocol.binary"),
    "batches": Entry("codecs", "protocol.batch protocol.encryption protocol.binary"),
    "packets": Entry("codecs", "protocol.codec protocol.packets protocol.binary protocol.nbt"),
    "nbt": Entry("codecs", "protocol.nbt protocol.binary"),
    "login": Entry("logins", "protocol.login"),
    "leveldb": Entry("databases", "world.leveldb protocol.binary"),
    "level": Entry("saves", "world.interchange server.level server.ticking_areas"),
    "chunks": Entry("saves", "world.storage world.upgrade server.imported server.containers"),
    "actors": Entry(
        "saves", "entity.saves.saving entity.saves.mob_record entity.components server.imported"
    ),
    "players": Entry("saves", "server.players server.inventory server.survival world.upgrade"),
    "archives": Entry("archives", "plugins.addons.unpacking world.interchange.unzipping"),
    "molang": Entry("addons", "plugins.addons.molang"),
    "filters": Entry("addons", "plugins.addons.filters"),
    "pack_json": Entry("addons", "world.pack_json plugins.addons.manifest"),
    "entities": Entry("addons", "plugins.addons"),
    "loot": Entry("mob_files", "entity.loot_tables"),
    "spawn_rules": Entry("mob_files", "plugins.addons.spawn_ plugins.addons.fields"),
    "profiles": Entry("owners", "entity.ecology.profile"),
    "properties": Entry("owners", "server.config"),
    "lists": Entry("owners", "server.config"),
    "commands": Entry("owners", "server.commands"),
    "play": Entry(
        "play",
        "server.players server.blocks server.inventory server.containers server.survival "
        "server.riding server.screens server.crafting",
    ),
}


def make_target(name, folder):
    return getattr(import_module(f"tests.fuzz.targets.{TARGETS[name].module}"), name)(folder)
