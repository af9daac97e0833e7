"""Gathers settings from server.properties, the environment and flags, in rising precedence."""

import difflib
import logging
import os
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from wildrock.server.config.files import ConfigError, read_text, replace_file
from wildrock.server.config.settings import Key, Settings
from wildrock.server.config.variables import allow_list_variable

log = logging.getLogger(__name__)

_TYPO_LIKENESS = 0.9
"""High, since the dedicated server has many keys that resemble ours."""
_FILE_NAME = "server.properties"
_COMMENT_MARKS = ("#", "!")
_QUOTED = re.compile(r"""(["'])([^"']*)\1""")
_HEADER = """\
# Wildrock's settings. An environment variable such as SERVER_PORT overrides a line here,
# and `wildrock serve --set server-port=...` overrides both.
"""

KEYS: Mapping[str, Key] = {
    field.replace("_", "-"): hint.__metadata__[0]
    for field, hint in get_type_hints(Settings, include_extras=True).items()
}
# Aliases come first, so that the proper name wins where both are given.
_SPELLINGS = {key.alias: name for name, key in KEYS.items() if key.alias} | {n: n for n in KEYS}


class _Given(NamedTuple):
    text: str
    origin: str


def load_settings(
    data_folder: Path, environ: Mapping[str, str], overrides: Mapping[str, str]
) -> Settings:
    """Read the settings and write nothing. Raises ConfigError."""
    in_file, in_environ = _from_file(data_folder / _FILE_NAME), _from_environ(environ)
    given = in_file | in_environ
    if (variable := allow_list_variable(environ)) and "allow-list" not in in_environ:
        given["allow-list"] = _Given("true", f"Environment variable {variable}")
    return Settings(**_parse_all(given | _from_flags(overrides, "--set")))


def parse_settings(values: Mapping[str, object], origin: str) -> dict[str, Any]:
    """Check keys of server.properties, and return them as fields of Settings."""
    return _parse_all(_from_flags({key: _as_text(value) for key, value in values.items()}, origin))


def write_default_properties(folder: Path) -> None:
    """Give the owner a commented file to edit, unless there is one. Raises ConfigError."""
    path = folder / _FILE_NAME
    if os.path.lexists(path):
        return
    defaults = Settings()
    paragraphs = [
        f"# {key.comment}\n"
        f"# Allowed: {key.kind.expected}\n"
        f"{name}={_as_text(getattr(defaults, _field(name)))}\n"
        for name, key in KEYS.items()
    ]
    replace_file(path, "\n".join([_HEADER, *paragraphs]))


def _from_file(path: Path) -> dict[str, _Given]:
    lines: dict[str, _Given] = {}
    for spelling, given in _lines(path):
        if spelling in lines and spelling in KEYS and KEYS[spelling].repeats:
            _parse(spelling, lines[spelling])  # so that an error names the line that has it
            given = given._replace(text=f"{lines[spelling].text},{given.text}")
        elif spelling in lines and spelling in _SPELLINGS:
            _warn_if_contradicted(spelling, lines[spelling], given)
        lines[spelling] = given
    if unknown := [spelling for spelling in lines if spelling not in _SPELLINGS]:
        log.warning("These keys in %s have no effect: %s", path, ", ".join(unknown))
    for spelling in unknown:
        for near in difflib.get_close_matches(spelling, KEYS, n=1, cutoff=_TYPO_LIKENESS):
            log.warning("%s: did you mean %s, and not %s?", lines[spelling].origin, near, spelling)
    return _by_name(lines)


def _warn_if_contradicted(spelling: str, earlier: _Given, later: _Given) -> None:
    old, new = earlier.text.strip(), later.text.strip()
    if old != new and _is_secret(spelling):
        log.warning("%s: %s is set again, and this line wins", later.origin, spelling)
    elif old != new:
        log.warning("%s: %s is set again, so it is %r and not %r", later.origin, spelling, new, old)


def _is_secret(text: str) -> bool:
    return any(key.secret and _normalise(text).startswith(name) for name, key in KEYS.items())


def _lines(path: Path) -> Iterator[tuple[str, _Given]]:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip() or line.lstrip().startswith(_COMMENT_MARKS):
            continue
        origin = f"{path}, line {number}"
        spelling, equals, text = line.partition("=")
        if not (equals and spelling.strip()):
            found = "" if _is_secret(line) else f", not {line.strip()!r}"
            raise ConfigError(f"{origin}: expected key=value or a # comment{found}")
        yield _normalise(spelling), _Given(text, origin)


def _from_environ(environ: Mapping[str, str]) -> dict[str, _Given]:
    variables = {spelling: _field(spelling).upper() for spelling in _SPELLINGS}
    # Compose files pass on variables that nobody set as empty ones.
    return _by_name(
        {
            spelling: _Given(environ[variable], f"Environment variable {variable}")
            for spelling, variable in variables.items()
            if environ.get(variable, "").strip()
        }
    )


def _from_flags(overrides: Mapping[str, str], origin: str) -> dict[str, _Given]:
    given = {_normalise(spelling): _Given(text, origin) for spelling, text in overrides.items()}
    for spelling in given:
        if spelling not in _SPELLINGS:
            near = difflib.get_close_matches(spelling, KEYS, n=1)
            hint = f"did you mean {near[0]}?" if near else f"expected one of {', '.join(KEYS)}"
            raise ConfigError(f"{origin}: there is no setting {spelling!r}; {hint}")
    return _by_name(given)


def _by_name(given: Mapping[str, _Given]) -> dict[str, _Given]:
    for name, key in KEYS.items():
        if key.alias and key.alias in given and name in given:
            older, proper = given[key.alias], given[name].text.strip()
            if older.text.strip().lower() != proper.lower():
                overruled = "%s: %s has no effect, since %s is %r"
                log.warning(overruled, older.origin, key.alias, name, proper)
    return {name: given[spelling] for spelling, name in _SPELLINGS.items() if spelling in given}


def _parse_all(given: Mapping[str, _Given]) -> dict[str, Any]:
    return {_field(name): _parse(name, given[name]) for name in given}


def _parse(name: str, given: _Given) -> object:
    kind, text = KEYS[name].kind, given.text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = _unquoted(name, quoted[2], given)
    try:
        return kind.parse(text)
    except ValueError:
        raise ConfigError(f"{given.origin}: {name} is {text!r}; expected {kind.expected}") from None


def _unquoted(name: str, inside: str, given: _Given) -> str:
    """Quotes are a habit from other files, but any text is a seed, and makes another world."""
    if name != "level-seed":
        return inside
    log.warning("%s: the quotes count as part of %s", given.origin, name)
    return given.text.strip()


def _normalise(spelling: str) -> str:
    return spelling.strip().lower().replace("_", "-")


def _field(name: str) -> str:
    return name.replace("-", "_")


def _as_text(value: object) -> str:
    match value:
        case None | ():
            return ""
        case Enum():
            return value.name.lower()
        case bool():
            return str(value).lower()
    return str(value)
