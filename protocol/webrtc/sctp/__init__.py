"""SCTP (RFC 9260) as WebRTC uses it: one association on one path, inside DTLS (RFC 8261).

An `Association` holds a `Handshake`, a `Sender`, a `Receiver` and `Resets`. Transmission sequence
numbers (TSNs) have 32 bits on the wire; inside they are plain integers that never wrap.
"""
