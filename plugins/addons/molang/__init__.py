"""Molang, the game's expression language. It can do sums, ask queries, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from wildrock.entity.actor import Actor
from wildrock.entity.combat.damage import Damage
from wildrock.plugins.addons.molang.compiler import Compiler
from wildrock.plugins.addons.molang.frame import Code, Frame, number
from wildrock.plugins.addons.molang.queries import QUERIES, Query
from wildrock.plugins.addons.molang.syntax import MolangError, Node, Value, parse

__all__ = ["Expression", "MolangError", "compile_molang"]


@dataclass(frozen=True, slots=True)
class Expression:
    source: str
    constant: Value | None
    """Its value, if that is known without an entity."""
    unsupported: frozenset[str]
    """The names in it that we cannot answer. Each counts as 0."""
    reads: frozenset[str]
    """The queries, variables and dice that it depends on."""
    _code: Code = field(repr=False, compare=False)

    def evaluate(
        self, me: Actor, other: Actor | None = None, *, damage: Damage | None = None
    ) -> Value:
        if self.constant is not None:
            return self.constant
        return self._code(Frame(me, other, damage))

    def number(
        self, me: Actor, other: Actor | None = None, *, damage: Damage | None = None
    ) -> float:
        """Always finite."""
        return number(self.evaluate(me, other, damage=damage))

    def holds(self, me: Actor, other: Actor | None = None) -> bool:
        return bool(self.evaluate(me, other))


def compile_molang(source: object, queries: Mapping[str, Query] = QUERIES) -> Expression:
    """From text, or from a number or boolean that stands in its place."""
    if not isinstance(source, str | int | float):
        raise MolangError(f"expected Molang or a number, not {source!r}")
    compiler = Compiler(queries)
    tree = parse(source) if isinstance(source, str) else Node("value", value=number(source))
    code = compiler.program(tree)
    # With nothing to read, the code never looks at its entity.
    constant = None if compiler.reads else code(Frame(cast(Actor, None), None, None))
    return Expression(
        str(source), constant, frozenset(compiler.unsupported), frozenset(compiler.reads), code
    )
