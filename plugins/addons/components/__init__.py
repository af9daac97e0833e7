"""What each of the game's components, bar its goals, is in our model."""

from wildrock.plugins.addons.translators import Translators

COMPONENTS = Translators()
