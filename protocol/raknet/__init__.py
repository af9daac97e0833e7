"""The server side of RakNet: reliable, ordered links over UDP.

Only `listener`, `driver`, `link` and `udp` know of trio. The rest are codecs and state machines
that are told the time: an `Endpoint` holds a `Session` per client, which holds a `Channel`.
"""

from wildrock.protocol.raknet.listener import RakNetListener

__all__ = ["RakNetListener"]
