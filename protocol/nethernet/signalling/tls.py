"""The game tries HTTPS first, and tries HTTP only after a proper refusal in TLS's own terms."""

import socket

import trio

_HANDSHAKE_RECORD = b"\x16"
# A TLS 1.0 alert record of two bytes: fatal, handshake failure.
_REFUSAL = bytes.fromhex("15 0301 0002 02 28")


async def begins_with_hello(stream: trio.SocketStream) -> bool:
    """Waits for the first byte, and leaves it unread."""
    return await stream.socket.recv(1, socket.MSG_PEEK) == _HANDSHAKE_RECORD


async def decline(stream: trio.SocketStream) -> None:
    """The caller must go on reading, so that the rest of the hello causes no reset."""
    await stream.receive_some()
    await stream.send_all(_REFUSAL)
