"""Every public name and member, as facts.

It inspects live objects, since descriptors, private bases and late imports hide much from a
tool that only reads the source.
"""

import ast
import dataclasses
import enum
import functools
import importlib
import inspect
import typing

from tests.promises.facts import CALL, HAS, NEEDS, TYPE, VALUE, Fact, listing
from tests.promises.spelling import Speller, default_of
from wildrock.entity import MobType
from wildrock.entity.engine.bodies import Reading, Setting

PACKAGES = (
    "world",
    "entity",
    "entity.goals",
    "entity.components",
    "entity.ecology",
    "entity.mobs",
    "plugins",
    "server",
)
GIVEN = (
    *("Biome", "BlockState", "EventBus", "Subscription", "Species"),
    *("Actor", "Entity", "Mob", "PlayerActor", "Manager", "Equipment", "Village", "Villages"),
    *("GoalSelector", "GoalHandle", "Navigator", "Senses"),
    *("MoveControl", "LookControl", "JumpControl"),
    *("Host", "BlockHost", "WorkHost", "DisplayHost", "ActorHost"),
    *("EnvironmentHost", "NotificationHost"),
    *("Plugin", "Task", "Bar", "Scoreboard", "Answers", "Form", "Field"),
    *("Server", "Player", "Sender", "Inventory", "Container", "Slots"),
    *("Playtest", "FakePlayer", "SeenActor", "SeenBar", "SeenBoard", "SeenForm"),
)
"""Classes that only Wildrock makes or extends, and whose constructors are therefore private."""

_NUMBERED = ("Difficulty", "Face", "GameMode", "Priority", "EffectType", "Potion")
_OPERATORS = {
    *(f"__{name}__" for name in ("add", "radd", "sub", "mul", "rmul", "truediv", "neg")),
    *(f"__{name}__" for name in ("getitem", "setitem", "delitem", "iter", "len", "contains")),
}
_FOREIGN_BASES = ("Exception", "MutableMapping", "tuple", "int", "Enum", "Flag")


