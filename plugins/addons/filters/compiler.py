"""A filter's JSON into one closure, with what can be known about it beforehand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import Any, Protocol

from wildrock.entity.actor import Actor
from wildrock.entity.signals import Signal
from wildrock.plugins.addons.filters import about_actors, about_equipment, about_places
from wildrock.plugins.addons.filters.questions import (
    Asked,
    Check,
    Unanswerable,
    Whether,
    comparison_named,
)
from wildrock.plugins.addons.filters.subjects import (
    NO_SCENE,
    FilterError,
    Scene,
    subject_name,
    subject_named,
)

MAX_DEPTH = 16
TESTS = about_actors.TESTS | about_equipment.TESTS | about_places.TESTS

_GROUPS = {
    "all_of": "all", "and": "all", "any_of": "any", "or": "any", "none_of": "none", "not": "none",
}  # fmt: skip
_OLD_KEY = re.compile(r"(?:(other|target|self)_)?(with|without)_(families|components)")
_FIELDS = frozenset({"test", "subject", "operator", "value", "domain"})


class Test(Protocol):
    def __call__(self, me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> bool: ...


@dataclass(frozen=True, slots=True)
class Filter:
    test: Test = field(repr=False)
    unsupported: frozenset[str] = frozenset()
    """What it asks that we cannot answer. It passes only if no answer could make it fail."""
    always: bool = False
    never: bool = False
    families: frozenset[str] | None = None
    """It passes only if `other` is of one of these. None promises nothing."""
    only_families: bool = False
    """Whether that is all that it asks."""
    signals: Signal = Signal.NONE
    """It passes only while one of these holds for `me`. NONE promises nothing."""
    only_signals: bool = False
    """Whether that is all that it asks."""


ALWAYS = Filter(lambda me, other=None, scene=NO_SCENE: True, always=True)
NEVER = Filter(lambda me, other=None, scene=NO_SCENE: False, never=True)


def compile_filter(raw: object) -> Filter:
    """From a test, a group or a list."""
    compiler = _Compiler()
    compiled = compiler.read(raw, depth=0, negated=False)
    return replace(compiled, unsupported=frozenset(compiler.unsupported))


class _Compiler:
    def __init__(self) -> None:
        self.unsupported: set[str] = set()

    def read(self, raw: object, depth: int, negated: bool) -> Filter:
        if depth > MAX_DEPTH:
            raise FilterError(f"filters may nest at most {MAX_DEPTH} deep")
        if raw is None or isinstance(raw, list):
            return _all([self.read(part, depth + 1, negated) for part in raw or ()])
        if not isinstance(raw, Mapping):
            raise FilterError(f"a filter is an object or a list, not {raw!r}")
        given = {str(key).lower(): value for key, value in raw.items() if value is not None}
        parts = [self._test(given, negated)] if "test" in given else []
        for key, value in given.items():
            if key in _GROUPS:
                parts.append(self._group(_GROUPS[key], value, depth + 1, negated))
            elif old := _OLD_KEY.fullmatch(key):
                parts.append(self.read(_modernised(old, value), depth + 1, negated))
            elif key not in _FIELDS or "test" not in given:
                parts.append(self._unknown(f"filter.{key}", negated))
        return _all(parts)

    def _group(self, kind: str, raw: object, depth: int, negated: bool) -> Filter:
        members = raw if isinstance(raw, list) else [raw]
        parts = [self.read(member, depth, negated != (kind == "none")) for member in members]
        if kind == "all" or not parts:
            return _all(parts)
        return _any(parts) if kind == "any" else _opposite(_any(parts))

    def _unknown(self, name: str, negated: bool) -> Filter:
        """Whichever answer makes the whole filter less likely to pass."""
        self.unsupported.add(name)
        return ALWAYS if negated else NEVER

    def _test(self, raw: Mapping[str, Any], negated: bool) -> Filter:
        name = str(raw["test"]).lower().removeprefix("minecraft:")
        if (question := TESTS.get(name)) is None:
            return self._unknown(f"filter.{name}", negated)
        try:
            subject = subject_name(raw.get("subject", "self"))
            compare = comparison_named(raw.get("operator", "=="))
            asked = Asked(raw.get("value"), raw.get("domain"), compare)
            leaf = Filter(_about(subject, question(asked)))
        except Unanswerable as what:
            return self._unknown(f"filter.{name}.{what}", negated)
        except ValueError as error:
            raise FilterError(f"in the filter {name}, {error}") from None
        if name == "is_family" and subject == "other" and compare(True, True):
            return _of_families(frozenset({asked.text()}))
        if isinstance(question, Whether) and subject == "self":
            if asked.wanted():
                return replace(leaf, signals=question.yes_needs, only_signals=question.exact)
            return replace(leaf, signals=question.no_needs)
        return leaf


def _modernised(key: re.Match[str], names: object) -> object:
    """The oldest files write {"other_with_families": ["player", "wolf"]}."""
    subject, sense, what = key.groups()
    test = {"test": "is_family" if what == "families" else "has_component", "subject": subject}
    tests = [test | {"value": name} for name in (names if isinstance(names, list) else [names])]
    return {"any_of" if sense == "with" else "none_of": tests}


def _about(subject: str, check: Check) -> Test:
    if subject == "self":
        return lambda me, other=None, scene=NO_SCENE: check(me, me, scene)
    find = subject_named(subject)
    return lambda me, other=None, scene=NO_SCENE: (
        (found := find(me, other, scene)) is not None and check(found, me, scene)
    )


def _of_families(families: frozenset[str]) -> Filter:
    def test(me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> bool:
        return other is not None and not families.isdisjoint(other.families)

    return Filter(test, families=families, only_families=True)


def _until(answer: bool, parts: Sequence[Filter]) -> Test:
    """Ask each part until one gives this answer, which is then the whole filter's."""
    tests = tuple(part.test for part in parts)

    def test(me: Actor, other: Actor | None = None, scene: Scene = NO_SCENE) -> bool:
        for each in tests:
            if each(me, other, scene) == answer:
                return answer
        return not answer

    return test


def _all(parts: Sequence[Filter]) -> Filter:
    parts = [part for part in parts if not part.always]
    if any(part.never for part in parts):
        return NEVER
    if len(parts) < 2:
        return parts[0] if parts else ALWAYS
    families = min((part.families for part in parts if part.families), key=len, default=None)
    signals = next((part.signals for part in parts if part.signals), Signal.NONE)
    return Filter(_until(False, parts), families=families, signals=signals)


def _any(parts: Sequence[Filter]) -> Filter:
    parts = [part for part in parts if not part.never]
    if any(part.always for part in parts):
        return ALWAYS
    if len(parts) < 2:
        return parts[0] if parts else NEVER
    families = _union([part.families for part in parts])
    if families and all(part.only_families for part in parts):
        return _of_families(families)
    return Filter(
        _until(True, parts),
        families=families,
        signals=_union([part.signals for part in parts]) or Signal.NONE,
        only_signals=all(part.only_signals for part in parts),
    )


def _union(promises: Sequence[Any]) -> Any:
    """One branch that promises nothing spoils the promise of the rest."""
    return reduce(or_, promises) if all(promises) else None


def _opposite(inner: Filter) -> Filter:
    if inner.always or inner.never:
        return NEVER if inner.always else ALWAYS
    test = inner.test
    return Filter(lambda me, other=None, scene=NO_SCENE: not test(me, other, scene))
