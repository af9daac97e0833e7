"""RakNet, DTLS and SCTP. An input is a series of steps, each a byte of flags and a datagram."""

import copy
import struct

from tests.fuzz.target import SEPARATOR, Target, joined
from tests.protocol.raknet import support as client
from tests.protocol.webrtc.test_records import Pair
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.segments import Joiner
from wildrock.protocol.raknet import messages
from wildrock.protocol.raknet.acks import ACK_FLAG, NACK_FLAG, encode_acks
from wildrock.protocol.raknet.advert import decode_advert
from wildrock.protocol.raknet.endpoint import RakNetEndpoint
from wildrock.protocol.raknet.frames import Frame, Reliability, Split, encode_datagram, encode_frame
from wildrock.protocol.raknet.greeter import Greeter
from wildrock.protocol.webrtc import records
from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.channels import BINARY, CONTROL, DataChannels
from wildrock.protocol.webrtc.dtls import MAX_PAYLOAD, Dtls
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.association import Association
from wildrock.protocol.webrtc.sctp.chunks import encode_chunk, encode_data, encode_parameters
from wildrock.server.process.logs import printable
from wildrock.server.process.ping import Answer

PAUSES = (0.001, 0.05, 1.5, 11.0)  # chosen by the two lowest bits
WE_SEND, WE_CLOSE, UNMENDED = 4, 8, 16
MOST_STEPS = 64
LONG_MESSAGE = bytes(4000)
SERVER, PEER = ("127.0.0.1", 19132), ("127.0.0.1", 50000)
COOKIE_AT = 1 + len(client.MAGIC)
PORTS = (5000, 5000)
FIRST_TSN = chunks.TSN_MASK - 1  # both ends' numbers soon wrap round


def steps(data):
    now = 0.0
    for step in filter(None, data.split(SEPARATOR)[:MOST_STEPS]):
        now += PAUSES[step[0] % len(PAUSES)]
        yield step[0], step[1:], now


def script(*datagrams):
    """Each may be a pair of flags and a datagram."""
    pairs = (each if isinstance(each, tuple) else (0, each) for each in datagrams)
    return joined(*(bytes([flags]) + datagram for flags, datagram in pairs))


def feed_raknet(data):
    """Returns the batches that got through."""
    greeter = Greeter(lambda: client.STATUS, SERVER[1], SERVER[1])
    endpoint, session, batches = RakNetEndpoint(greeter), None, []
    for flags, datagram, now in steps(data):
        if datagram[:1] == bytes([messages.MessageId.OPEN_REQUEST_2]) and not flags & UNMENDED:
            cookie = greeter.answer_probe(client.open_request_1(576), PEER, now)[-6:-2]
            datagram = datagram[:COOKIE_AT] + cookie + datagram[COOKIE_AT + len(cookie) :]
        endpoint.receive(datagram, PEER, now)
        if session and flags & WE_SEND:
            session.send(LONG_MESSAGE, now)
            endpoint.touch(session)
        if session and flags & WE_CLOSE:
            session.close("goodbye", now)
            endpoint.touch(session)
        output = endpoint.poll(now)
        for session in output.sessions:
            while session.readable and not session.ending:
                batches.append(session.read())
        for _, replies in output.datagrams if session is None else ():
            is_pong = replies[0][0] == messages.MessageId.UNCONNECTED_PONG
            assert is_pong or len(replies[0]) <= len(datagram), "a stranger got a longer reply"
    return batches


def raknet(folder):
    def framed(number, body, reliability=Reliability.RELIABLE_ORDERED, order=None, split=None):
        frame = Frame(body, reliability, number, 0, number if order is None else order, 0, split)
        return encode_datagram(number, [encode_frame(frame)])

    opening = (
        client.open_request_2(bytes(4), SERVER, 576, 1),
        framed(0, client.connection_request(1)),
        framed(1, client.new_incoming_connection(SERVER)[:8]),
    )
    halves = [framed(2 + n, b"\xfehalf", order=2, split=Split(2, 0, n)) for n in (1, 0)]
    (ack,), (nack,) = (encode_acks(f, [range(2), range(3, 4)], 500) for f in (ACK_FLAG, NACK_FLAG))
    seeds = [
        script(*opening, *halves),
        script(client.ping(), client.open_request_1(400), *opening, opening[0]),
        script(*opening, (WE_SEND, nack), ack, (2, ack), (WE_CLOSE, ack)),
        script(*opening, framed(3, messages.DISCONNECT), framed(2, messages.connected_ping(1))),
        *(script(*opening, framed(2, b"\xfebatch", kind)) for kind in Reliability),
    ]
    assert feed_raknet(seeds[0]) == [b"half\xfehalf"], "the seeds no longer open a session"
    return Target(feed_raknet, seeds, refusals=())


