"""Keeping a live mob in line with its type and states, as those change."""
