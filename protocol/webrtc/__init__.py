"""The part of WebRTC that a server of data channels needs, with no I/O and no clock.

From the wire up: `stun` and `ice` find the peer, `dtls` encrypts, `sctp` makes delivery reliable,
and `channels` names its streams.
"""
