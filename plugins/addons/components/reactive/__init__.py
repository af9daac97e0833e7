"""The components that make a mob react: sensors, timers, triggers, shooters and their like."""

from wildrock.plugins.addons.components.reactive.anger import ANGER
from wildrock.plugins.addons.components.reactive.animations import ANIMATIONS
from wildrock.plugins.addons.components.reactive.auras import AURAS
from wildrock.plugins.addons.components.reactive.broods import BROODS
from wildrock.plugins.addons.components.reactive.changes import CHANGES
from wildrock.plugins.addons.components.reactive.harm import HARM
from wildrock.plugins.addons.components.reactive.interact import INTERACT
from wildrock.plugins.addons.components.reactive.sensors import SENSORS
from wildrock.plugins.addons.components.reactive.shooting import SHOOTING
from wildrock.plugins.addons.components.reactive.timers import TIMERS
from wildrock.plugins.addons.translators import Translators

REACTIVE = Translators(
    ANGER, ANIMATIONS, AURAS, BROODS, CHANGES, HARM, INTERACT, SENSORS, SHOOTING, TIMERS
)
