"""What bounds a NetherNet peer, beyond the limits of every session. Times are in seconds."""

# Invitations, which cost a stranger one request.
MAX_HALF_OPEN = 256
UNREACHED_AFTER = 10.0
INVITATION_LIFETIME = 30.0

# An address stays with its peer until that has been silent for this long.
ADDRESS_TENURE = 3.0

MAX_SEGMENTS = 255
