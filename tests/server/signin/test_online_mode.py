"""Clients log in to a gateway that gets its keys over HTTP from a stand-in for the service."""

import hmac
import json
import logging
import time
from uuid import UUID

import pytest
import trio
import trio.testing
from cryptography.hazmat.primitives import serialization

from tests.server.network.support import (
    GameClient,
    MemoryLink,
    b64url,
    client_data,
    make_request,
    make_token,
    new_key,
)
from tests.server.signin.support import AUDIENCE, KEYS, XUID, signing_input, signing_key
from wildrock.protocol import packets
from wildrock.protocol.transport import LinkClosed
from wildrock.server.config import Settings
from wildrock.server.network import Gateway
from wildrock.server.signin import keyring

KEY, THIEF = new_key(), new_key()
HOUR = 3600


class Door:
    def __init__(self, nursery, service, data=None, **settings):
        self.gateway = Gateway(Settings(auth_discovery_url=service.discovery_url, **settings), data)
        self._nursery = nursery
        nursery.start_soon(self.gateway.run)

    def connect(self, **link):
        ours, theirs = MemoryLink.pair(**link)
        self._nursery.start_soon(self.gateway.handle, ours)
        return GameClient(theirs)

    async def admits(self, token, **link):
        """The profile that the world is given."""
        await self.connect(**link).log_in(key=KEY, token=token, ThirdPartyName="Claimed")
        await trio.testing.wait_all_tasks_blocked()
        (joined,) = self.gateway.take_inbox()
        return joined.profile

    async def refuses(self, token, key=KEY, **link):
        """What the player is told."""
        client = self.connect(**link)
        await client.agree_on_settings()
        request = make_request(key, token=token, ThirdPartyName="Claimed")
        client.send(packets.Login(client.protocol, request))
        farewell = await client.receive()
        assert isinstance(farewell, packets.Disconnect)
        with pytest.raises(LinkClosed):
            await client.receive()
        assert self.gateway.take_inbox() == []
        return farewell.message


@pytest.fixture
async def door(nursery, service):
    return Door(nursery, service)


def from_now(seconds):
    return int(time.time()) + seconds


async def test_a_good_token_gets_in_as_its_account_whatever_the_gamertag(door, service):
    alex = await door.admits(service.mint(KEY, "Alex"))
    renamed = await door.admits(service.mint(KEY, "Alexandra"))
    successor = await door.admits(service.mint(KEY, "Alex", "2535400000000002"))

    assert (alex.name, alex.xuid, renamed.name) == ("Alex", XUID, "Alexandra")
    assert alex.uuid == alex.client_uuid == UUID("058728db-7a88-3a63-af82-7174a02a2e35")
    assert renamed.uuid == alex.uuid != successor.uuid
    assert service.requests.count(KEYS) == 1


async def test_real_gamertags_are_welcome(door, service):
    for name in ("Major Nelson", "Alex#1234", "플레이어#77", "Игрок 1", "O'Neil", "क्\u200dष"):
        assert (await door.admits(service.mint(KEY, name))).name == name


async def test_harmless_differences_are_accepted(door, service):
    for changes in (
        {"nbf": from_now(30), "iat": from_now(30)},
        {"nbf": None, "iat": None},
        {"aud": ["other", AUDIENCE]},
        {"iss": service.url},
    ):
        assert (await door.admits(service.mint(KEY, **changes))).xuid == XUID


def unsigned(service):
    return signing_input({"alg": "none", "kid": "key-1"}, service.claims(KEY)) + "."


def keyed_with_the_public_key(service):
    pem, info = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    secret = signing_key("key-1").public_key().public_bytes(pem, info)
    signed = signing_input({"alg": "HS256", "kid": "key-1"}, service.claims(KEY))
    return f"{signed}.{b64url(hmac.digest(secret, signed.encode(), 'sha256'))}"


def altered(service):
    header, _, signature = service.mint(KEY).split(".")
    return f"{header}.{b64url(json.dumps(service.claims(KEY, xuid='7')).encode())}.{signature}"


def self_signed(service):
    return make_token(service.claims(KEY), KEY, {"alg": "ES384", "kid": "key-1"})


