"""Tables of functions that turn one of a pack's components or goals into our model."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from wildrock.entity import Component, Control, Goal
from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.parts import Part

Piece = Part | Component | Goal
Translator = Callable[[Fields], Piece | Sequence[Piece] | None]

_F = TypeVar("_F", bound=Translator)


class Translators(Mapping[str, Translator]):
    """By full name. A module fills a table of its own, and its package joins them."""

    def __init__(self, *others: Translators, prefix: str = "minecraft:") -> None:
        self._prefix = prefix
        self._table: dict[str, Translator] = {}
        for other in others:
            for name, translator in other.items():
                self._add(name, translator)

    def __getitem__(self, name: str) -> Translator:
        return self._table[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def __call__(self, *names: str) -> Callable[[_F], _F]:
        """A decorator that files a function under these names."""

        def add(translator: _F) -> _F:
            for name in names:
                self._add(self._prefix + name, translator)
            return translator

        return add

    def _add(self, name: str, translator: Translator) -> None:
        if self._table.setdefault(name, translator) is not translator:
            raise ValueError(f"{name} has two translators")


def translate(translator: Translator, fields: Fields) -> Part:
    """A goal takes the entry's "priority", and is a target goal if it drives the target."""
    made = translator(fields)
    pieces = made if isinstance(made, Sequence) else [made]
    part = next((piece for piece in pieces if isinstance(piece, Part)), Part())
    goals, target_goals, components = [*part.goals], [*part.target_goals], [*part.components]
    for piece in pieces:
        if isinstance(piece, Goal):
            selector = target_goals if piece.controls & Control.TARGET else goals
            selector.append((fields.number("priority", 0), piece))
        elif isinstance(piece, Component):
            components.append(piece)
    return replace(part, goals=goals, target_goals=target_goals, components=components)
