"""The one error that storage raises."""


class StorageError(Exception):
    """A world cannot be opened, read or saved. The message is fit to show to its owner."""
