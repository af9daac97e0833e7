"""The datagrams of LAN discovery. Their key is public, so the cipher only marks them as ours."""

import hashlib
import hmac
from dataclasses import dataclass
from struct import Struct

from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from wildrock.protocol.binary import Reader, Writer
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.transport import ServerStatus

LAN_PORT = 7551

_KEY = hashlib.sha256((0xDEADBEEF).to_bytes(8, "little")).digest()
_CIPHER = Cipher(algorithms.AES(_KEY), modes.ECB())
_PADDING = padding.PKCS7(algorithms.AES.block_size)
_MAC_BYTES = 32
_HEADER = Struct("<HHQ8x")  # length, type, sender
_SEARCH, _ADVERT, _MESSAGE = range(3)
_ADVERT_VERSION = 7
_SIGNALLED_ON_THE_LAN = 4


@dataclass(frozen=True, slots=True)
class Search:
    """A client's broadcast, which asks every server for its advert."""

    sender: int


@dataclass(frozen=True, slots=True)
class Message:
    """Its text is a verb, a connection's id and data, with spaces between."""

    sender: int
    recipient: int
    text: str


def decode(datagram: bytes) -> Search | Message | None:
    """None for another server's advert. Raises ProtocolError."""
    reader = Reader(_unseal(datagram))
    # Neither length is to be relied on: the game's text can overrun them.
    _, kind, sender = reader.unpack(_HEADER)
    if kind == _MESSAGE:
        recipient, _ = reader.u64(), reader.u32()
        return Message(sender, recipient, reader.rest().decode(errors="replace").rstrip("\0"))
    return Search(sender) if kind == _SEARCH else None


def encode_message(message: Message) -> bytes:
    body = Writer()
    body.u64(message.recipient)
    body.raw(_counted(message.text.encode()))
    return _seal(_MESSAGE, message.sender, bytes(body))


def encode_advert(sender: int, status: ServerStatus, nonce: str, online_mode: bool) -> bytes:
    advert = Writer()
    advert.u8(_ADVERT_VERSION)
    advert.string(status.name)
    advert.svarint(status.protocol)
    advert.string(status.version)
    advert.string(status.level_name)
    for number in (status.players, status.max_players, status.game_type):
        advert.svarint(number)
    editor, hardcore, admits_signed_in, admits_self_signed = False, False, True, not online_mode
    for flag in (editor, hardcore, admits_signed_in, admits_self_signed):
        advert.boolean(flag)
    advert.string(nonce)
    advert.svarint(_SIGNALLED_ON_THE_LAN)
    return _seal(_ADVERT, sender, _counted(bytes(advert).hex().encode()))


def _counted(data: bytes) -> bytes:
    return len(data).to_bytes(4, "little") + data


def _seal(kind: int, sender: int, body: bytes) -> bytes:
    plain = _HEADER.pack(_HEADER.size + len(body), kind, sender) + body
    padder = _PADDING.padder()
    return _mac(plain) + _CIPHER.encryptor().update(padder.update(plain) + padder.finalize())


def _unseal(datagram: bytes) -> bytes:
    unpadder = _PADDING.unpadder()
    try:
        padded = _CIPHER.decryptor().update(datagram[_MAC_BYTES:])
        plain = unpadder.update(padded) + unpadder.finalize()
    except ValueError:
        raise ProtocolError("not a discovery datagram") from None
    if _mac(plain) != datagram[:_MAC_BYTES]:
        raise ProtocolError("a discovery datagram has the wrong checksum")
    return plain


def _mac(plain: bytes) -> bytes:
    return hmac.digest(_KEY, plain, "sha256")
