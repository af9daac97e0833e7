"""What one connection may cost, whatever its transport. Times are in seconds."""

_KIB = 1024
_MIB = 1024 * _KIB

LOGIN_TIMEOUT = 90.0  # a large skin on a slow and lossy link takes most of a minute
MAX_LOGINS = 128  # in progress at once
LOGIN_SHARE = 0.25  # of the time, for inflating and checking them all
LOGIN_BURST = 2.0  # of that work at once, which is a few hundred ordinary logins
WAITING_LOGIN_BYTES = 64 * _MIB  # that wait for their turn, or for a sign-in key
TRAILING_LOGIN_BYTES = 256 * _KIB  # behind a login's packet in its batch, and held while it waits

# Lines about clients that have not logged in.
LOG_PERIOD = 60.0
LOG_LINES = 120
LOG_LINES_EACH = 20  # host

# Resource packs. The game's download stalls if chunks come in bursts.
PACK_CHUNK_INTERVAL = 0.2
PACK_TIMEOUT = 300.0  # from the offer or the last chunk: a person is asked, and a phone unpacks

# What may wait for the world's next tick. A connection that has used its share is not read.
INBOX_PACKETS_EACH = 128
INBOX_BYTES_EACH = 256 * _KIB
INBOX_JOINS = 32

# How fast a connection is read. The game sends tens of packets a second, and some hundreds
# while mining at a high frame rate.
PACKETS_PER_SECOND = 2000
INFLATED_BYTES_PER_SECOND = 4 * _MIB
DECODED_BYTES_PER_SECOND = 256 * _KIB
# Bytes say little of what decoding takes: in NBT each can become an object. So it is timed.
DECODING_SHARE = 0.05
UNTIMED_PACKET_BYTES = 256
BURST = 2.0  # this long at those rates may be used at once
FLOOD_TIMEOUT = 10.0  # this long above them ends the connection
MAX_PLAY_PACKET_BYTES = 256 * _KIB  # of the types that are decoded
MAX_LOGGED_VIOLATIONS = 5
MAX_TRACED_PACKET_LINES = 500

# Bytes sent that the client has not acknowledged.
CONGESTED_BACKLOG = 512 * _KIB
RELIEVED_BACKLOG = 128 * _KIB
MAX_BACKLOG = 16 * _MIB
# Bytes, before compression, that the world has posted and the network thread has not reached.
OUTBOX_BYTES_EACH = 64 * _MIB

POLL_INTERVAL = 0.025  # only a connection that is flooding or congested is ever polled
CATCH_UP_TIMEOUT = 0.025  # how long a tick may wait for the output of the one before to leave
STOP_TIMEOUT = 2.0
