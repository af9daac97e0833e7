import logging

from wildrock.protocol.nethernet.invitation import Invitation
from wildrock.protocol.nethernet.signalling.sdp import Candidate
from wildrock.server.network.signalling_log import SignallingLog

CLIENT = ("203.0.113.9", 50000)


async def test_missing_udp_is_explained_once_a_minute(mock_clock, caplog):
    caplog.set_level(logging.INFO)
    log = SignallingLog(19132, trace=False)
    log.answered(CLIENT, [Candidate("172.17.0.2", 19132), Candidate("2001:db8::1", 30000, True)])

    for _ in range(100):
        log.unreached(Invitation("abcd", (), 0, 5000, None, CLIENT))
        mock_clock.jump(1)

    first, second = caplog.messages
    assert first == second
    assert "172.17.0.2:19132 or [2001:db8::1]:30000" in first
    assert "forward UDP port 19132" in first


async def test_the_trace_has_every_refusal_on_one_line_and_the_warning_only_the_first(caplog):
    caplog.set_level(logging.INFO)
    log = SignallingLog(19132, trace=True)

    for _ in range(3):
        log.refused(CLIENT, "bad\nidentity")

    assert [record.levelname for record in caplog.records] == ["INFO", "WARNING", "INFO", "INFO"]
    assert all(message.endswith(r"bad\nidentity") for message in caplog.messages)
