"""Our record layer, against a peer that leaves everything to OpenSSL."""

from contextlib import suppress

import pytest
from OpenSSL import SSL

from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.dtls import Dtls


class Pair:
    def __init__(self, suite=b"ECDHE-ECDSA-AES128-GCM-SHA256"):
        theirs = Certificate()
        theirs.context.set_cipher_list(suite)
        self.peer = SSL.Connection(theirs.context)
        self.peer.set_ciphertext_mtu(1200)
        self.peer.set_accept_state()
        self.ours = Dtls(Certificate(), [("sha-256", theirs.fingerprint)])
        for now in range(2):
            self.peer.bio_write(b"".join(self.ours.poll(now)))
            with suppress(SSL.WantReadError):
                self.peer.do_handshake()
            self.ours.receive(self.peer.bio_read(16384))
        assert self.ours.established

    def from_peer(self, payload):
        self.peer.send(payload)
        return self.peer.bio_read(16384)


@pytest.mark.parametrize("cipher", [b"AES128-GCM-SHA256", b"AES256-GCM-SHA384"])
def test_openssl_and_we_read_each_other_to_the_end(cipher):
    pair, payloads = Pair(b"ECDHE-ECDSA-" + cipher), [b"a", bytes(range(256)) * 4, b"c"]

    for payload, datagram in zip(payloads, pair.ours.encrypt(payloads), strict=True):
        pair.peer.bio_write(datagram)
        assert pair.peer.recv(2000) == payload
        assert pair.ours.receive(pair.from_peer(payload)) == [payload]

    pair.peer.bio_write(*pair.ours.close())
    with pytest.raises(SSL.ZeroReturnError):
        pair.peer.recv(2000)
    assert not pair.ours.closed
    pair.peer.shutdown()
    pair.ours.receive(pair.peer.bio_read(2000))
    assert pair.ours.closed


def test_a_record_counts_once_in_any_order_unless_it_is_very_late():
    pair = Pair()
    sent = [pair.from_peer(b"%d" % number) for number in range(1100)]

    order = (5, 3, 5, 4, 3, 1099, 6, 100, 100, 1099)
    heard = [payload for number in order for payload in pair.ours.receive(sent[number])]

    assert heard == [b"5", b"3", b"4", b"1099", b"100"]


def test_a_record_with_any_byte_changed_does_nothing_to_the_genuine_one():
    pair = Pair()
    genuine = pair.from_peer(b"hello")

    for at in range(len(genuine)):
        for bits in (0x01, 0x02, 0x80):
            changed = genuine[:at] + bytes([genuine[at] ^ bits]) + genuine[at + 1 :]
            assert pair.ours.receive(changed) == pair.ours.receive(genuine[:at]) == []

    assert pair.ours.receive(*pair.ours.encrypt([b"our own, reflected"])) == []
    assert pair.ours.receive(genuine) == [b"hello"]
