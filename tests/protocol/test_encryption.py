import hashlib

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from hypothesis import given
from hypothesis import strategies as st

from wildrock.protocol.encryption import BatchCipher, derive_key
from wildrock.protocol.errors import ProtocolError

KEY = bytes(range(32))


def test_the_stream_is_aes_gcm_without_its_tag_over_counted_checksummed_batches():
    bodies = [b"first", b"the second is longer than one block"]
    clear = b"".join(
        body + hashlib.sha256(bytes([count]) + bytes(7) + body + KEY).digest()[:8]
        for count, body in enumerate(bodies)
    )
    cipher = BatchCipher(KEY)

    assert b"".join(map(cipher.encrypt, bodies)) == AESGCM(KEY).encrypt(KEY[:12], clear, None)[:-16]


@given(st.lists(st.tuples(st.booleans(), st.binary())))
def test_the_two_directions_do_not_disturb_each_other(conversation):
    ends = BatchCipher(KEY), BatchCipher(KEY)
    for speaker, body in conversation:
        assert ends[not speaker].decrypt(ends[speaker].encrypt(body)) == body


def test_a_changed_shortened_or_replayed_batch_is_refused():
    batch = BatchCipher(KEY).encrypt(b"hello")
    for bad in (bytes([batch[0] ^ 1]) + batch[1:], batch[:4], b""):
        with pytest.raises(ProtocolError, match="checksum"):
            BatchCipher(KEY).decrypt(bad)

    receiver = BatchCipher(KEY)
    receiver.decrypt(batch)
    with pytest.raises(ProtocolError, match="checksum"):
        receiver.decrypt(batch)


def test_both_ends_derive_one_key_that_depends_on_the_salt():
    server, client = (ec.derive_private_key(secret, ec.SECP384R1()) for secret in (5, 7))

    key = derive_key(server, client.public_key(), b"salt")

    assert key == derive_key(client, server.public_key(), b"salt")
    assert key != derive_key(client, server.public_key(), b"pepper")
