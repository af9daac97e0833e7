"""The compiled arithmetic of entities. Decisions are made elsewhere, in Python."""
