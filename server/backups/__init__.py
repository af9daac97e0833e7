"""Copies of a world that is being played: our own, and those that owners' scripts take."""
