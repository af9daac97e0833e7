"""A game client for tests. It logs in over anything with `send(batch)` and `async receive()`.

    client = GameClient(link, "Alex", protocol=2193)
    await client.log_in()
    client.send(RequestChunkRadius(4, 4))
    start = await client.expect(StartGame)

Its tokens are made by hand, so that they share no code with the server's reading of them.
"""

import base64
import json
import math
from collections import deque
from uuid import UUID

import trio
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from wildrock.protocol import packets
from wildrock.protocol.batch import BatchCodec, BatchLimits, frame
from wildrock.protocol.encryption import derive_key
from wildrock.protocol.packets import codec_for
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.versions import NEWEST_PROTOCOL

CLAIMED_UUID = UUID("11111111-2222-4333-8444-555555555555")
GENEROUS = BatchLimits(max_bytes=64 * 1024 * 1024, max_packets=1_000_000)


def b64(data):
    return base64.b64encode(data if isinstance(data, bytes) else data.encode()).decode()


def b64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def new_key():
    return ec.generate_private_key(ec.SECP384R1())


def public_text(key):
    der, info = serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    return b64(key.public_key().public_bytes(der, info))


def make_token(claims, key, header=None):
    header = header or {"alg": "ES384", "x5u": public_text(key)}
    signed = ".".join(b64url(json.dumps(part).encode()) for part in (header, claims))
    r, s = utils.decode_dss_signature(key.sign(signed.encode(), ec.ECDSA(hashes.SHA384())))
    return f"{signed}.{b64url(r.to_bytes(48) + s.to_bytes(48))}"


def client_data(**changes):
    """The claims of a client with a classic skin on a model of its own."""
    model = {"description": {"identifier": "geometry.test"}, "bones": []}
    return {
        "GameVersion": "1.26.51",
        "SkinId": "test-skin",
        "SkinData": b64(b"\x10\x20\x30\xff" * 64 * 64),
        "SkinImageWidth": 64,
        "SkinImageHeight": 64,
        "SkinResourcePatch": b64('{"geometry": {"default": "geometry.test"}}'),
        "SkinGeometryData": b64(json.dumps({"minecraft:geometry": [model]}, indent=3)),
    } | changes


def make_request(key, name="Alex", *, token=None, **client_data_changes):
    """What a Login carries. Without a token from the sign-in service, it signs one itself."""
    claims = {"cpk": public_text(key), "xname": name, "xid": "", "leguuid": str(CLAIMED_UUID)}
    kind, token = (0, token) if token else (2, make_token(claims, key))
    identity = json.dumps({"AuthenticationType": kind, "Token": token})
    return packets.ConnectionRequest(identity, make_token(client_data(**client_data_changes), key))


def agree_on_key(handshake, key):
    """The cipher's key, from a ServerToClientHandshake whose signature must hold."""
    parts = handshake.jwt.split(".")
    header, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in parts)
    server = serialization.load_der_public_key(base64.b64decode(json.loads(header)["x5u"]))
    r, s = int.from_bytes(signature[:48]), int.from_bytes(signature[48:])
    signed = ".".join(parts[:2]).encode()
    server.verify(utils.encode_dss_signature(r, s), signed, ec.ECDSA(hashes.SHA384()))
    return derive_key(key, server, base64.b64decode(json.loads(claims)["salt"]))


class GameClient:
    """`seen` lists every packet that `receive` or `expect` has passed."""

    def __init__(self, link, name="Alex", protocol=NEWEST_PROTOCOL):
        self.link = link
        self.name = name
        self.protocol = protocol
        self.codec = codec_for(protocol)
        self.seen = []
        self._batches = BatchCodec()
        self._unread = deque()

    def send(self, *sent):
        """Send the packets as one batch."""
        self.send_payload(b"".join(frame(self.codec.encode(packet)) for packet in sent))

    def send_payload(self, payload):
        self.link.send(self._batches.encode(payload))

    async def receive(self):
        """The next packet. Raises LinkClosed at the end."""
        while not self._unread:
            self._unread.extend(self._batches.decode(await self.link.receive(), GENEROUS))
        self.seen.append(self.codec.decode(self._unread.popleft()))
        return self.seen[-1]

    async def expect(self, *kinds, timeout=60):
        """Skip ahead to the next packet of one of these classes."""
        with trio.fail_after(timeout):
            while not isinstance(packet := await self.receive(), kinds):
                assert not isinstance(packet, packets.Disconnect), packet.message
        return packet

    async def agree_on_settings(self):
        self.send(packets.RequestNetworkSettings(self.protocol))
        settings = await self.expect(packets.NetworkSettings)
        self._batches.start_compression(settings.threshold)

    async def log_in(self, *trailing, key=None, token=None, **client_data_changes):
        """Go through to "completed". Any `trailing` packets share that last batch."""
        await self.log_in_up_to_packs(key=key, token=token, **client_data_changes)
        respond, answers = packets.ResourcePackClientResponse, packets.PackResponse
        self.send(packets.ClientCacheStatus(False), respond(answers.HAVE_ALL_PACKS))
        await self.expect(packets.ResourcePackStack)
        self.send(respond(answers.COMPLETED), *trailing)

    async def log_in_up_to_packs(self, *, key=None, token=None, **client_data_changes):
        await self.agree_on_settings()
        key = key or new_key()
        request = make_request(key, self.name, token=token, **client_data_changes)
        self.send(packets.Login(self.protocol, request))
        reply = await self.expect(packets.ServerToClientHandshake, packets.PlayStatus)
        if isinstance(reply, packets.ServerToClientHandshake):
            self._batches.start_encryption(agree_on_key(reply, key))
            self.send(packets.ClientToServerHandshake())
        await self.expect(packets.ResourcePacksInfo)


class MemoryLink:
    """One end of a perfect link. A batch counts as backlog until the other end receives it."""

    def __init__(self, address, needs_encryption, client_key):
        self.address = address
        self.client_key = client_key
        self.needs_encryption = needs_encryption
        self.backlog = 0
        self.other = None
        self._outgoing, self._readable = trio.open_memory_channel(math.inf)
        self._ended = False

    @classmethod
    def pair(cls, address=("192.0.2.1", 50000), needs_encryption=True, client_key=None):
        one, other = (cls(address, needs_encryption, client_key) for _ in range(2))
        one.other, other.other = other, one
        return one, other

    def send(self, batch):
        if not self._ended:
            self.backlog += len(batch)
            self._outgoing.send_nowait(batch)

    async def receive(self):
        try:
            batch = await self.other._readable.receive()
        except trio.EndOfChannel:
            raise LinkClosed("the other end closed") from None
        self.other.backlog -= len(batch)
        return batch

    async def receive_while(self, take):
        while take(await self.receive()):
            pass

    async def aclose(self):
        self._ended = True
        await self._outgoing.aclose()
