"""Every target. Each is made by the function of its name, which is given a scratch folder."""

from importlib import import_module
from typing import NamedTuple


class Entry(NamedTuple):
    module: str
    watched: str
    """The start of the names of the modules whose coverage guides it. None may hold a kernel."""


TARGETS = {
    "raknet": Entry("sessions", "protocol.raknet protocol.sessions"),
    "sctp": Entry("sessions", "protocol.webrtc protocol.nethernet.segments"),
    "stun": Entry("signalling", "protocol.webrtc.stun protocol.webrtc.ice"),
    "sdp": Entry("signalling", "protocol.nethernet.signalling protocol.login.tokens"),
    "lan": Entry("signalling", "protocol.nethernet.signalling.lan_packets protocol.binary"),
    "batches": Entry("codecs", "protocol.batch protocol.encryption protocol.binary"),
    "packets": Entry("codecs", "protocol.codec protocol.packets protocol.binary protocol.nbt"),
    "nbt": Entry("codecs", "protocol.nbt protocol.binary"),
    "login": Entry("logins", "protocol.login"),
    "leveldb": Entry("databases", "world.leveldb protocol.binary"),
    "molang": Entry("addons", "plugins.addons.molang"),
    "filters": Entry("addons", "plugins.addons.filters"),
    "pack_json": Entry("addons", "world.pack_json plugins.addons.manifest"),
    "entities": Entry("addons", "plugins.addons"),
    "profiles": Entry("owners", "entity.ecology.profile"),
    "properties": Entry("owners", "server.config"),
    "commands": Entry("owners", "server.commands"),
}


def make_target(name, folder):
    return getattr(import_module(f"tests.fuzz.targets.{TARGETS[name].module}"), name)(folder)
