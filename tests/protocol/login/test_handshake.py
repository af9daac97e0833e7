import pytest

from tests.server.network.support import agree_on_key, make_request, new_key
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import Admit, Handshake, Send, StartCompression, StartEncryption
from wildrock.protocol.packets import (
    ClientToServerHandshake,
    Login,
    NetworkSettings,
    PackResponse,
    PlayStatus,
    RequestNetworkSettings,
    ResourcePackClientResponse,
    ResourcePacksInfo,
    ResourcePackStack,
    Status,
)
from wildrock.protocol.versions import PROTOCOLS

KEY = new_key()
HELLO = RequestNetworkSettings(2193)
LOGIN = Login(2193, make_request(KEY))
READY = ClientToServerHandshake()
HAVE_ALL = ResourcePackClientResponse(PackResponse.HAVE_ALL_PACKS)
COMPLETED = ResourcePackClientResponse(PackResponse.COMPLETED)
OFFER = [Send(PlayStatus(Status.LOGIN_SUCCESS)), Send(ResourcePacksInfo())]


def after(*packets, online_mode=False, encrypt=True):
    handshake = Handshake(online_mode=online_mode, encrypt=encrypt, compression_threshold=99)
    for packet in packets:
        handshake.receive(packet)
    return handshake


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_login_from_start_to_finish(protocol):
    handshake = after()

    actions = handshake.receive(RequestNetworkSettings(protocol))
    assert actions == [Send(NetworkSettings(threshold=99, algorithm=0)), StartCompression(99)]
    in_clear, encryption = handshake.receive(Login(protocol, LOGIN.request))
    assert encryption == StartEncryption(agree_on_key(in_clear.packet, KEY))
    success, info = handshake.receive(READY)
    assert success.packet.status is Status.LOGIN_SUCCESS
    assert info.packet.world_template_version == "0.0.0"
    assert info.packet.world_template_id.int == 0
    assert handshake.receive(HAVE_ALL) == [Send(ResourcePackStack())]
    (admit,) = handshake.receive(COMPLETED)
    assert (admit.profile.name, handshake.protocol) == ("Alex", protocol)


def test_a_replayed_login_gets_a_different_key():
    assert after(HELLO).receive(LOGIN)[1] != after(HELLO).receive(LOGIN)[1]


def test_an_encrypted_transport_skips_the_key_exchange():
    assert after(HELLO, encrypt=False).receive(LOGIN) == OFFER


def test_a_bot_that_completes_early_still_gets_the_stack():
    stack, admit = after(HELLO, LOGIN, READY).receive(COMPLETED)

    assert stack == Send(ResourcePackStack())
    assert isinstance(admit, Admit)


def test_asking_for_no_packs_is_having_them_all():
    nothing = ResourcePackClientResponse(PackResponse.SEND_PACKS)
    assert after(HELLO, LOGIN, READY).receive(nothing) == [Send(ResourcePackStack())]


@pytest.mark.parametrize(
    ("protocol", "status"),
    [(800, Status.OUTDATED_CLIENT), (2200, Status.OUTDATED_CLIENT), (9999, Status.OUTDATED_SERVER)],
)
def test_an_unsupported_version_is_told_which_side_is_outdated(protocol, status):
    (refusal,) = after().receive(RequestNetworkSettings(protocol))

    assert refusal.farewell == PlayStatus(status)
    assert str(protocol) in refusal.reason


def test_a_bad_name_is_refused_for_good():
    handshake = after(HELLO)

    (refusal,) = handshake.receive(Login(2193, make_request(KEY, "@a")))

    assert "name" in refusal.farewell.message
    with pytest.raises(ProtocolError):
        handshake.receive(LOGIN)


@pytest.mark.parametrize(
    "packets",
    [
        [LOGIN],
        [HELLO, HELLO],
        [HELLO, Login(2225, LOGIN.request)],
        [HELLO, COMPLETED],
        [HELLO, LOGIN, LOGIN],
        [HELLO, LOGIN, COMPLETED],
        [HELLO, LOGIN, READY, ResourcePackClientResponse(PackResponse.SEND_PACKS, ("a_1",))],
        [HELLO, LOGIN, READY, COMPLETED, COMPLETED],
    ],
)
def test_no_step_can_be_skipped_or_repeated(packets):
    handshake = after(*packets[:-1])
    with pytest.raises(ProtocolError):
        handshake.receive(packets[-1])
