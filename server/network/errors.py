class NetworkError(Exception):
    """The server cannot listen. The message names the address and the cause."""
