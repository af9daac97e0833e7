"""What players do to blocks: breaking, placing and using them."""
