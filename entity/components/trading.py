"""Having things to sell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nbtlib import Compound, Int

from wildrock.entity.appearance.metadata import Data
from wildrock.entity.appearance.reports import Animation
from wildrock.entity.combat.damage import Damage
from wildrock.entity.combat.effects import Effect, EffectType
from wildrock.entity.component import Component
from wildrock.entity.mob import Mob
from wildrock.entity.player_actor import PlayerActor
from wildrock.entity.signals import Signal
from wildrock.entity.village.offers import Offer, TradeTier, draw_offers, offers_to_nbt
from wildrock.world.events import Event

_REWARD = (3, 6)
_PROMOTION_REWARD = 5
_PROMOTION_GLOW_TICKS = 200
_MOST_EXPERIENCE = 2**31 - 1


@dataclass
class TradeRequested(Event):
    """A player has used a trader who is free. The server answers by opening the trade screen."""

    mob: Mob
    player: PlayerActor


@dataclass(kw_only=True)
class Trader(Component):
    """Trade with one player at a time, and rise through the tiers of a table by doing so."""

    table: Sequence[TradeTier] = ()
    display_name: str = "entity.villager.name"
    """The screen's title while the mob has no name: plain text, or a key of the game's."""
    restock_time: int = 12_000
    """How long after a sale every offer is as new."""

    _stakes = ("offers", "tier", "experience")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.table = tuple(self.table)
        self.thresholds = tuple(tier.total_exp_required for tier in self.table)
        """The experience that each tier takes."""
        if list(self.thresholds) != sorted(self.thresholds):
            raise ValueError(f"each tier takes more experience than the last: {self.thresholds}")
        if not all(group for tier in self.table for group in tier.groups):
            raise ValueError("each group of a tier needs at least one offer")
        self.offers: tuple[Offer, ...] = ()
        """Those of every tier, drawn when the mob takes up its trade."""
        self.tier = 0
        self.experience = 0
        self.customer: PlayerActor | None = None
        self._written: tuple[tuple[Offer, ...], tuple[int, ...], Compound] | None = None

    def available(self, index: int) -> int:
        """How many times one of `offers` can be taken now."""
        if not 0 <= index < len(self.offers) or self.offers[index].tier > self.tier:
            return 0
        return self.offers[index].uses_left

    def serve(self, mob: Mob, customer: PlayerActor | None) -> None:
        """Turn to a customer. None dismisses the present one, which closes their screen."""
        self.customer = customer
        mob.senses.set_signal(Signal.TRADING, customer is not None)
        mob.set_data(Data.TRADE_TARGET, customer)

    def record_sale(self, mob: Mob, index: int, times: int = 1) -> None:
        """Count the uses of an offer whose goods have changed hands, and reward both sides."""
        if not 1 <= times <= self.available(index):
            raise ValueError(f"offer {index} cannot be taken {times} times")
        offer = self.offers[index]
        used = replace(offer, uses=offer.uses + times)
        self.offers = (*self.offers[:index], used, *self.offers[index + 1 :])
        self.experience = min(self.experience + offer.trader_exp * times, _MOST_EXPERIENCE)
        reward = sum(mob.random.randint(*_REWARD) for _ in range(times))
        earned = sum(self.experience >= least for least in self.thresholds) - 1
        if earned > self.tier:
            self.tier, reward = earned, reward + _PROMOTION_REWARD
            mob.add_effect(Effect(EffectType.REGENERATION, _PROMOTION_GLOW_TICKS))
            mob.animate(Animation.VILLAGER_HAPPY)
        if offer.reward_exp:
            mob.host.entities.drop_experience(reward, mob.position + (0.0, 0.5, 0.0))
        mob.persistent = True
        mob.make_sound("haggle.yes")
        self.start(mob)

    def start(self, mob: Mob) -> None:
        self.offers = self.offers or tuple(draw_offers(self.table, mob.random))
        if self.ticks_left(mob) is None and any(offer.uses for offer in self.offers):
            self.set_timer(mob, self.restock_time)
        standing = {
            Data.TRADE_TIER: self.tier,
            Data.MAX_TRADE_TIER: max(self.tier, len(self.thresholds) - 1),
            Data.TRADE_EXPERIENCE: self.experience,
        }
        mob.set_looks(data={**mob.looks.data, **standing})

    def stop(self, mob: Mob) -> None:
        self.serve(mob, None)

    def on_timer(self, mob: Mob) -> None:
        self.offers = tuple(replace(offer, uses=0) for offer in self.offers)
        mob.animate(Animation.VILLAGER_HAPPY)

    def on_hurt(self, mob: Mob, damage: Damage) -> None:
        self.serve(mob, None)

    def interact_text(self, mob: Mob, player: PlayerActor) -> str | None:
        return "action.interact.trade" if self._is_free else None

    def on_interact(self, mob: Mob, player: PlayerActor) -> bool:
        if not self._is_free:
            return False
        mob.host.events.publish(TradeRequested(mob, player))
        return True

    def game_fields(self, mob: Mob) -> Mapping[str, Any]:
        # Writing its offers would be nine tenths of saving a villager, and they seldom change.
        if self._written is None or self._written[:2] != (self.offers, self.thresholds):
            recipes = [offer._saved_form() for offer in self.offers]
            self._written = (self.offers, self.thresholds, offers_to_nbt(recipes, self.thresholds))
        return {
            "Offers": self._written[2],
            "TradeTier": Int(self.tier),
            "TradeExperience": Int(self.experience),
        }

    def load_game_fields(self, mob: Mob, record: Compound) -> None:
        saved = record.get("Offers", {})
        self.offers = tuple(map(Offer.from_nbt, saved.get("Recipes", ())))
        tiers = saved.get("TierExpRequirements", ()) if self.offers else ()
        self.thresholds = tuple(int(n) for tier in tiers for n in tier.values()) or self.thresholds
        self.tier = max(0, int(record.get("TradeTier", 0)))
        self.experience = max(0, int(record.get("TradeExperience", 0)))

    def save_state(self, mob: Mob) -> Mapping[str, Any]:
        left = self.ticks_left(mob)
        return {} if left is None else {"restock_in": left}

    def load_state(self, mob: Mob, state: Mapping[str, Any]) -> None:
        self.set_timer(mob, state["restock_in"])

    @property
    def _is_free(self) -> bool:
        return bool(self.offers) and self.customer is None
