"""Entities as saved records, and copying a crowd of them for one save."""
