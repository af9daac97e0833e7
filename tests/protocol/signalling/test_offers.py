import base64
import json
import re
import time
from contextlib import suppress

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from joserfc.jwk import ECKey

from tests.protocol.signalling.support import (
    CLIENT,
    DIGEST,
    PASSWORD,
    SERVER_DIGEST,
    Desk,
    identity_of,
    offer,
    signed_text,
    unpadded,
    verify,
)
from tests.server.network.support import b64, make_token, new_key, public_text
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.invitation import Invitation
from wildrock.protocol.nethernet.signalling import answerer
from wildrock.protocol.nethernet.signalling.answerer import IdentityRefused
from wildrock.protocol.nethernet.signalling.identity import proven_key
from wildrock.protocol.nethernet.signalling.sdp import Fingerprint, parse_offer

KEY = new_key()
WEB_KEY = ECKey(KEY, KEY).as_dict(private=False)


@pytest.mark.parametrize(
    "token",
    [
        pytest.param(None, id="self-signed"),
        pytest.param(make_token({"cpk": WEB_KEY}, KEY), id="a web key"),
        pytest.param(
            make_token({"cpk": public_text(KEY)}, new_key(), {"alg": "RS256", "kid": "1"}),
            id="from the sign-in service",
        ),
    ],
)
async def test_a_signed_offer_invites_its_certificate_under_its_key(token):
    desk = Desk(online=True)

    await desk.answer(offer(identity_of(KEY, token)))

    expected = Invitation("ab+d", (("sha-256", DIGEST),), 262144, 5000, KEY.public_key(), CLIENT)
    assert desk.invitations == [expected]
    assert not re.search("eyJ|IcePassword", " ".join(desk.told))


async def test_the_answer_is_signed_by_the_servers_key_for_clocks_that_are_a_day_out():
    desk = Desk()

    answer = await desk.answer(offer())

    session, media = answer.split("m=application")
    for line in (f"ice-pwd:{PASSWORD}", f"fingerprint:sha-256 {SERVER_DIGEST}", "setup:active"):
        assert f"\r\na={line}\r\n" in media
    envelope = json.loads(base64.b64decode(re.search(r"a=identity:(\S+)", session)[1]))
    assertion = json.loads(envelope["assertion"])
    signed, _, signature = assertion["token"].rpartition(".")
    claims = json.loads(unpadded(signed.split(".")[1]))
    assert sorted(claims["cpk"]) == ["crv", "kty", "x", "y"]
    key = ECKey.import_key(claims["cpk"]).public_key
    assert key == desk.key.public_key()
    verify(key, signed.encode(), signature)
    header, signature = assertion["fingerprints"].split("..")
    verify(key, signed_text(header, SERVER_DIGEST), signature)
    assert claims["iat"] + 86400 < time.time() < claims["exp"] - 86400


async def test_an_offer_with_no_identity_is_admitted_only_offline():
    offline, online = Desk(), Desk(online=True)

    await offline.answer(offer())
    with pytest.raises(IdentityRefused, match="no identity"):
        await online.answer(offer())

    assert [each.client_key for each in offline.invitations] == [None]
    assert online.invitations == []


FALSE_OFFERS = {
    "another certificate": offer(identity_of(KEY), digest=SERVER_DIGEST),
    "a second certificate": offer(identity_of(KEY)) + f"a=fingerprint:sha-256 {SERVER_DIGEST}\r\n",
    "another's token": offer(identity_of(new_key(), make_token({"cpk": public_text(KEY)}, KEY))),
    "alg none": offer(identity_of(KEY, header='{"alg":"none"}', signature="")),
    "no key": offer(identity_of(KEY, make_token({}, KEY))),
    "empty": offer(""),
    "not base64": offer("é1"),
    "not an object": offer(b64("[]")),
}


@pytest.mark.parametrize("case", FALSE_OFFERS)
async def test_a_false_identity_is_refused_even_offline(case):
    desk = Desk()

    with pytest.raises(IdentityRefused):
        await desk.answer(FALSE_OFFERS[case])

    assert desk.invitations == []
    assert len(desk.told) == 1


@pytest.mark.parametrize(
    ("good", "bad", "complaint"),
    [
        ("v=0", "<html>", "not a session description"),
        ("m=application", "m=video", "data channels"),
        ("a=mid:0", "m=audio 9 RTP/AVP 0", "data channels"),
        ("a=ice-ufrag:ab+d", "a=ice-ufrag:a:bc", "ice-ufrag"),
        ("a=mid:0", "a=mid:0\ra=candidate:9", "mid"),
        ("a=fingerprint:", "a=thumbprint:", "fingerprint"),
        ("sha-256 AB", 'sha-256 "B', "fingerprint"),
        ("sctp-port:5000", "sctp-port:65536", "out of range"),
        ("size:262144", "size:1", "out of range"),
        ("size:262144", "size:" + "9" * 5000, "max-message-size"),
        ("setup:actpass", "setup:active", "DTLS"),
        ("s=-", "a=identity:x\r\na=identity:y", "more than one"),
    ],
    ids=lambda text: text[:20],
)
def test_an_offer_that_cannot_be_served_says_why(good, bad, complaint):
    with pytest.raises(ProtocolError, match=complaint):
        parse_offer(offer().replace(good, bad))


@pytest.mark.parametrize(
    ("line", "size"),
    [("", 65536), ("a=max-message-size:0", 262144), ("a=max-message-size:9999", 9999)],
)
def test_the_message_size_is_the_clients_with_any_line_ending(line, size):
    text = offer().replace("a=max-message-size:262144", line).replace("\r\n", "\n")
    assert parse_offer(text).max_message_size == size


@given(st.integers(0, len(offer())), st.integers(0, 30), st.text(max_size=5))
def test_a_garbled_offer_is_read_or_refused(start, length, junk):
    with suppress(ProtocolError):
        assert parse_offer(offer()[:start] + junk + offer()[start + length :]).fingerprints


_JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["EC", "P-384", "ES384", "", "é"]),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["alg", "crit", "b64", "kty", "crv", "x", "y"]), inner)
    ),
    max_leaves=6,
)


@given(header=_JSON, cpk=_JSON | st.just(WEB_KEY))
def test_json_of_any_shape_in_an_identity_is_refused_cleanly(header, cpk):
    identity = identity_of(KEY, make_token({"cpk": cpk}, KEY), json.dumps(header), "AAAA")
    with pytest.raises(ProtocolError):
        proven_key(identity, [Fingerprint("sha-256", DIGEST)])


async def test_a_flood_of_offers_is_slowed_and_a_players_goes_ahead_of_it(
    nursery, autojump_clock, monkeypatch
):
    monkeypatch.setattr(answerer, "_BURST_SECONDS", 0)
    desk = Desk()
    for _ in range(50):
        nursery.start_soon(desk.answer, offer())
    await trio.sleep(0.1)

    await desk.answerer.answer(offer(), ("127.0.0.2", 1), "127.0.0.1")

    assert len(desk.invitations) < 10
