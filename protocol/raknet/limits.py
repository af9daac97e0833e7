"""What bounds a RakNet peer, beyond the limits of every session. Times are in seconds."""

from wildrock.protocol.sessions.limits import MIB

MIN_MTU = 400
MAX_MTU = 1400  # leaves room for tunnels that a client's probe of 1492 does not reveal

COOKIE_PERIOD = 10.0
# New sessions. One lingers for seconds after it is refused, so one host could fill every place.
ARRIVAL_PERIOD = 10.0
MAX_ARRIVALS_EACH = 400
MAX_ARRIVALS = 40_000

# What one session may send us. A login of 2 MB at MTU 576 has about 4,000 parts.
MAX_SPLIT_PARTS = 8192
MAX_OPEN_SPLITS = 512
RECEIVE_WINDOW = 2 * MAX_SPLIT_PARTS  # some clients send a whole message without waiting
MAX_HELD_BYTES = 6 * MIB  # waiting for a missing part or an earlier message
MAX_UNREAD_BYTES = 6 * MIB  # complete, and waiting for the game
MAX_ACK_ENTRIES = 8192
SHORT_RUN = 8  # of datagrams in an ACK or NACK
MAX_MENTIONS = 4  # in longer runs, for each datagram that we have sent

# What the game accepts. Beyond these it acknowledges and then discards, and the link hangs.
CLIENT_MAX_SPLIT_PARTS = 2048
CLIENT_MAX_OPEN_SPLITS = 256
CLIENT_RECEIVE_WINDOW = 4096
# A split has at least two parts, so one window keeps us inside both of the last two limits.
SEND_WINDOW = min(CLIENT_RECEIVE_WINDOW, 2 * (CLIENT_MAX_OPEN_SPLITS - 1))

DUPLICATE_REQUEST_GRACE = 2.0
