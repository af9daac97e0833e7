"""The server side of RakNet: reliable, ordered links over UDP.

Only `listener` knows of trio. The rest are codecs and state machines that are told the time: a
`RakNetEndpoint` holds a `RakNetSession` per client, which holds a `Channel`.
"""

from wildrock.protocol.raknet.listener import RakNetListener

__all__ = ["RakNetListener"]
