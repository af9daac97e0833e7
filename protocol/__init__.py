"""Bytes on the wire: transports, batches, login, packets and NBT. Internal to the server."""

__all__: list[str] = []