def dtls(folder):
    """A step is a record's kind, number and payload, which are sealed. Or it is as it is, and
    goes to a handshake too."""
    established, certificate, keys = Pair().ours, Certificate(), (bytes(16), bytes(4))

    def feed(data):
        ours, greeting, opened = copy.copy(established), None, set()
        ours._opener = records.Opener(*keys)
        for flags, datagram, now in steps(data):
            if flags & UNMENDED:
                assert not ours.receive(datagram), "a forged record was read"
                greeting = greeting or Dtls(certificate, (), is_client=not flags & WE_SEND)
                assert not greeting.receive(datagram)
                greeting.poll(now)
            elif datagram:
                number = int.from_bytes(datagram[1:9])
                if ours.receive(records.Sealer(*keys, number).seal(datagram[0], datagram[9:])):
                    assert number not in opened, "a record was read twice"
                    opened.add(number)
            if flags & WE_CLOSE:
                (greeting or ours).close()
        return len(opened)

    def record(number, kind=records.APPLICATION_DATA, payload=b"payload"):
        return bytes([kind]) + (records.FIRST_PROTECTED + number).to_bytes(8) + payload

    (hello,) = Dtls(certificate, ()).poll(0)
    forged = records.Sealer(b"another key: 16B", bytes(4), records.FIRST_PROTECTED)
    seeds = [
        script(*map(record, (1, 3, 2, 3, 5000, 4))),
        script(record(1, records.HANDSHAKE), record(2, records.ALERT, b"\1\0"), record(3)),
        script((UNMENDED | WE_SEND, hello), (WE_CLOSE, record(1))),
        script((UNMENDED, forged.seal(records.APPLICATION_DATA, b"payload"))),
    ]
    assert feed(seeds[0]) == 4, "the seeds' records are no longer read"
    return Target(feed, seeds, (ProtocolError,))


def feed_sctp(data):
    """A datagram is just chunks: the tag and checksum are added. Returns the batches."""
    association = Association(PORTS[1], MAX_PAYLOAD, FIRST_TSN)
    channels, joiner, batches = DataChannels(association), Joiner(), []
    _, [(_, _, init)] = chunks.decode_packet(association.poll(0)[0])
    for flags, body, now in steps(data):
        tag = 0 if flags & UNMENDED else int.from_bytes(init[:4])
        for _, message in channels.receive(chunks.encode_packet(PORTS, tag, body), now):
            batches.append(joiner.add(message))
        for label in channels.streams if flags & WE_SEND else ():
            channels.send(label, LONG_MESSAGE)
        if flags & WE_CLOSE:
            association.shut_down()
        association.poll(now)
    return [batch for batch in batches if batch]


def sctp(folder):
    def data(number, flags, payload, protocol=BINARY):
        return encode_data(flags, FIRST_TSN + number, 1, min(number, 1), protocol, payload)

    terms, last_tsn = struct.pack(">IIHHI", 7, 1 << 20, 16, 16, FIRST_TSN), FIRST_TSN + 1
    channel = data(0, chunks.WHOLE, struct.pack(">B7xHH", 3, 4, 0) + b"game", CONTROL)
    opening = (encode_chunk(chunks.COOKIE_ECHO, terms), channel)
    init_ack = encode_chunk(chunks.INIT_ACK, terms + encode_parameters((7, b"cookie")))
    gap = chunks.encode_sack(chunks.Sack(FIRST_TSN, 1 << 20, [(2, 3)]))
    reset = encode_parameters((13, struct.pack(">IIIH", FIRST_TSN, 0, FIRST_TSN, 1)))
    reset_done = encode_parameters((16, struct.pack(">II", FIRST_TSN, 1)))
    skip = encode_chunk(chunks.FORWARD_TSN, struct.pack(">IHH", last_tsn, 1, 1))
    beat = encode_chunk(chunks.HEARTBEAT, encode_parameters((1, b"beat")))
    seeds = [
        script(*opening, data(2, chunks.LAST, b"ch"), data(1, chunks.FIRST, b"\0bat")),
        script((UNMENDED, encode_chunk(chunks.INIT, terms)), *opening, beat),
        script(init_ack, encode_chunk(chunks.COOKIE_ACK), channel, encode_chunk(chunks.ABORT)),
        script(*opening, (WE_SEND, beat), gap, gap, gap, (2, beat)),
        script(*opening, *(encode_chunk(chunks.RECONFIG, each) for each in (reset, reset_done))),
        script(*opening, data(2, chunks.WHOLE | chunks.UNORDERED, b"\0batch"), skip),
        script(*opening, encode_chunk(chunks.SHUTDOWN, chunks.encode_tsn(FIRST_TSN))),
        script(opening[0], (WE_CLOSE, beat), encode_chunk(chunks.SHUTDOWN_ACK)),
    ]
    assert feed_sctp(seeds[0]) == [b"batch"], "the seeds no longer open a channel"
    return Target(feed_sctp, seeds, (ProtocolError,))


def pong(folder):
    def feed(data):
        """One datagram, with no flags before it."""
        _, advert = messages.decode_unconnected_pong(data)
        line = printable(str(Answer(decode_advert(advert), 0.0)))
        assert line.encode().splitlines() == [line.encode()]
        assert "\x1b" not in line

    adverts = (b"MCPE;Name;2168;1.26.40;1;10;7;Level;Creative;1;19132;19133;", b"MCPE;N;1;v;0;0")
    seeds = [messages.unconnected_pong(1, 7, advert) for advert in adverts]
    return Target(feed, seeds, (ProtocolError,), words=[";", "\n", "\x1b", "§"])
