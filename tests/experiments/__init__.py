"""Seeded experiments on the real engine, each against a control with the behaviour off."""
