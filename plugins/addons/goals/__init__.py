"""What each of the game's "minecraft:behavior.*" is in our model."""

from wildrock.plugins.addons.translators import Translators

GOALS = Translators()
