"""Chunks as they are kept in memory, and their encoding for clients."""
