"""Session descriptions (RFC 8866), as far as one bundle of data channels needs them."""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.webrtc.limits import MAX_MESSAGE_SIZE, SCTP_PORT

_DEFAULT_MESSAGE_SIZE = 65536  # of a peer that names none (RFC 8841)
_MIN_MESSAGE_SIZE = 1024
_MAX_FINGERPRINTS = 8
_MEDIA = "UDP/DTLS/SCTP webrtc-datachannel"
_UFRAG = re.compile(r"[A-Za-z0-9+/=_-]{4,256}")
_MID = re.compile(r"[A-Za-z0-9_.-]{1,32}")
_NUMBER = re.compile(r"[0-9]{1,20}")
_FINGERPRINT = re.compile(r"([A-Za-z0-9-]{1,16}) ((?:[0-9A-Fa-f]{2}:){15,63}[0-9A-Fa-f]{2})")
# Of the first candidate of each type, by the formula of RFC 8445. Later ones rank a step lower.
_HOST_PRIORITY, _REFLEXIVE_PRIORITY, _PRIORITY_STEP = 2130706431, 1694498815, 256


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """A DTLS certificate's hash, spelled as in the description, for that is what gets signed."""

    algorithm: str
    digest: str


@dataclass(frozen=True, slots=True)
class Offer:
    """Its candidates are left out: the server only ever answers, wherever checks come from."""

    ufrag: str
    mid: str
    fingerprints: tuple[Fingerprint, ...]
    sctp_port: int
    max_message_size: int
    identity: str | None


@dataclass(frozen=True, slots=True)
class Candidate:
    """Where a client may try to send UDP. `forwarded` means that a NAT stands in between."""

    host: str
    port: int
    forwarded: bool = False


def parse_offer(text: str) -> Offer:
    """Raises ProtocolError, whose message quotes nothing of the offer."""
    lines = [line.strip() for line in text.split("\n")]
    media = [line for line in lines if line.startswith("m=")]
    if lines[0] != "v=0":
        raise ProtocolError("the offer is not a session description")
    if len(media) != 1 or not re.fullmatch(rf"m=application [0-9]+ {_MEDIA}", media[0]):
        raise ProtocolError("the offer must ask for data channels and nothing else")
    attributes: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        if line.startswith("a="):
            name, _, value = line[2:].partition(":")
            attributes[name].append(value)

    def last(name: str, form: re.Pattern[str], default: object = "") -> str:
        # The media section comes last, and overrides the session's.
        value = attributes[name][-1] if attributes[name] else str(default)
        if not form.fullmatch(value):
            raise ProtocolError(f"the offer's {name} is missing or malformed")
        return value

    sctp_port = int(last("sctp-port", _NUMBER, SCTP_PORT))
    # Zero means any size.
    size = int(last("max-message-size", _NUMBER, _DEFAULT_MESSAGE_SIZE)) or MAX_MESSAGE_SIZE
    if not 0 < sctp_port < 2**16 or size < _MIN_MESSAGE_SIZE:
        raise ProtocolError("the offer's sctp-port or max-message-size is out of range")
    if "active" in attributes["setup"]:
        raise ProtocolError("the offer must let the server begin the DTLS handshake")
    if len(attributes["identity"]) > 1:
        raise ProtocolError("the offer has more than one identity")
    return Offer(
        ufrag=last("ice-ufrag", _UFRAG),
        mid=last("mid", _MID, "0"),
        fingerprints=_fingerprints(attributes["fingerprint"]),
        sctp_port=sctp_port,
        max_message_size=min(size, MAX_MESSAGE_SIZE),
        identity=next(iter(attributes["identity"]), None),
    )


def _fingerprints(values: list[str]) -> tuple[Fingerprint, ...]:
    matches = [match for value in values if (match := _FINGERPRINT.fullmatch(value))]
    if not 0 < len(matches) == len(values) <= _MAX_FINGERPRINTS:
        raise ProtocolError("the offer's fingerprint is missing or malformed")
    return tuple(Fingerprint(*match.groups()) for match in matches)


def write_answer(
    offer: Offer,
    ufrag: str,
    password: str,
    fingerprint: Fingerprint,
    identity: str,
    candidates: Sequence[Candidate],
) -> str:
    """In the order of the game's own answers, since its reader is reported to be particular."""
    lines = [
        "v=0",
        f"o=- {secrets.randbits(62)} 2 IN IP4 127.0.0.1",
        "s=-",
        "t=0 0",
        f"a=group:BUNDLE {offer.mid}",
        "a=extmap-allow-mixed",
        "a=msid-semantic: WMS",
        f"a=identity:{identity}",
        f"m=application 9 {_MEDIA}",
        "c=IN IP4 0.0.0.0",
        f"a=ice-ufrag:{ufrag}",
        f"a=ice-pwd:{password}",
        "a=ice-options:trickle",
        f"a=fingerprint:{fingerprint.algorithm} {fingerprint.digest}",
        "a=setup:active",
        f"a=mid:{offer.mid}",
        f"a=sctp-port:{SCTP_PORT}",
        f"a=max-message-size:{MAX_MESSAGE_SIZE}",
        *(f"a={line}" for line in write_candidates(candidates)),
        "a=end-of-candidates",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def write_candidates(candidates: Sequence[Candidate]) -> list[str]:
    return [_write_candidate(rank, candidate) for rank, candidate in enumerate(candidates)]


def _write_candidate(rank: int, candidate: Candidate) -> str:
    priority, kind = _HOST_PRIORITY, "host"
    if candidate.forwarded:
        # The address behind the NAT is required, but only for show; browsers blank it too.
        blank = "::" if ":" in candidate.host else "0.0.0.0"
        priority, kind = _REFLEXIVE_PRIORITY, f"srflx raddr {blank} rport 9"
    priority -= rank * _PRIORITY_STEP
    return f"candidate:{rank + 1} 1 udp {priority} {candidate.host} {candidate.port} typ {kind}"
