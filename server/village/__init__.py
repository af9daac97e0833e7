"""What the server does for villages: finding their doors, and bringing golems to life."""
