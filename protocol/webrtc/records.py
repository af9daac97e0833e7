"""DTLS 1.2's records, and their protection by AES-GCM after the handshake (RFC 6347 and 5288).

OpenSSL could go on doing this, but its binding gives up the GIL twice for every datagram, and
beside a busy world thread each time costs more than the datagram does.
"""

import hmac
import struct
from typing import cast

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from OpenSSL import SSL

HANDSHAKE = 22
ALERT = 21
APPLICATION_DATA = 23
DTLS_1_2 = 0xFEFD

# A record's number is its epoch, in 16 bits, and then its place within that epoch.
FIRST_PROTECTED = 1 << 48
_HEADER = struct.Struct(">BHQH")  # content type, version, number, length
_HEADER_SIZE = _HEADER.size
_SIGNED = struct.Struct(">QBHH")  # the same, in the order in which the tag covers them
_SALT_SIZE, _NONCE_SIZE, _TAG_SIZE = 4, 8, 16
_CIPHERTEXT_AT = _HEADER.size + _NONCE_SIZE
OVERHEAD = _CIPHERTEXT_AT + _TAG_SIZE

_REPLAY_WINDOW = 1024  # records
_REPLAY_MASK = (1 << _REPLAY_WINDOW) - 1
# The key's size and the hash, by how the cipher suite's name ends.
_SUITES = {"AES128-GCM-SHA256": (16, "sha256"), "AES256-GCM-SHA384": (32, "sha384")}


def split(data: bytes) -> list[tuple[int, int, bytes]]:
    """The content type, number and bytes of each whole record."""
    records = []
    start, size = 0, len(data)
    while start + _HEADER.size <= size:
        kind, _, number, length = _HEADER.unpack_from(data, start)
        end = start + _HEADER.size + length
        if end > size:
            break
        records.append((kind, number, data[start:end]))
        start = end
    return records


def is_lone_data(datagram: bytes) -> bool:
    """Whether it is one protected record of application data, as nearly all are."""
    if len(datagram) < OVERHEAD:
        return False
    kind, _, number, length = _HEADER.unpack_from(datagram)
    whole: bool = length == len(datagram) - _HEADER_SIZE
    return whole and kind == APPLICATION_DATA and number >= FIRST_PROTECTED


class Sealer:
    def __init__(self, key: bytes, salt: bytes, next_number: int) -> None:
        self._encrypt = AESGCM(key).encrypt
        self._salt = salt
        self._next_number = next_number

    def seal(self, kind: int, payload: bytes) -> bytes:
        number, size = self._next_number, len(payload)
        self._next_number += 1
        signed = _SIGNED.pack(number, kind, DTLS_1_2, size)
        nonce = signed[:_NONCE_SIZE]  # the number, which never repeats
        header = _HEADER.pack(kind, DTLS_1_2, number, _NONCE_SIZE + size + _TAG_SIZE)
        return header + nonce + self._encrypt(self._salt + nonce, payload, signed)


class Opener:
    def __init__(self, key: bytes, salt: bytes) -> None:
        self._decrypt = AESGCM(key).decrypt
        self._salt = salt
        self._newest = FIRST_PROTECTED
        self._history = 0  # bit n is set if record `newest - n` has arrived

    def open(self, record: bytes) -> bytes | None:
        """The payload, or None if the record is forged, a repeat, or too old to tell."""
        kind, version, number, _ = _HEADER.unpack_from(record)
        age, size = self._newest - number, len(record) - OVERHEAD
        if size < 0 or age >= _REPLAY_WINDOW or (age >= 0 and self._history >> age & 1):
            return None
        nonce = self._salt + record[_HEADER_SIZE:_CIPHERTEXT_AT]
        signed = _SIGNED.pack(number, kind, version, size)
        try:
            payload = self._decrypt(nonce, record[_CIPHERTEXT_AT:], signed)
        except InvalidTag:
            return None
        if age >= 0:
            self._history |= 1 << age
        else:
            older = self._history << -age if -age < _REPLAY_WINDOW else 0
            self._history = (older | 1) & _REPLAY_MASK
            self._newest = number
        return payload


def take_over(ssl: SSL.Connection, next_number: int, *, is_client: bool) -> tuple[Sealer, Opener]:
    """From a connection whose handshake is done. It must write nothing more."""
    suite = ssl.get_cipher_name() or ""
    [(key_size, digest)] = [terms for ending, terms in _SUITES.items() if suite.endswith(ending)]
    secret = cast(bytes, ssl.master_key())
    seed = b"key expansion" + cast(bytes, ssl.server_random()) + cast(bytes, ssl.client_random())
    layout = struct.Struct(f"{key_size}s{key_size}s{_SALT_SIZE}s{_SALT_SIZE}s")
    block = _expand(secret, seed, digest, layout.size)
    client_key, server_key, client_salt, server_salt = layout.unpack(block)
    if is_client:
        return Sealer(client_key, client_salt, next_number), Opener(server_key, server_salt)
    return Sealer(server_key, server_salt, next_number), Opener(client_key, client_salt)


def _expand(secret: bytes, seed: bytes, digest: str, size: int) -> bytes:
    """TLS 1.2's pseudorandom function (RFC 5246, section 5)."""
    output, link = b"", seed
    while len(output) < size:
        link = hmac.digest(secret, link, digest)
        output += hmac.digest(secret, link + seed, digest)
    return output[:size]
