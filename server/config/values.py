"""The kinds of value that a setting can hold, and how each is read from text."""

import hashlib
import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from urllib.parse import urlsplit

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,20}")
_DURATION = re.compile(r"(?:([0-9]{1,3})m)?(?:([0-9]{1,4})s?)?")
_SEED_BYTES = 8
_SEEDS = range(-(2**63), 2**63)
_MAX_NAME_BYTES = 255
_NOT_IN_SERVER_NAMES = re.compile(r"[;\x00-\x1f]")
# Windows' rules apply everywhere, so that a data folder can move between systems.
_NOT_IN_FOLDER_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]|\.$')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Kind:
    expected: str  # completes "expected ..."
    parse: Callable[[str], object]  # raises ValueError


def whole_number(low: int, high: int) -> Kind:
    def parse(text: str) -> int:
        if not (_WHOLE_NUMBER.fullmatch(text) and low <= int(text) <= high):
            raise ValueError(text)
        return int(text)

    return Kind(f"a whole number from {low} to {high}", parse)


def one_of(choices: Mapping[str, object], also: Mapping[str, object] | None = None) -> Kind:
    """A word, in any letter case. `also` holds spellings that work but are not advertised."""
    spellings = {**choices, **(also or {})}

    def parse(text: str) -> object:
        if text.lower() not in spellings:
            raise ValueError(text)
        return spellings[text.lower()]

    *others, last = choices
    return Kind(f"{', '.join(others)} or {last}", parse)


def word(*choices: str) -> Kind:
    return one_of({choice: choice for choice in choices})


def member_of(enum: type[IntEnum]) -> Kind:
    """A member's name or its number."""
    return one_of(
        {member.name.lower(): member for member in enum},
        also={str(member.value): member for member in enum},
    )


def _fits_a_name(text: str) -> bool:
    return 0 < len(text.encode()) <= _MAX_NAME_BYTES


def _server_name(text: str) -> str:
    if not _fits_a_name(text) or _NOT_IN_SERVER_NAMES.search(text):
        raise ValueError(text)
    return text


def _folder_name(text: str) -> str:
    unsafe = _NOT_IN_FOLDER_NAMES.search(text) or _WINDOWS_DEVICES.fullmatch(text)
    if unsafe or not _fits_a_name(text):
        raise ValueError(text)
    return text


def _path(text: str) -> str:
    if not text:
        raise ValueError(text)
    return os.path.expanduser(text)


def _address(text: str) -> str:
    return str(ipaddress.ip_address(text.removeprefix("[").removesuffix("]"))) if text else ""


def _url(text: str) -> str:
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.hostname):
        raise ValueError(text)
    return text


def _seed(text: str) -> int | None:
    if not text:
        return None
    if _WHOLE_NUMBER.fullmatch(text) and int(text) in _SEEDS:
        return int(text)
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return int.from_bytes(digest[:_SEED_BYTES], "little", signed=True)


def _seconds(text: str) -> int:
    if not (text and (match := _DURATION.fullmatch(text.lower()))):
        raise ValueError(text)
    return 60 * int(match[1] or 0) + int(match[2] or 0)


SWITCH = one_of(
    {"true": True, "false": False},
    also={"yes": True, "no": False, "on": True, "off": False, "1": True, "0": False},
)
PORT = whole_number(0, 65535)
SERVER_NAME = Kind(f"a name of up to {_MAX_NAME_BYTES} bytes with no semicolon", _server_name)
FOLDER_NAME = Kind('a folder name, with none of < > : " / \\ | ? * and no final dot', _folder_name)
ADDRESS = Kind("an IPv4 or IPv6 address, or nothing", _address)
URL = Kind("an http or https address, or nothing", _url)
FILE = Kind("a path, which may be relative to the data folder, or nothing", os.path.expanduser)
FOLDER = Kind("a path, which may be relative to the data folder", _path)
SEED = Kind("a number, any text, or nothing", _seed)
SECONDS = Kind("seconds, or a time such as 1m30s", _seconds)
TEXT = Kind("any text", str)
