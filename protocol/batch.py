"""Batches: what a link carries.

A payload is packets, each after its length. A batch starts out as the bare payload. Once
compression is agreed, a byte in front says whether the payload is deflated; once a key is
agreed, the whole is encrypted.
"""

from dataclasses import dataclass

from isal import isal_zlib

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.encryption import BatchCipher
from wildrock.protocol.errors import ProtocolError

_DEFLATED = b"\x00"
_STORED = b"\xff"
_RAW_DEFLATE = -15  # zlib's way to say: the largest window, and no header
_LEVEL = 1
_MIB = 1024 * 1024


@dataclass(frozen=True, slots=True)
class BatchLimits:
    max_bytes: int  # of the payload, once inflated
    max_packets: int


# Real logins pass 2 MB with a character-creator skin.
LOGIN_LIMITS = BatchLimits(max_bytes=8 * _MIB, max_packets=1024)
# A change of skin is the largest batch in play, and shift-click crafting the longest.
PLAY_LIMITS = BatchLimits(max_bytes=4 * _MIB, max_packets=1024)


def frame(packet: bytes) -> bytes:
    """An encoded packet as part of a payload. Join several to make one."""
    if len(packet) < 0x80:  # Most are this short, and then the length is one byte.
        return len(packet).to_bytes() + packet
    writer = Writer()
    writer.blob(packet)
    return bytes(writer)


def split(payload: bytes, max_packets: int | None = None) -> list[bytes]:
    """The encoded packets in a payload."""
    if payload and 0 < payload[0] == len(payload) - 1 < 0x80:  # One short packet, as most are.
        return [payload[1:]]
    reader = Reader(payload)
    packets: list[bytes] = []
    while reader.remaining:
        if len(packets) == max_packets:
            raise ProtocolError(f"a batch holds more than {max_packets} packets")
        packet = reader.blob(len(payload))
        if not packet:
            raise ProtocolError("a batch holds an empty packet")
        packets.append(packet)
    return packets


class BatchCodec:
    """One end of one connection. Compression and the cipher start for both directions at once."""

    def __init__(self) -> None:
        self._threshold: int | None = None
        self._cipher: BatchCipher | None = None

    def start_compression(self, threshold: int) -> None:
        """Deflate payloads of at least this size. As in the game, 0 means none of them."""
        self._threshold = threshold

    def start_encryption(self, key: bytes) -> None:
        self._cipher = BatchCipher(key)

    def encode(self, payload: bytes) -> bytes:
        if self._threshold is None:
            body = payload
        elif 0 < self._threshold <= len(payload):
            body = _DEFLATED + isal_zlib.compress(payload, _LEVEL, _RAW_DEFLATE)
        else:
            body = _STORED + payload
        return self._cipher.encrypt(body) if self._cipher else body

    def decode(self, batch: bytes, limits: BatchLimits) -> list[bytes]:
        """The encoded packets in a batch. Raises ProtocolError."""
        body = self._cipher.decrypt(batch) if self._cipher else batch
        payload = body if self._threshold is None else _expand(body, limits.max_bytes)
        if len(payload) > limits.max_bytes:
            raise ProtocolError(f"a batch holds more than {limits.max_bytes} bytes")
        return split(payload, limits.max_packets)


def _expand(body: bytes, max_bytes: int) -> bytes:
    """The payload. Inflation stops one byte past the limit."""
    method, data = body[:1], body[1:]
    if method == _STORED:
        return data
    if method != _DEFLATED:
        raise ProtocolError(f"a batch has the unknown compression method {method.hex()!r}")
    inflater = isal_zlib.decompressobj(_RAW_DEFLATE)
    try:
        payload = inflater.decompress(data, max_bytes + 1)
    except isal_zlib.error as error:  # type: ignore[misc]  # its stub declares an instance
        raise ProtocolError(f"a batch does not inflate: {error}") from None
    if len(payload) <= max_bytes and not inflater.eof:
        raise ProtocolError("a compressed batch is cut short")
    return payload
