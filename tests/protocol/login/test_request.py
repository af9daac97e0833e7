import json
from uuid import UUID

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st
from joserfc.jwk import ECKey

from tests.server.network.support import (
    CLAIMED_UUID,
    b64url,
    client_data,
    make_request,
    make_token,
    new_key,
    public_text,
)
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.request import offline_uuid, read_login
from wildrock.protocol.login.unwelcome import Unwelcome
from wildrock.protocol.packets import ConnectionRequest

KEY, STRANGER = new_key(), new_key()
CPK = public_text(KEY)
CLIENT_DATA = make_token(client_data(), KEY)
CLAIMS = {"cpk": CPK, "xname": "Alex", "leguuid": str(CLAIMED_UUID)}
CHAIN_CLAIMS = {
    "identityPublicKey": CPK,
    "extraData": {"displayName": "Alex", "identity": str(CLAIMED_UUID), "XUID": "5"},
}


def read(envelope, data=CLIENT_DATA):
    return read_login(ConnectionRequest(json.dumps(envelope), data))


def self_signed(claims, key=KEY, header=None):
    return {"AuthenticationType": 2, "Token": make_token(claims, key, header)}


FORMS = {
    "dummy chain": self_signed(CLAIMS) | {"Certificate": '{"chain":[""]}'},
    "bedrock-protocol": self_signed(
        {"cpk": CPK, "xid": "0", "xname": "Alex", "identity": str(CLAIMED_UUID)}
    ),
    "no x5u": self_signed(CLAIMS, header={"alg": "ES384"}),
    "web key": self_signed(CLAIMS | {"cpk": ECKey.import_key(KEY.public_key()).as_dict()}),
    "bare chain": {"chain": [make_token(CHAIN_CLAIMS, KEY)]},
    "signed-in chain": {
        "Token": "",
        "Certificate": json.dumps({"chain": ["a", "b", make_token(CHAIN_CLAIMS, STRANGER)]}),
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_login_gives_the_same_player(form):
    applicant = read(FORMS[form])

    profile = applicant.offline_profile()
    assert (profile.name, profile.xuid, profile.game_version) == ("Alex", "", "1.26.51")
    assert (profile.uuid, profile.client_uuid) == (offline_uuid("Alex"), CLAIMED_UUID)
    assert applicant.public_key == KEY.public_key()


def test_a_signed_in_game_is_admitted_but_its_xuid_is_not_believed():
    claims = {"cpk": CPK, "xname": "Alex", "xid": "2535400000000001"}
    token = make_token(claims, STRANGER, header={"alg": "RS256", "kid": "1", "typ": "JWT"})

    profile = read({"AuthenticationType": 0, "Token": token}).offline_profile()

    assert (profile.xuid, profile.uuid) == ("", offline_uuid("Alex"))
    assert profile.client_uuid == UUID("058728db-7a88-3a63-af82-7174a02a2e35")


def test_the_uuid_follows_the_name_for_good_and_cannot_be_claimed():
    assert (
        offline_uuid("Alex") == offline_uuid("aLEX") == UUID("d1ec8668-4531-5634-ae25-3b4b8befaae4")
    )

    thief = read(self_signed({"cpk": CPK, "xname": "Sam", "leguuid": str(offline_uuid("Alex"))}))
    assert thief.offline_profile().uuid == offline_uuid("Sam") != offline_uuid("Alex")


def test_a_token_with_no_name_or_uuid_falls_back_on_the_client_data():
    data = make_token(client_data(ThirdPartyName="Sam", GameVersion="1\n2"), KEY)

    profile = read(self_signed({"cpk": CPK, "xname": ""}), data).offline_profile()

    assert (profile.name, profile.client_uuid, profile.game_version) == ("Sam", profile.uuid, "")


@pytest.mark.parametrize(
    "name", ["Player 7", "bot_1.26-a", "Zoë", "玩家#1234", "玩家", "राम", "x" * 32]
)
def test_ordinary_names_are_kept(name):
    assert read_login(make_request(KEY, name)).offline_profile().name == name


@pytest.mark.parametrize(
    "name", ["", " a", "a ", "a  b", "a\nb", "§cAlex", "@a", 'a"b', "a\u202eb", "..", "x" * 33]
)
def test_names_that_could_mislead_are_unwelcome(name):
    with pytest.raises(Unwelcome, match="name"):
        read_login(make_request(KEY, name)).offline_profile()


def test_guests_are_unwelcome():
    with pytest.raises(Unwelcome, match="Guests"):
        read(self_signed(CLAIMS) | {"AuthenticationType": 1})


BAD_LOGINS = {
    "identity token: the signature": (self_signed(CLAIMS, STRANGER), CLIENT_DATA),
    "certificate: the signature": ({"chain": [make_token(CHAIN_CLAIMS, STRANGER)]}, CLIENT_DATA),
    "client data: the signature": (self_signed(CLAIMS), make_token(client_data(), STRANGER)),
    "client data: .*not allowed": (self_signed(CLAIMS), make_token({}, KEY, {"alg": "none"})),
    "client data": (self_signed(CLAIMS), "not a token"),
    "P-384": (
        self_signed(CLAIMS | {"cpk": public_text(ec.generate_private_key(ec.SECP256R1()))}),
        CLIENT_DATA,
    ),
    "public key": (self_signed(CLAIMS | {"cpk": "AAAA"}), CLIENT_DATA),
    "no identity": ({"Certificate": '{"chain":[""]}'}, CLIENT_DATA),
    "longer than": ({"Token": "x" * 70_000}, CLIENT_DATA),
    "bad login": ([], CLIENT_DATA),
}


@pytest.mark.parametrize("complaint", BAD_LOGINS)
def test_a_bad_login_says_what_is_wrong(complaint):
    with pytest.raises(ProtocolError, match=complaint):
        read(*BAD_LOGINS[complaint])


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.sampled_from(["ES384", "EC", "P-384"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["alg", "crit", "b64", "kty", "crv", "x", "y"]), inner)
    ),
    max_leaves=6,
)


@given(header=JSON | st.just({"alg": "ES384"}), cpk=JSON | st.just(CPK))
def test_tokens_of_any_shape_raise_nothing_but_protocol_errors(header, cpk):
    parts = (json.dumps(header).encode(), json.dumps({"cpk": cpk}).encode(), bytes(96))
    with pytest.raises(ProtocolError):
        read({"Token": ".".join(map(b64url, parts))})
