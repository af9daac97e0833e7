"""The server side of NetherNet: links over WebRTC data channels."""
