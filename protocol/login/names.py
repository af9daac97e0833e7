"""Names go into chat, commands and logs, so they hold no quotes, selectors or colour codes."""

import unicodedata

from wildrock.protocol.login.unwelcome import Unwelcome

MAX_NAME_LENGTH = 32

_PUNCTUATION = " _-.'#"  # a gamertag may end in a number, as in Alex#1234
_CATEGORIES = "LMN"  # Unicode's letters, the marks that combine with them, and numbers
_NEVER = '"\\@§'
_JOINERS = "\u200c\u200d"  # unprintable, but part of the spelling of Indic and Persian words


def checked_name(claimed: str) -> str:
    """A name that the client chose for itself. Raises Unwelcome."""
    if len(claimed) <= MAX_NAME_LENGTH:
        name = unicodedata.normalize("NFC", claimed)
        if (
            any(character.isalnum() for character in name)
            and all(c in _PUNCTUATION or unicodedata.category(c)[0] in _CATEGORIES for c in name)
            and name == " ".join(name.split())
        ):
            return name
    raise Unwelcome(
        f"Your name must be 1 to {MAX_NAME_LENGTH} letters, digits, single spaces or _ - . ' #"
    )


def checked_gamertag(issued: str) -> str:
    """Xbox has rules of its own, so only what would do harm here is refused. Raises Unwelcome."""
    name = unicodedata.normalize("NFC", issued).strip()
    if not name:
        raise Unwelcome("Your account has no gamertag. Choose one at xbox.com, then join again.")
    harmless = all(c not in _NEVER and (c.isprintable() or c in _JOINERS) for c in name)
    if not harmless or len(name) > MAX_NAME_LENGTH:
        raise Unwelcome("This server cannot use your gamertag.", f"unusable gamertag {name!r}")
    return name
