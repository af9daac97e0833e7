"""Playing in a world that the game made: its older blocks, and actors that we do not implement."""
