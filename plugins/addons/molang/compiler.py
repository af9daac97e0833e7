"""A tree into closures, once, at load. A name means only what the tables here say it does."""

import inspect
import operator
from collections.abc import Callable, Mapping, Sequence

from wildrock.plugins.addons.molang import maths
from wildrock.plugins.addons.molang.frame import Code, Frame, number
from wildrock.plugins.addons.molang.queries import Query
from wildrock.plugins.addons.molang.syntax import MolangError, Node, Value

MAX_LOOP = 1024
MAX_VARIABLES = 256
"""For each entity. Further ones are not kept."""

_NUMERIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": lambda left, right: left / right if right else 0.0,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class _Return(Exception):
    def __init__(self, value: Value) -> None:
        self.value = value


class _Break(Exception):
    pass


class _Continue(Exception):
    pass


def _zero(frame: Frame) -> Value:
    return 0.0


class Compiler:
    def __init__(self, queries: Mapping[str, Query]) -> None:
        self._queries = queries
        self._loops = 0
        self._returns = False
        self.unsupported: set[str] = set()
        self.reads: set[str] = set()
        """The queries, variables and dice that the answer depends on."""

    def program(self, tree: Node) -> Code:
        body = self._code(tree)
        if not self._returns:
            return body

        def run(frame: Frame) -> Value:
            try:
                return body(frame)
            except _Return as leaving:
                return leaving.value

        return run

    def _code(self, node: Node) -> Code:
        match node.kind:
            case "value":
                value = node.value if isinstance(node.value, str) else number(node.value)
                return lambda frame: value
            case "name":
                return self._name(str(node.value), node.parts)
            case "=":
                return self._assignment(*node.parts)
            case "??":
                return self._fallback(*node.parts)
            case "->":
                return self._arrow(*node.parts)
            case "break" | "continue" if not self._loops:
                raise MolangError(f"Molang has a {node.kind} outside any loop")
        self._returns |= node.kind == "return"
        return _operation(node.kind, [self._code(part) for part in node.parts])

    def _name(self, name: str, arguments: Sequence[Node]) -> Code:
        namespace, _, rest = name.partition(".")
        if name == "loop":
            return self._loop(arguments)
        if namespace in ("variable", "temp") and rest:
            store = self._store(name)
            return lambda frame: store(frame).get(name, 0.0)
        if namespace == "query" and rest in self._queries:
            self.reads.add(name)
            return _query(
                self._queries[rest], self._arguments(name, self._queries[rest], arguments)
            )
        if namespace == "math" and rest in maths.PURE:
            pure = maths.PURE[rest]
            return _calculation(pure, self._arguments(name, pure, arguments, given=0))
        if namespace == "math" and rest in maths.RANDOM | maths.DICE:
            return self._roll(name, rest, arguments)
        if not (rest or name in ("this", "for_each")):
            raise MolangError(f"Molang has no word {name!r}; text goes in single quotes")
        self.unsupported.add(name if rest else f"molang.{name}")
        return _zero

    def _arguments(
        self, name: str, function: Callable[..., Value], arguments: Sequence[Node], given: int = 1
    ) -> list[Code]:
        try:
            inspect.signature(function).bind(*range(given + len(arguments)))
        except TypeError:
            raise MolangError(f"{name} does not take {len(arguments)} arguments") from None
        return [self._code(argument) for argument in arguments]

    def _roll(self, name: str, kind: str, arguments: Sequence[Node]) -> Code:
        self.reads.add(name)
        roll = (maths.RANDOM | maths.DICE)[kind]
        codes = self._arguments(name, roll, arguments, given=int(kind in maths.RANDOM))

        def run(frame: Frame) -> Value:
            *count, low, high = (number(code(frame)) for code in codes)
            times = max(0, min(int(count[0]), frame.steps)) if count else 1
            frame.steps -= times
            return number(sum(roll(frame.me.host.random, low, high) for _ in range(times)))

        return run

    def _store(self, name: str) -> Callable[[Frame], dict[str, Value]]:
        if name.startswith("temp."):
            return lambda frame: frame.temps
        self.reads.add(name)
        return _variables

    def _assignment(self, target: Node, source: Node) -> Code:
        name, value_of = _variable_name(target), self._code(source)
        if name is None:
            raise MolangError("Molang can assign only to variable.name or temp.name")
        store = self._store(name)

        def assign(frame: Frame) -> Value:
            value, values = value_of(frame), store(frame)
            if name in values or len(values) < MAX_VARIABLES:
                values[name] = value
            return value

        return assign

    def _fallback(self, first: Node, second: Node) -> Code:
        name, otherwise = _variable_name(first), self._code(second)
        if name is None:
            return self._code(first)
        store = self._store(name)
        return lambda frame: store(frame)[name] if name in store(frame) else otherwise(frame)

    def _arrow(self, owner: Node, asked: Node) -> Code:
        if owner.value != "context.other":
            self.unsupported.add("molang.->")
            return _zero
        self.reads.add("context.other")
        code = self._code(asked)

        def ask(frame: Frame) -> Value:
            me, other = frame.me, frame.other
            if other is None:
                return 0.0
            frame.me, frame.other = other, me
            try:
                return code(frame)
            finally:
                frame.me, frame.other = me, other

        return ask

    def _loop(self, arguments: Sequence[Node]) -> Code:
        if len(arguments) != 2:
            raise MolangError("a Molang loop takes a count and a block")
        count, cost = self._code(arguments[0]), arguments[1].size
        self._loops += 1
        body = self._code(arguments[1])
        self._loops -= 1

        def repeat(frame: Frame) -> Value:
            for _ in range(int(max(0, min(number(count(frame)), MAX_LOOP)))):
                if frame.steps < cost:
                    break
                frame.steps -= cost
                try:
                    body(frame)
                except _Break:
                    break
                except _Continue:
                    continue
            return 0.0

        return repeat


