"""Every size, count and time that bounds a RakNet peer. Times are in seconds."""

MIB = 1024 * 1024

MIN_MTU = 400
MAX_MTU = 1400  # leaves room for tunnels that a client's probe of 1492 does not reveal

# What strangers may ask of us. A pong is larger than its ping, so pongs are rationed.
MAX_PONGS_PER_SECOND = 500
MAX_PONGS_PER_HOST_PER_SECOND = 20
COOKIE_PERIOD = 10.0
MAX_SESSIONS = 1024  # on one socket

# What one session may send us. A login of 2 MB at MTU 576 has about 4,000 parts.
MAX_MESSAGE_BYTES = 4 * MIB
MAX_SPLIT_PARTS = 8192
MAX_OPEN_SPLITS = 512
RECEIVE_WINDOW = 2 * MAX_SPLIT_PARTS  # some clients send a whole message without waiting
MAX_HELD_BYTES = 6 * MIB  # waiting for a missing part or an earlier message
MAX_UNREAD_BYTES = 6 * MIB  # complete, and waiting for the game
ITEM_OVERHEAD = 128  # charged for each thing held, so that tiny ones are not free
MAX_ACK_ENTRIES = 8192
DATAGRAMS_PER_SECOND = 4000
DATAGRAM_BURST = MAX_SPLIT_PARTS

# What the game accepts. Beyond these it acknowledges and then discards, and the link hangs.
CLIENT_MAX_SPLIT_PARTS = 2048
CLIENT_MAX_OPEN_SPLITS = 256
CLIENT_RECEIVE_WINDOW = 4096
# A split has at least two parts, so one window keeps us inside both of the last two limits.
SEND_WINDOW = min(CLIENT_RECEIVE_WINDOW, 2 * (CLIENT_MAX_OPEN_SPLITS - 1))
MAX_BACKLOG_BYTES = 32 * MIB

HANDSHAKE_TIMEOUT = 10.0
IDLE_TIMEOUT = 10.0
STALL_TIMEOUT = 20.0  # the peer talks, but acknowledges nothing
PING_INTERVAL = 1.0
DRAIN_TIMEOUT = 3.0
FAREWELL_TIMEOUT = 1.0
DUPLICATE_REQUEST_GRACE = 2.0
