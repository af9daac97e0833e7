"""A mob's mind and limbs: goal selectors, the navigator, controls and senses."""
