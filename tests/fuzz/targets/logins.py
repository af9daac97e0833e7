"""A Login, as the JSON of its six parts. They are encoded, signed and put inside one another."""

import json

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa, utils
from joserfc.jwk import RSAKey

from tests.fuzz.mutations import spoil_json
from tests.fuzz.target import Target, joined, must_not_fail, parts_of, text_of
from tests.server.network.support import CLAIMED_UUID, b64, b64url, client_data, public_text
from wildrock.protocol import packets
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.account import AUDIENCE, ServiceKey, key_id_of, verified_account
from wildrock.protocol.login.request import read_login
from wildrock.protocol.login.unwelcome import Unwelcome
from wildrock.protocol.versions import NEWEST_PROTOCOL

KEY = ec.derive_private_key(7, ec.SECP384R1())
PUBLIC_KEY = public_text(KEY).encode()
PIXELS = b64(b"\x10\x20\x30\xff" * 64 * 64).encode()
SERVICE_KEY = rsa.generate_private_key(65537, 2048)
SERVICE = ServiceKey("issuer", RSAKey.import_key(SERVICE_KEY.public_key()))
CLIENT_HEADER = b'{"alg": "ES384"}'
NOW = 1000


def signed(header, claims):
    text = f"{b64url(header)}.{b64url(claims)}"
    if b"RS256" in header:
        signature = SERVICE_KEY.sign(text.encode(), padding.PKCS1v15(), hashes.SHA256())
        return f"{text}.{b64url(signature)}"
    r, s = utils.decode_dss_signature(KEY.sign(text.encode(), ec.ECDSA(hashes.SHA384())))
    return f"{text}.{b64url(r.to_bytes(48) + s.to_bytes(48))}"


def feed(data):
    envelope, header, claims, client, patch, model = parts_of(data.replace(b"$key", PUBLIC_KEY), 6)
    client = client.replace(b"$patch", b64(patch).encode(), 1)
    client = client.replace(b"$model", b64(model).encode(), 1).replace(b"$pixels", PIXELS, 8)
    identity = text_of(envelope).replace("$token", signed(header, claims))
    own_header = CLIENT_HEADER if b"RS256" in header else header
    applicant = read_login(packets.ConnectionRequest(identity, signed(own_header, client)))
    if (token := applicant.service_token) and key_id_of(token):
        profile = applicant.profile_for(verified_account(token, SERVICE, NOW))
    else:
        profile = applicant.offline_profile()
    entry = packets.PlayerListAdd(
        uuid=profile.uuid, unique_id=1, name=profile.name, skin=profile.skin
    )
    shown_to_others = packets.PlayerList((entry,))
    must_not_fail(packets.codec_for(NEWEST_PROTOCOL).encode, shown_to_others)


def login(folder):
    uuid, header = str(CLAIMED_UUID), {"alg": "ES384", "x5u": "$key"}
    picture = {"Image": "$pixels", "ImageWidth": 64, "ImageHeight": 64}
    piece = {"PieceId": "a", "PieceType": "persona_hair", "PackId": uuid, "ProductId": ""}
    client = client_data(
        SkinData="$pixels",
        SkinResourcePatch="$patch",
        SkinGeometryData="$model",
        AnimatedImageData=[picture | {"Type": 1, "Frames": 2, "AnimationExpression": 1}],
        PersonaPieces=[piece | {"IsDefault": True}],
        PieceTintColors=[{"PieceType": "persona_hair", "Colors": ["#ff102030"] * 4}],
        ArmSize="slim",
        SkinColor="#ff102030",
        DeviceOS=7,
        DeviceModel="phone",
    )
    patch = {"geometry": {"default": "geometry.test"}}
    model = {"minecraft:geometry": [{"description": {"identifier": "geometry.test"}}]}
    token = {"cpk": "$key", "xname": "Alex", "xid": "5", "leguuid": uuid}
    link = {"identityPublicKey": "$key", "extraData": {"displayName": "Alex", "identity": uuid}}
    issued = token | {"iss": "issuer", "aud": [AUDIENCE], "exp": NOW, "nbf": NOW, "iat": NOW}
    forms = [
        ({"AuthenticationType": 2, "Token": "$token"}, header, token),
        ({"Token": "$token"}, {"alg": "RS256", "kid": "1"}, issued),
        ({"Certificate": json.dumps({"chain": ["$token"]})}, header, link),
        ({"chain": ["$token"]}, header, link),
    ]
    seeds = [
        joined(*(json.dumps(p).encode() for p in (*form, client, patch, model))) for form in forms
    ]
    words = "kid crit b64 kty crv ThirdPartyName CapeData CapeId PersonaSkin $pixels $key"
    return Target(feed, seeds, (ProtocolError, Unwelcome), words.split(), reshape=spoil_json)
