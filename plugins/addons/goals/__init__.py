"""What each of the game's "minecraft:behavior.*" is in our model."""

from collections.abc import Sequence

from wildrock.plugins.addons.fields import Fields
from wildrock.plugins.addons.goals import (
    blocks,
    circling,
    company,
    components,
    fleeing,
    items,
    looking,
    melee,
    ranged,
    riding,
    rushing,
    spears,
    spells,
    targeting,
    village,
    wandering,
)
from wildrock.plugins.addons.translators import Piece, Translator, Translators

_MODULES = (
    blocks, circling, company, fleeing, items, looking, melee, ranged, riding, rushing, spears,
    spells, targeting, village, wandering,
)  # fmt: skip


def _answerable(translator: Translator) -> Translator:
    """A filter, block or the like that we lack is reported under the goal's name as well, since
    the goal is then not whole."""

    def translate(fields: Fields) -> Piece | Sequence[Piece] | None:
        made = translator(fields)
        for name in list(fields.unread()):
            if not name.startswith(fields.name):
                fields.unsupported(name)
        return made

    return translate


def _join() -> Translators:
    table = Translators(components.TABLE, prefix="")
    for name, translator in Translators(*(module.TABLE for module in _MODULES)).items():
        table(name)(_answerable(translator))
    return table


GOALS = _join()
"""With the few components that only goals read."""
