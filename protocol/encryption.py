"""The game's own cipher, for transports that have none."""

import hashlib
import hmac

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from wildrock.protocol.errors import ProtocolError

_CHECKSUM_BYTES = 8
_NONCE_BYTES = 12
_HASHED_AT_ONCE = 2047  # for more, hashlib gives up the GIL, which costs more than the hash
# The game runs AES-GCM and never takes its tag. That is counter mode from block 2.
_FIRST_BLOCK = (2).to_bytes(4, "big")


def derive_key(
    ours: ec.EllipticCurvePrivateKey, theirs: ec.EllipticCurvePublicKey, salt: bytes
) -> bytes:
    return hashlib.sha256(salt + ours.exchange(ec.ECDH(), theirs)).digest()


class BatchCipher:
    """Each direction is one unbroken stream, so every batch must pass through once, in order."""

    def __init__(self, key: bytes) -> None:
        cipher = Cipher(algorithms.AES(key), modes.CTR(key[:_NONCE_BYTES] + _FIRST_BLOCK))
        self._key = key
        self._encryptor = cipher.encryptor()
        self._decryptor = cipher.decryptor()
        self._sent = 0
        self._received = 0

    def encrypt(self, body: bytes) -> bytes:
        checksum = self._checksum(self._sent, body)
        self._sent += 1
        return self._encryptor.update(body + checksum)

    def decrypt(self, data: bytes) -> bytes:
        clear = self._decryptor.update(data)
        body, checksum = clear[:-_CHECKSUM_BYTES], clear[-_CHECKSUM_BYTES:]
        if not hmac.compare_digest(checksum, self._checksum(self._received, body)):
            raise ProtocolError(f"encrypted batch {self._received} has a wrong checksum")
        self._received += 1
        return body

    def _checksum(self, count: int, body: bytes) -> bytes:
        signed = b"".join((count.to_bytes(8, "little"), body, self._key))
        digest = hashlib.sha256(signed[:_HASHED_AT_ONCE])
        for start in range(_HASHED_AT_ONCE, len(signed), _HASHED_AT_ONCE):
            digest.update(signed[start : start + _HASHED_AT_ONCE])
        return digest.digest()[:_CHECKSUM_BYTES]
