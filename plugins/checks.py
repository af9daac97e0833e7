"""Checks on what plugins hand over for players' screens, so that a mistake fails at its line."""

LONGEST_LABEL = 256
LONGEST_TEXT = 16_000


def checked_text(text: object, what: str, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be text, not {text!r}")
    if len(text) > longest:
        raise ValueError(f"{what} may have {longest} characters at most, not {len(text)}")
    text.encode()  # Half of a surrogate pair cannot be sent.
    return text


def checked_whole(number: object, what: str, least: int, most: int) -> int:
    if not isinstance(number, int):
        raise TypeError(f"{what} must be a whole number, not {number!r}")
    if not least <= number <= most:
        raise ValueError(f"{what} must be from {least} to {most}, not {number}")
    return int(number)
