"""What a trader gives for what, and the game's record of that."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from nbtlib import Byte, Compound, Float, Int, List

from wildrock.entity.checks import check_numbers
from wildrock.world.item_nbt import stack_from_nbt, stack_to_nbt
from wildrock.world.items import ItemStack
from wildrock.world.tables.records import ANY_META

_LARGEST_STACK = 64
_LARGEST_INT = 2**31 - 1
_SIDES = "AB"


@dataclass(frozen=True, kw_only=True)
class Offer:
    wants: Sequence[ItemStack]
    """One stack or two. A meta of 32767 stands for any."""
    gives: ItemStack
    max_uses: int = 12
    """How often it can be taken between restockings."""
    trader_exp: int = 1
    reward_exp: bool = True
    """Whether the customer gets experience too."""
    tier: int = 0
    uses: int = 0
    _record: Compound | None = field(default=None, compare=False, repr=False)
    """What it was read from, for the fields that we do not model."""

    def __post_init__(self) -> None:
        check_numbers(self)
        object.__setattr__(self, "wants", tuple(self.wants))
        if not 1 <= len(self.wants) <= len(_SIDES):
            raise ValueError(f"an offer wants one stack or two, not {len(self.wants)}")
        for stack in (*self.wants, self.gives):
            if not (isinstance(stack, ItemStack) and stack.count <= _LARGEST_STACK):
                raise ValueError(f"an offer is made of stacks of up to 64, not of {stack!r}")
        for number in (self.max_uses, self.trader_exp, self.tier, self.uses):
            if not (isinstance(number, int) and number <= _LARGEST_INT):
                raise ValueError(f"an offer's numbers are whole and below 2**31, not {number!r}")

    @property
    def uses_left(self) -> int:
        return max(0, self.max_uses - self.uses)

    def to_nbt(self) -> Compound:
        record = Compound(demand=Int(0), priceMultiplierA=Float(0), priceMultiplierB=Float(0))
        record.update(buyCountB=Int(0), sell=stack_to_nbt(self.gives))
        for side, stack in zip(_SIDES, self.wants, strict=False):
            record[f"buy{side}"], record[f"buyCount{side}"] = stack_to_nbt(stack), Int(stack.count)
        record.update(
            self._record or {},
            maxUses=Int(self.max_uses),
            uses=Int(self.uses),
            tier=Int(self.tier),
            traderExp=Int(self.trader_exp),
            rewardExp=Byte(self.reward_exp),
        )
        return record

    def _saved_form(self) -> Compound:
        """Never to be changed: a village's offers are mostly alike, and share theirs."""
        is_plain = self._record is None and not any(s._foreign for s in (*self.wants, self.gives))
        return _shared_record(self) if is_plain else self.to_nbt()

    @classmethod
    def from_nbt(cls, record: Compound) -> Offer:
        """Raises ValueError if it lacks a price or goods."""
        wants = (stack_from_nbt(record.get(f"buy{side}", {})) for side in _SIDES)
        gives = stack_from_nbt(record.get("sell", {}))
        if gives is None:
            raise ValueError("an offer gives nothing")
        max_uses = int(record.get("maxUses", cls.max_uses))
        return cls(
            wants=[stack for stack in wants if stack],
            gives=replace(gives, meta=0) if gives.meta == ANY_META else gives,
            max_uses=_LARGEST_INT if max_uses < 0 else max_uses,  # The game's -1 is no limit.
            trader_exp=int(record.get("traderExp", 0)),
            reward_exp=bool(record.get("rewardExp", 1)),
            tier=max(0, int(record.get("tier", 0))),
            uses=int(record.get("uses", 0)),
            _record=record,
        )


_shared_record = functools.lru_cache(maxsize=1024)(Offer.to_nbt)


def will_pay(stack: ItemStack, wanted: ItemStack) -> bool:
    """Whether a trader takes this kind of item for that. It minds tags only if it asks for some."""
    alike = stack.name == wanted.name and wanted.meta in (ANY_META, stack.meta)
    return alike and wanted.nbt in (b"", stack.nbt)


@dataclass(frozen=True)
class TradeTier:
    total_exp_required: int
    groups: Sequence[Sequence[Offer]]
    """A trader gets one offer from each group, drawn by lot."""


def draw_offers(table: Sequence[TradeTier], dice: Random) -> list[Offer]:
    return [
        replace(dice.choice(group), tier=number)
        for number, tier in enumerate(table)
        for group in tier.groups
    ]


def offers_to_nbt(recipes: Sequence[Compound], thresholds: Sequence[int]) -> Compound:
    """The form that both saves and the trade screen use."""
    tiers = (Compound({str(tier): Int(least)}) for tier, least in enumerate(thresholds))
    return Compound(Recipes=List[Compound](recipes), TierExpRequirements=List[Compound](tiers))
