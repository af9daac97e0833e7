"""The inbound half of a channel: notes which datagrams arrived, and says so."""

from wildrock.protocol.raknet.acks import ACK_FLAG, NACK_FLAG, encode_acks, runs_of
from wildrock.protocol.raknet.assembly import Assembler
from wildrock.protocol.raknet.frames import RELIABLE_KINDS, decode_datagram, unwrap

_HISTORY = 1024  # datagrams
_HISTORY_MASK = (1 << _HISTORY) - 1
_TRICKLE_DATAGRAMS, _TRICKLE_BYTES = 4, 512  # what may wait for its ACK


class Receiver:
    def __init__(self, datagram_size: int) -> None:
        self.arrived: list[int] = []  # and not yet acknowledged
        self.pressed = False  # whether the peer may be held up until they are
        self._datagram_size = datagram_size
        self.assembler = Assembler()
        self._newest = -1
        self._history = 0  # bit n is set if datagram `newest - n` has arrived
        self._bytes_owed = 0
        self._skipped: list[range] = []

    def receive(self, datagram: bytes) -> list[bytes]:
        """The messages that a data datagram makes ready."""
        counter, frames = decode_datagram(datagram)
        sequence = unwrap(counter, self._newest)
        self.arrived.append(sequence)
        self._bytes_owed += len(datagram)
        trickle = len(self.arrived) <= _TRICKLE_DATAGRAMS and self._bytes_owed <= _TRICKLE_BYTES
        if sequence != self._newest + 1 or not trickle:
            self.pressed = True
        surely_new = self._record(sequence)
        messages = []
        for frame in frames:
            # Reliable frames have an index of their own, by which repeats are known for certain.
            if surely_new or frame.reliability in RELIABLE_KINDS:
                messages += self.assembler.add(frame)
        return messages

    def poll(self) -> list[bytes]:
        """The ACKs and NACKs for everything since the last call."""
        if not self.arrived:
            return []
        datagrams = encode_acks(ACK_FLAG, runs_of(self.arrived), self._datagram_size)
        self.arrived.clear()
        self.pressed, self._bytes_owed = False, 0
        if self._skipped:
            datagrams += encode_acks(NACK_FLAG, self._skipped, self._datagram_size)
            self._skipped.clear()
        return datagrams

    def _record(self, sequence: int) -> bool:
        """Enter a datagram in the history. False if it is a repeat, or too old to tell."""
        if sequence > self._newest:
            step = min(sequence - self._newest, _HISTORY)
            if step > 1:
                self._skipped.append(range(sequence - step + 1, sequence))
            self._history = (self._history << step | 1) & _HISTORY_MASK
            self._newest = sequence
            return True
        age = self._newest - sequence
        if age >= _HISTORY or self._history >> age & 1:
            return False
        self._history |= 1 << age
        return True
