"""How a client and the server agree to connect: an offer and its answer, by HTTP or on the LAN.

docs/internals/nethernet.md is the map.
"""

from wildrock.protocol.nethernet.signalling.answerer import Answerer, Observer
from wildrock.protocol.nethernet.signalling.candidates import Advertised, CandidateFinder
from wildrock.protocol.nethernet.signalling.http import HttpSignalling
from wildrock.protocol.nethernet.signalling.lan import LanSignalling
from wildrock.protocol.nethernet.signalling.lan_packets import LAN_PORT

__all__ = [
    "LAN_PORT",
    "Advertised",
    "Answerer",
    "CandidateFinder",
    "HttpSignalling",
    "LanSignalling",
    "Observer",
]
