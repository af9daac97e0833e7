"""A client's side of signalling, made by hand so that it shares no code with the server's."""

import base64
import hashlib
import hmac
import json
import struct

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.server.network.support import b64, b64url, make_token, new_key, public_text
from wildrock.protocol.nethernet.invitation import Credentials
from wildrock.protocol.nethernet.signalling import Answerer, CandidateFinder
from wildrock.protocol.transport import ServerStatus

STATUS = ServerStatus("Meadow", "Home", 2225, "1.26.60", 3, 20, creative=True)
CLIENT = ("127.0.0.1", 50000)
DIGEST, SERVER_DIGEST = ":".join(["AB"] * 32), ":".join(["CD"] * 32)
PASSWORD = "theServersOwnIcePassword"
_LAN_KEY = hashlib.sha256(bytes.fromhex("efbeadde00000000")).digest()


def offer(identity=None, digest=DIGEST):
    lines = [
        "v=0",
        "o=- 1 2 IN IP4 127.0.0.1",
        "s=-",
        "t=0 0",
        "a=group:BUNDLE 0",
        *([f"a=identity:{identity}"] if identity is not None else []),
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        "a=ice-ufrag:ab+d",
        "a=ice-pwd:theClientsOwnIcePassword",
        f"a=fingerprint:sha-256 {digest}",
        "a=setup:actpass",
        "a=mid:0",
        "a=sctp-port:5000",
        "a=max-message-size:262144",
        "a=candidate:1 1 udp 2130706431 192.168.1.100 12345 typ host",
    ]
    return "\r\n".join([*lines, ""])


def signed_text(header, digest):
    payload = f'{{"fingerprint":[{{"algorithm":"sha-256","digest":"{digest}"}}]}}'
    return f"{header}.{b64url(payload.encode())}".encode()


def identity_of(key, token=None, header='{"alg":"ES384"}', signature=None):
    header = b64url(header.encode())
    if signature is None:
        der = key.sign(signed_text(header, DIGEST), ec.ECDSA(hashes.SHA384()))
        signature = b64url(b"".join(n.to_bytes(48) for n in utils.decode_dss_signature(der)))
    token = token or make_token({"cpk": public_text(key)}, key)
    assertion = json.dumps({"token": token, "fingerprints": f"{header}..{signature}"})
    return b64(json.dumps({"idp": {"domain": "", "protocol": "default"}, "assertion": assertion}))


def unpadded(text):
    return base64.urlsafe_b64decode(text + "==")


def verify(key, signed, signature):
    raw = unpadded(signature)
    der = utils.encode_dss_signature(int.from_bytes(raw[:48]), int.from_bytes(raw[48:]))
    key.verify(der, signed, ec.ECDSA(hashes.SHA384()))


def seal(kind, sender, body=b""):
    plain = struct.pack("<HHQ8x", 20 + len(body), kind, sender) + body
    padding = 16 - len(plain) % 16
    encryptor = Cipher(algorithms.AES(_LAN_KEY), modes.ECB()).encryptor()
    padded = plain + bytes([padding]) * padding
    return hmac.digest(_LAN_KEY, plain, "sha256") + encryptor.update(padded)


def unseal(datagram):
    """Its kind, sender and body."""
    padded = Cipher(algorithms.AES(_LAN_KEY), modes.ECB()).decryptor().update(datagram[32:])
    plain = padded[: -padded[-1]]
    length, kind, sender = struct.unpack_from("<HHQ", plain)
    assert (length, datagram[:32]) == (len(plain), hmac.digest(_LAN_KEY, plain, "sha256"))
    return kind, sender, plain[20:]


class Desk:
    """An answerer, with this in the place of both its listener and its observer."""

    def __init__(self, online=False):
        self.key = new_key()
        self.invitations, self.told = [], []
        finder = CandidateFinder(19132, [], every_interface=False)
        self.answerer = Answerer(self.key, self._expect, finder, self, demands_identity=online)

    async def answer(self, text):
        return (await self.answerer.answer(text, CLIENT, "127.0.0.1")).description

    def step(self, _, detail):
        self.told.append(str(detail))

    answered = refused = step

    def bug(self, _, error):
        raise error

    def _expect(self, invitation):
        self.invitations.append(invitation)
        return Credentials("wxyz", PASSWORD, SERVER_DIGEST)