# The token, what the player is told, and what the owner is.
BAD_TOKENS = {
    "expired": (lambda s: s.mint(KEY, exp=from_now(-120)), "expired", "expired 12"),
    "endless": (lambda s: s.mint(KEY, exp=None), "not be verified", "exp"),
    "an hour ahead": (lambda s: s.mint(KEY, nbf=from_now(HOUR)), "clock", "clock"),
    "issued ahead": (lambda s: s.mint(KEY, nbf=None, iat=from_now(HOUR)), "clock", "clock"),
    "wrongly signed": (lambda s: s.mint(KEY, signed_by="key-2"), "not be verified", "signature"),
    "altered": (altered, "not be verified", "signature"),
    "unknown key": (lambda s: s.mint(KEY, key_id="key-2"), "not be verified", "does not publish"),
    "audience": (lambda s: s.mint(KEY, aud=AUDIENCE + "/x"), "not be verified", "audience"),
    "issuer": (lambda s: s.mint(KEY, iss=s.issuer + "x"), "not be verified", "issuer"),
    "alg none": (unsigned, "could not accept", "not allowed"),
    "HS256": (keyed_with_the_public_key, "could not accept", "not allowed"),
    "self-signed": (self_signed, "Sign in", "not signed in"),
    "empty XUID": (lambda s: s.mint(KEY, xuid=""), "Sign in", "no XUID"),
    "XUID 0": (lambda s: s.mint(KEY, xuid="0"), "Sign in", "no XUID"),
    "no gamertag": (lambda s: s.mint(KEY, name=None), "no gamertag", "no gamertag"),
    "a selector": (lambda s: s.mint(KEY, name="@a"), "gamertag", "'@a'"),
}


@pytest.mark.parametrize("fault", BAD_TOKENS)
async def test_a_bad_token_is_refused_and_both_sides_hear_why(door, service, caplog, fault):
    make, for_the_player, for_the_owner = BAD_TOKENS[fault]

    assert for_the_player in await door.refuses(make(service))
    (line,) = caplog.messages
    assert for_the_owner in line


async def test_a_stolen_token_is_no_use_with_another_key(door, service, caplog):
    await door.refuses(service.mint(KEY), key=THIEF)

    assert "client data: the signature" in caplog.text


@pytest.mark.parametrize("in_one_batch", [True, False])
async def test_a_replayed_login_cannot_get_past_the_cipher(door, service, in_one_batch):
    thief = door.connect()
    await thief.agree_on_settings()
    stolen = packets.Login(thief.protocol, make_request(KEY, token=service.mint(KEY)))
    completed = packets.ResourcePackClientResponse(packets.PackResponse.COMPLETED)
    the_rest = (packets.ClientToServerHandshake(), completed)

    thief.send(stolen, *(the_rest if in_one_batch else ()))
    await thief.expect(packets.ServerToClientHandshake)
    thief.send(*the_rest)

    await trio.testing.wait_all_tasks_blocked()
    assert door.gateway.take_inbox() == []


async def test_without_the_cipher_the_transport_must_have_proved_the_key(door, service, caplog):
    token = service.mint(KEY)

    await door.refuses(token, needs_encryption=False)
    await door.refuses(token, needs_encryption=False, client_key=THIEF.public_key())
    assert ["without proving" in line for line in caplog.messages] == [True, False]
    assert service.requests == []

    profile = await door.admits(token, needs_encryption=False, client_key=KEY.public_key())
    assert profile.xuid == XUID


async def test_offline_a_proved_key_must_match_too_and_the_service_is_left_alone(nursery, service):
    door = Door(nursery, service, online_mode=False)

    await door.refuses(None, needs_encryption=False, client_key=THIEF.public_key())
    await door.admits(None, needs_encryption=False)
    profile = await door.admits(service.mint(KEY, "Alex#1234"), client_key=KEY.public_key())

    assert (profile.name, profile.xuid, service.requests) == ("Alex#1234", "", [])


async def test_when_the_service_is_down_only_keys_from_before_let_anyone_in(
    nursery, service, tmp_path, monkeypatch
):
    monkeypatch.setattr(keyring, "RETRY_PAUSES", ())
    await Door(nursery, service, tmp_path).admits(service.mint(KEY))
    while not (tmp_path / "signin-keys.json").exists():
        await trio.testing.wait_all_tasks_blocked()
    service.down = True

    assert (await Door(nursery, service, tmp_path).admits(service.mint(KEY))).xuid == XUID
    told = await Door(nursery, service).refuses(service.mint(KEY))
    assert "cannot reach Microsoft's sign-in service" in told


async def test_the_trace_of_a_refusal_names_the_device_and_holds_no_secret(
    nursery, service, caplog
):
    caplog.set_level(logging.DEBUG, "wildrock")
    door = Door(nursery, service, packet_trace=True)
    good, expired = service.mint(KEY), service.mint(KEY, exp=1)

    await door.admits(good)
    await door.refuses(expired)

    assert "game version 1.26.51" in caplog.messages[-4]
    assert "ended: its token expired" in caplog.messages[-1]
    request = make_request(KEY, token=good)
    secrets = [good, expired, request.client_data, service.claims(KEY)["cpk"]]
    secrets.append(client_data()["SkinData"])
    pieces = {text[at : at + 16] for text in secrets for at in range(len(text) - 16)}
    assert not [piece for piece in pieces if piece in caplog.text]
