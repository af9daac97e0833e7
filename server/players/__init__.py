"""Players: joining, what their clients send, and the rules that they play by."""