def _variables(frame: Frame) -> dict[str, Value]:
    me = frame.me
    if me._variables is None:
        me._variables = {}
    return me._variables


def _variable_name(node: Node) -> str | None:
    name = str(node.value)
    return name if node.kind == "name" and name.startswith(("variable.", "temp.")) else None


def _query(query: Query, arguments: Sequence[Code]) -> Code:
    def ask(frame: Frame) -> Value:
        answer = query(frame, *[code(frame) for code in arguments])
        return answer if isinstance(answer, str) else number(answer)

    return ask


def _calculation(function: Callable[..., float], arguments: Sequence[Code]) -> Code:
    def calculate(frame: Frame) -> Value:
        try:
            return number(function(*[number(code(frame)) for code in arguments]))
        except (ArithmeticError, ValueError):
            return 0.0

    return calculate


def _operation(kind: str, parts: Sequence[Code]) -> Code:
    match kind, parts:
        case "!", [inner]:
            return lambda frame: float(not inner(frame))
        case "negate", [inner]:
            return lambda frame: -number(inner(frame))
        case "&&", [left, right]:
            return lambda frame: float(bool(left(frame) and right(frame)))
        case "||", [left, right]:
            return lambda frame: float(bool(left(frame) or right(frame)))
        case "==", [left, right]:
            return lambda frame: float(left(frame) == right(frame))
        case "!=", [left, right]:
            return lambda frame: float(left(frame) != right(frame))
        case "?", [condition, then, otherwise]:
            return lambda frame: then(frame) if condition(frame) else otherwise(frame)
        case _, [left, right] if kind in _NUMERIC:
            work = _NUMERIC[kind]
            return lambda frame: number(work(number(left(frame)), number(right(frame))))

    def statement(frame: Frame) -> Value:
        values = [part(frame) for part in parts]
        if kind == "block":
            return 0.0
        raise _Return(*values) if kind == "return" else _Break if kind == "break" else _Continue

    return statement
