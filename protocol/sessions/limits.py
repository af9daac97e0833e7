"""The sizes, counts and times that bound a peer of either transport. Times are in seconds."""

MIB = 1024 * 1024

MAX_SESSIONS = 1024  # of one endpoint, open
MAX_HALF_OPEN = 256  # and not yet open, which cost a stranger a request or two each
MAX_MESSAGE_BYTES = 4 * MIB  # inbound; real logins have reached 2 MB
MAX_BACKLOG_BYTES = 32 * MIB
ITEM_OVERHEAD = 128  # charged for each thing held, so that tiny ones are not free
DATAGRAMS_PER_SECOND = 4000
DATAGRAM_BURST = 8192

MAX_BYTES_IN_ALL = 256 * MIB  # of every session, inbound and outbound
AUDIT_INTERVAL = 0.25

HANDSHAKE_TIMEOUT = 10.0
IDLE_TIMEOUT = 10.0
STALL_TIMEOUT = 20.0  # the peer talks, but acknowledges nothing
PING_INTERVAL = 1.0
DRAIN_TIMEOUT = 3.0
FAREWELL_TIMEOUT = 1.0
