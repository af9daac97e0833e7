"""RakNet's reliability layer, which is the same at both ends: datagrams in, messages out."""

from wildrock.protocol.raknet.acks import ACK_FLAG, NACK_FLAG, decode_acks
from wildrock.protocol.raknet.receiver import Receiver
from wildrock.protocol.raknet.sender import Sender

ACK_DELAY = 0.06  # just over a tick, so that an input's ACK can leave with the tick's batch


class Channel:
    def __init__(self, datagram_size: int) -> None:
        self.sender = Sender(datagram_size)
        self.receiver = Receiver(datagram_size)

    def receive(self, datagram: bytes, now: float) -> list[bytes]:
        """The messages that a connected datagram makes ready. Raises ProtocolError."""
        if datagram[0] & ACK_FLAG:
            self.sender.on_ack(decode_acks(datagram), now)
        elif datagram[0] & NACK_FLAG:
            self.sender.on_nack(decode_acks(datagram))
        else:
            return self.receiver.receive(datagram)
        return []

    def next_poll(self, now: float) -> float:
        """How long `poll` may be put off after `receive`."""
        if self.receiver.pressed or self.sender.has_more:
            return now
        deadline = self.sender.deadline
        return min(deadline, now + ACK_DELAY) if self.receiver.arrived else deadline

    def poll(self, now: float) -> list[bytes]:
        """The datagrams to send now. Call it after any change, and at the sender's deadline."""
        return self.receiver.poll() + self.sender.poll(now)
