"""The lines of the snapshot, and which changes to one keep programs working.

NAME                 It exists.
NAME(...) -> TYPE    It takes these arguments. It may come to take more, or return less.
NAME: TYPE           It has this type, or a narrower one.
NAME = VALUE         It has exactly this value.
NAME has A, B        It may gain more of these.
NAME needs A, B      It may come to need fewer of these.
"""

import ast
import re
from typing import NamedTuple

EXISTS, CALL, TYPE, VALUE, HAS, NEEDS = "", "(", ": ", " = ", " has ", " needs "
NOTHING = "nothing"

_LINE = re.compile(r"(.+?)(?:(\(|: | = | has | needs )(.*))?")


class Fact(NamedTuple):
    name: str
    kind: str = EXISTS
    text: str = ""

    def __str__(self):
        return "".join(self)


def listing(name, kind, words):
    return Fact(name, kind, ", ".join(sorted(words)) or NOTHING)


def parse(text):
    lines = (line for line in text.splitlines() if line and not line.startswith("#"))
    return [Fact(*_LINE.fullmatch(line).groups("")) for line in lines]


def broken(promised, current):
    """A sentence for each promise that `current` does not keep."""
    today = {(fact.name, EXISTS): fact for fact in current}
    today |= {(fact.name, fact.kind): fact for fact in current}
    complaints = []
    for old in promised:
        if (new := today.get((old.name, old.kind))) is None:
            complaints.append(f"{old} is gone")
        elif new != old:
            complaints += (f"{old.name}: {why}" for why in _differences(old, new))
    return complaints


def _differences(old, new):
    if old.kind == CALL:
        yield from _call_differences(_function(old), _function(new))
    elif old.kind == HAS:
        yield from (f"it has lost {word}" for word in sorted(_words(old) - _words(new)))
    elif old.kind == NEEDS:
        yield from (f"it now needs {word}" for word in sorted(_words(new) - _words(old)))
    elif old.kind != EXISTS:
        narrower = old.kind == TYPE and _members(new.text) <= _members(old.text)
        if not narrower:
            yield f"it was {old.text}, and is {new.text}"


def _words(fact):
    return set(fact.text.split(", ")) - {NOTHING}


class _Parameter(NamedTuple):
    place: int | None
    by_name: bool
    type: str
    default: str | None


def _call_differences(old, new):
    before, after = _parameters(old), _parameters(new)
    for name, was in before.items():
        if (now := after.get(name)) is None:
            yield f"the parameter {name} is gone"
            continue
        if was.place not in (None, now.place) or (was.by_name and not now.by_name):
            yield f"{name} cannot be passed as it was"
        if was.default not in (None, now.default):
            yield f"the default of {name} was {was.default}, and is {now.default or 'gone'}"
        if not _members(was.type) <= _members(now.type):
            yield f"{name} took {was.type}, and takes {now.type}"
    for name, now in after.items():
        if name not in before and now.default is None and not name.startswith("*"):
            yield f"the new parameter {name} has no default"
    was, now = _source(old.returns), _source(new.returns)
    if not _members(now) <= _members(was):
        yield f"it returned {was}, and returns {now}"


def _function(fact):
    return ast.parse(f"def f({fact.text}: ...").body[0]


def _parameters(function):
    declared, found = function.args, {}
    ordered = [*declared.posonlyargs, *declared.args]
    defaults = [None] * (len(ordered) - len(declared.defaults)) + declared.defaults
    places = [*range(len(ordered)), *[None] * len(declared.kwonlyargs)]
    for each, place, default in zip(
        ordered + declared.kwonlyargs, places, defaults + declared.kw_defaults, strict=True
    ):
        by_name, default = each not in declared.posonlyargs, default and _source(default)
        found[each.arg] = _Parameter(place, by_name, _source(each.annotation), default)
    for stars, each in (("*", declared.vararg), ("**", declared.kwarg)):
        if each:
            found[stars] = _Parameter(None, False, _source(each.annotation), None)
    return found


def _source(node):
    return "None" if node is None else ast.unparse(node)


def _members(union):
    node = ast.parse(union, mode="eval").body
    if isinstance(node, ast.BinOp):
        return _members(_source(node.left)) | _members(_source(node.right))
    return {_source(node)}
