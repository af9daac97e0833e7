"""Natural spawning: the rules that mob types declare, and what acts on them."""
