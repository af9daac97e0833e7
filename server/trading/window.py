"""A player's visit to a trader. What they lay out to pay with is part of their own inventory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from nbtlib import Compound, Int

from wildrock.entity import Mob
from wildrock.entity.components.trading import Trader, TradeRequested
from wildrock.entity.village.offers import Offer, offers_to_nbt, will_pay
from wildrock.protocol.nbt import Flavour, encode_nbt
from wildrock.protocol.packets import Packet, UpdateTrade, WindowType
from wildrock.server.crafting.recipes import Craft
from wildrock.server.inventory.window import Window
from wildrock.server.players.combat import CREATIVE_REACH, SURVIVAL_REACH

if TYPE_CHECKING:
    from wildrock.server.game import Game
    from wildrock.server.players.player import Player

FIRST_OFFER_ID = 1_000_000
"""Requests name an offer as they do a recipe, so these lie above every recipe's number."""
_LEEWAY = 2.0
"""How far beyond reach the two may drift before the screen closes."""


def install(game: Game) -> None:
    def open_screen(event: TradeRequested) -> None:
        player, trader = game.player_of(event.player), event.mob.get(Trader)
        if player and trader and (window := TradeWindow(player, event.mob, trader)).is_usable:
            player.screen.show(window)

    game.events.subscribe(TradeRequested, open_screen)


class TradeWindow(Window):
    def __init__(self, player: Player, mob: Mob, trader: Trader) -> None:
        super().__init__(WindowType.TRADE, mob.position.block)
        self._player = player
        self._mob = mob
        self._trader = trader
        self._customer: Player | None = None
        """Whom the trader should be serving: nobody, until the window has opened."""
        self._shown: object = None

    @property
    def is_usable(self) -> bool:
        player, mob = self._player, self._mob
        limit = (CREATIVE_REACH if player.is_creative else SURVIVAL_REACH) + _LEEWAY
        near = mob.box.distance_to(player.eye_position) <= limit
        return near and mob.alive and player.can_attack and self._trader.customer is self._customer

    def opening(self, window_id: int) -> Packet | None:
        """The offers open it, once the client has heard that the mob is trading with it."""
        return None

    def news(self, window_id: int) -> Packet | None:
        """The offers, whenever one of them has come into or gone out of stock."""
        trader, mob = self._trader, self._mob
        stock = (trader.tier, [(o.wants, o.gives, bool(o.uses_left)) for o in trader.offers])
        if stock == self._shown:
            return None
        self._shown = stock
        return UpdateTrade(
            window=window_id,
            tier=trader.tier,
            trader_unique_id=mob.runtime_id,
            player_unique_id=self._player.runtime_id,
            name=mob.name or trader.display_name,
            offers=encode_nbt(
                offers_to_nbt(list(self._recipes()), trader.thresholds), Flavour.NETWORK
            ),
        )

    def deal(self, network_id: int, times: int, already: int) -> Craft | None:
        index = network_id - FIRST_OFFER_ID
        if not 1 <= times <= self._trader.available(index) - already:
            return None
        offer = self._trader.offers[index]
        if not self._can_show(offer):
            return None
        needs = [(partial(will_pay, wanted=each), each.count * times) for each in offer.wants]
        return Craft(needs, [offer.gives.with_count(offer.gives.count * times)])

    def after_deals(self, deals: Mapping[int, int]) -> None:
        for network_id, times in deals.items():
            self._trader.record_sale(self._mob, network_id - FIRST_OFFER_ID, times)

    def on_open(self) -> None:
        self._customer = self._player
        self._trader.serve(self._mob, self._player)
        self._mob.make_sound("haggle")

    def on_close(self) -> None:
        if self._trader.customer is self._player:
            self._trader.serve(self._mob, None)

    def _recipes(self) -> Iterator[Compound]:
        for index, offer in enumerate(self._trader.offers):
            if self._can_show(offer):
                # Without what an imported offer has besides, from which a client might work out
                # another price, or a block in a form that it has forgotten.
                wants = [replace(stack, _foreign=b"") for stack in offer.wants]
                bare = replace(
                    offer, wants=wants, gives=replace(offer.gives, _foreign=b""), _record=None
                )
                yield Compound(bare.to_nbt(), netId=Int(FIRST_OFFER_ID + index))

    def _can_show(self, offer: Offer) -> bool:
        version = self._player.client.version
        return all(version.item(s.name).name == s.name for s in (*offer.wants, offer.gives))
