"""What signalling and the data plane tell each other about a client that is about to connect."""

from dataclasses import dataclass

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey


@dataclass(frozen=True, slots=True)
class Invitation:
    """What an accepted offer says of its client."""

    ufrag: str
    fingerprints: tuple[tuple[str, str], ...]  # such as ("sha-256", "AA:BB:...")
    max_message_size: int  # the most that the client accepts; 0 is no limit
    sctp_port: int
    client_key: EllipticCurvePublicKey | None  # None if the offer had no identity
    signalled_from: tuple[str, int]


@dataclass(frozen=True, slots=True)
class Credentials:
    """What the answer must say of us."""

    ufrag: str
    password: str
    fingerprint: str  # SHA-256, as "AA:BB:..."
