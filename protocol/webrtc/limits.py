"""The sizes and counts that bound a WebRTC peer."""

MAX_DATAGRAM = 1200  # fits any path, as libwebrtc also assumes
MAX_PATHS = 8  # addresses of one peer
AMPLIFICATION = 3  # bytes that an unproven address may get for each that it sent, as in QUIC

# The answer states these two.
SCTP_PORT = 5000
MAX_MESSAGE_SIZE = 256 * 1024

RECEIVE_WINDOW = 1024 * 1024  # bytes that wait for missing data or to be read
MAX_CHUNKS_AHEAD = 16384  # of the first that is missing
MAX_UNACKNOWLEDGED_CHUNKS = 1024  # also bounds the work that one SACK can cause
MAX_STREAMS = 1024
MAX_CHANNELS = 16  # ever opened, because each costs a reply that we must keep
MAX_LABEL_BYTES = 256
MAX_PENDING_REPLIES = 256
