"""What bounds a NetherNet peer, beyond the limits of every session. Times are in seconds."""

UNREACHED_AFTER = 10.0
INVITATION_LIFETIME = 120.0  # a new player reads the trust prompt before the game connects
CONNECT_TIMEOUT = 20.0  # from the first check to an open channel: some seven round trips
ADDRESS_TENURE = 3.0  # an address stays with its peer until that has been silent for this long
PROOF_INTERVAL = 0.25  # between the heartbeats that ask for an address to be proven

MAX_SEGMENTS = 255
