"""What each of the game's components, bar its goals, is in our model."""

from wildrock.plugins.addons.components import (
    appearance,
    belongings,
    body,
    breeding,
    feeding,
    getting_about,
    ladders,
    riding,
)
from wildrock.plugins.addons.components.reactive import REACTIVE
from wildrock.plugins.addons.translators import Translators

COMPONENTS = Translators(
    REACTIVE,
    appearance.TABLE,
    belongings.TABLE,
    body.TABLE,
    breeding.TABLE,
    feeding.TABLE,
    getting_about.TABLE,
    ladders.TABLE,
    riding.TABLE,
)
