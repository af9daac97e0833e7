"""Turns an offer into an answer, however it came, and tells the listener whom to expect."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from cryptography.hazmat.primitives.asymmetric import ec

from wildrock.protocol.addresses import subscriber_of
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.nethernet.invitation import Credentials, Invitation
from wildrock.protocol.nethernet.signalling import identity, sdp
from wildrock.protocol.nethernet.signalling.candidates import CandidateFinder
from wildrock.protocol.turns import Turns

# Signatures are costly, and players' traffic shares the thread.
OFFER_SHARE = 0.15
_BURST_SECONDS = 1.0
_FOLLOW_UP_SECONDS = 0.004  # of work: signing the answer, and the DTLS handshake that it allows


class IdentityRefused(ProtocolError):
    """The offer's identity is false, or there is none and one is needed."""


class Observer(Protocol):
    """Hears what happens. It is told no token, assertion or password, but text may be hostile."""

    def step(self, client: tuple[str, int], text: str) -> None: ...

    def answered(self, client: tuple[str, int], candidates: Sequence[sdp.Candidate]) -> None: ...

    def refused(self, client: tuple[str, int], reason: str) -> None: ...

    def bug(self, client: tuple[str, int], error: Exception) -> None: ...


@dataclass(frozen=True, slots=True)
class Answer:
    description: str
    candidates: Sequence[sdp.Candidate]


class Answerer:
    def __init__(
        self,
        key: ec.EllipticCurvePrivateKey,
        expect: Callable[[Invitation], Credentials],
        finder: CandidateFinder,
        observer: Observer,
        *,
        demands_identity: bool,
    ) -> None:
        self.demands_identity = demands_identity
        self._key = key
        self._expect = expect
        self._finder = finder
        self._observer = observer
        self._turns = Turns(OFFER_SHARE, _BURST_SECONDS)

    async def answer(
        self, text: str, client: tuple[str, int], local: str, host_header: str = ""
    ) -> Answer:
        """`local` is our address at which the offer arrived. Raises ProtocolError."""
        await self._turns.wait(subscriber_of(client))
        self._turns.charge(_FOLLOW_UP_SECONDS)
        try:
            with self._turns.metered():
                offer = sdp.parse_offer(text)
                client_key = self._identify(offer)
        except ProtocolError as error:
            self._observer.refused(client, str(error))
            raise
        proof = "a signed identity" if client_key else "no identity"
        self._observer.step(client, f"offer with {proof}, messages up to {offer.max_message_size}")
        candidates = await self._finder.find(local, client[0], host_header)
        ours = self._expect(
            Invitation(
                ufrag=offer.ufrag,
                fingerprints=tuple((each.algorithm, each.digest) for each in offer.fingerprints),
                max_message_size=offer.max_message_size,
                sctp_port=offer.sctp_port,
                client_key=client_key,
                signalled_from=client,
            )
        )
        fingerprint = sdp.Fingerprint("sha-256", ours.fingerprint)
        assertion = identity.assert_identity(self._key, fingerprint, time.time())
        self._observer.answered(client, candidates)
        return Answer(
            sdp.write_answer(offer, ours.ufrag, ours.password, fingerprint, assertion, candidates),
            candidates,
        )

    def _identify(self, offer: sdp.Offer) -> ec.EllipticCurvePublicKey | None:
        if offer.identity is None:
            # NetherNet has no cipher keyed by the Login, so anyone could replay a recorded one.
            if self.demands_identity:
                raise IdentityRefused("the offer has no identity, and this server needs sign-in")
            return None
        try:
            return identity.proven_key(offer.identity, offer.fingerprints)
        except ProtocolError as error:
            raise IdentityRefused(str(error)) from None