class PythonApi:
    def __init__(self):
        modules = {name: importlib.import_module(f"wildrock.{name}") for name in PACKAGES}
        exported = [(p, n, getattr(m, n)) for p, m in modules.items() for n in sorted(m.__all__)]
        self._public = {name: thing for _, name, thing in exported}
        self._spell = Speller(self._public)
        self.private_types = self._spell.private_types
        self.facts = []
        self.inherited = []
        """True too, but not worth a line: a public base says the same."""
        for package, name, thing in exported:
            self._add(f"{package}.{name}", thing)

    def _add(self, name, thing):
        if isinstance(thing, enum.EnumType):
            self._add_enum(name, thing)
        elif isinstance(thing, type) and not typing.get_origin(thing):
            self._add_class(name, thing)
        elif inspect.isfunction(thing):
            self.facts.append(self._call(name, thing))
        elif isinstance(thing, MobType):
            self.facts.append(Fact(f"{name}.id", VALUE, thing.id))
            self.facts.append(listing(f"{name}.states", HAS, thing.states))
        elif typing.get_origin(thing):
            self.facts.append(Fact(name))
        else:
            self.facts.append(Fact(name, VALUE, self._spell.value(thing)))

    def _add_enum(self, name, kind):
        valued = kind.__name__ in _NUMBERED
        words = (
            f"{word}={member.value}" if valued or isinstance(member.value, str) else word
            for word, member in kind.__members__.items()
        )
        self.facts.append(listing(name, HAS, words))
        for member in sorted(vars(kind).keys() - kind.__members__.keys()):
            if not member.startswith("_"):
                self.facts.append(self._member(f"{name}.{member}", kind, member, valued=False))
        self.facts.append(self._bases(name, kind))

    def _add_class(self, name, kind):
        is_given, is_protocol = kind.__name__ in GIVEN, typing.Protocol in kind.__bases__
        members = _members(kind)
        if is_given or is_protocol or issubclass(kind, Exception):
            self.facts.append(Fact(name))
            arguments = ()
        else:
            self.facts.append(self._constructor(name, kind))
            arguments = inspect.signature(kind).parameters
        needed = members if is_protocol else getattr(kind, "__abstractmethods__", ())
        if needed and not is_given:
            self.facts.append(listing(name, NEEDS, needed))

        bases = [base for base in kind.__mro__[1:] if self._is_public(base)]
        theirs = {member for base in bases for member in _members(base)}
        # The constructor's line has their types and defaults.
        fields = {member for member in members if member in arguments}
        settable = {m for m, owner in members.items() if _is_settable(kind, owner, m)}
        for member, owner in sorted(members.items()):
            fact = self._member(f"{name}.{member}", owner, member, valued=member not in fields)
            is_news = member not in theirs and member not in fields
            (self.facts if is_news else self.inherited).append(fact)
        for part, words in (("fields", fields), ("settable", settable)):
            self.inherited.append(listing(f"{name} {part}", HAS, words))
            if news := words - theirs:
                self.facts.append(listing(f"{name} {part}", HAS, news))
        if (fact := self._bases(name, kind)) != listing(fact.name, HAS, ()):
            self.facts.append(fact)

    def _bases(self, name, kind):
        bases = (b for b in kind.__mro__[1:] if self._is_public(b) or b.__name__ in _FOREIGN_BASES)
        return listing(f"{name} bases", HAS, {base.__name__ for base in bases})

    def _is_public(self, kind):
        return self._public.get(kind.__name__) is kind

    def _member(self, name, owner, member, *, valued):
        found, module = vars(owner).get(member, _UNSET), owner.__module__
        found = getattr(found, "__func__", found)
        if inspect.isfunction(found):
            return self._call(name, found)
        if isinstance(found, property | functools.cached_property):
            getter = found.fget if isinstance(found, property) else found.func
            annotation = getter.__annotations__["return"]
        elif isinstance(found, Reading):
            generic = getattr(found, "__orig_class__", None) or found.__orig_bases__[0]
            (annotation,) = typing.get_args(generic)
        else:
            annotation = inspect.get_annotations(owner).get(member)
            is_value = found is not _UNSET and not hasattr(found, "__get__")
            if is_value and valued and owner.__name__ == name.split(".")[-2] and _is_root(owner):
                return Fact(name, VALUE, self._spell.value(found))
        if annotation is None:
            return Fact(name)
        return Fact(name, TYPE, self._spell.annotation(annotation, module))

    def _constructor(self, name, kind):
        defaults = {
            field.name: default_of(field)
            for field in (dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ())
        }
        declared = inspect.signature(kind).parameters.values()
        owners = _members(kind) if defaults or issubclass(kind, tuple) else {}
        modules = {member: owner.__module__ for member, owner in owners.items()}
        return Fact(name, CALL, self._parameters(declared, kind.__module__, modules, defaults))

    def _call(self, name, function):
        signature, module = inspect.signature(function), function.__module__
        declared = [p for p in signature.parameters.values() if p.name not in ("self", "cls")]
        returns = self._spell.annotation(signature.return_annotation, module)
        if inspect.iscoroutinefunction(function):
            returns = f"Awaitable[{returns}]"
        return Fact(name, CALL, f"{self._parameters(declared, module, {}, {})} -> {returns}")

    def _parameters(self, declared, module, modules, defaults):
        spelled = []
        for each in declared:
            if each.name.startswith("_"):
                continue
            text = self._spell.annotation(each.annotation, modules.get(each.name, module))
            each = each.replace(annotation=_Verbatim(text))
            if each.default is not each.empty:
                default = defaults.get(each.name, each.default)
                each = each.replace(default=_Verbatim(self._spell.value(default)))
            spelled.append(each)
        return str(inspect.Signature(spelled)).removeprefix("(")


_UNSET = object()


class _Verbatim(str):
    __repr__ = str.__str__


def _is_root(kind):
    """The values on such a class, as on Goal or Behaviour, are the defaults of its subclasses."""
    return not any(base.__module__.startswith("wildrock.") for base in kind.__mro__[1:])


@functools.cache
def _members(kind):
    """Each public member, and the class of ours that has the last word on it."""
    found = {}
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("wildrock."):
            found |= {name: owner for name in _assigned(owner) if name not in found}
            found |= dict.fromkeys([*vars(owner), *inspect.get_annotations(owner)], owner)
    return {name: owner for name, owner in found.items() if name[0] != "_" or name in _OPERATORS}


def _assigned(kind):
    """The attributes that its methods put on `self`."""
    return [
        node.attr
        for node in ast.walk(_classes_in(kind.__module__)[kind.__name__])
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "id", None) == "self"
    ]


@functools.cache
def _classes_in(module):
    tree = ast.parse(inspect.getsource(importlib.import_module(module)))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def _is_settable(kind, owner, member):
    found = vars(owner).get(member)
    if isinstance(found, property):
        return found.fset is not None
    if isinstance(found, Reading):
        return isinstance(found, Setting)
    options = getattr(kind, "__dataclass_params__", None)
    is_frozen = issubclass(kind, tuple) or (options is not None and options.frozen)
    return not (is_frozen or inspect.isfunction(getattr(found, "__func__", found)))
