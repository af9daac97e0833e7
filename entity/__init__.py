"""Entities and their minds."""
