"""Riding, as clients see and steer it."""
