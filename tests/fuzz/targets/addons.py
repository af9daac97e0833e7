"""What a behaviour pack holds. What is accepted is also run, on live mobs."""

import contextlib
import inspect
import json
import math
import re
from itertools import product

from tests.entity.support import at, still
from tests.fuzz.mutations import spoil_json
from tests.fuzz.target import Target, must_not_fail, text_of
from tests.plugins.addons.support import adds, entity_json, pack_mob, removes
from tests.plugins.addons.test_molang import ANSWERS
from tests.server.addons.packs import behaviour_manifest, moth
from wildrock.entity.mobs import PIG
from wildrock.plugins.addons.components import COMPONENTS
from wildrock.plugins.addons.definition import read_definition
from wildrock.plugins.addons.fields import Context, Fields
from wildrock.plugins.addons.filters import FilterError, compile_filter
from wildrock.plugins.addons.filters.compiler import TESTS
from wildrock.plugins.addons.goals import GOALS
from wildrock.plugins.addons.manifest import read_manifest
from wildrock.plugins.addons.molang import MolangError, compile_molang, maths
from wildrock.plugins.addons.molang.queries import QUERIES
from wildrock.plugins.addons.runtime import fire_event
from wildrock.server.testing import Simulation
from wildrock.world.pack_json import parse_pack_json

FILTER = {"test": "is_family", "subject": "other", "operator": "!=", "value": "pig"}
FILTER_VALUES = ("fall", "red", "rain", "cold", "pig", 1, None)
ARGUMENTS = ("", "(1)", "('pig')", "('slot.weapon.mainhand', 0, 'pig')")
LIKELY_VALUES = (1, True, "pig", {"event": "grow", "filters": FILTER}, [0, 1, 0])
QUIET_PIG = still(PIG)
MOST_EVENTS = 8
OTHER_EVENTS = {
    "a": {"first_valid": [{"filters": FILTER, "reset_target": {}}, {"set_home_position": {}}]},
    "b": {"play_sound": {"sound": "ambient"}, "emit_particle": {"particle": "smoke"}},
    "c": {"stop_movement": {}, "drop_item": {"slot": "slot.weapon.mainhand"}},
}


def encoded(documents):
    return [json.dumps(document).encode() for document in documents]


def two_mobs():
    sim = Simulation(seed=7)
    return pack_mob(sim), sim.entities.spawn("minecraft:pig", at(2, 0))


def compiles(source):
    return Target(compile_molang, (), (MolangError,)).accepts(source)


def molang(folder):
    me, other = two_mobs()

    def feed(data):
        expression, me._variables = compile_molang(text_of(data)), None
        assert math.isfinite(must_not_fail(expression.number, me, other))

    queries = [f"q.{name}" for name in QUERIES]
    calls = [query + arguments for query in queries for arguments in ARGUMENTS]
    words = [*queries, *(f"math.{name}" for name in (*maths.PURE, *maths.RANDOM, *maths.DICE))]
    words += ["->", "??", "c.other", "loop(1024,{", "});", "return ", "v.x", "1e38"]
    seeds = [source.encode() for source in (*ANSWERS, *filter(compiles, calls))]
    seeds += (b"c.other->q.health", b"math.ease_in_out_bounce(0, 1, v.x ?? 0.3)")
    return Target(feed, seeds, (MolangError,), words)


def filters(folder):
    me, other = two_mobs()

    def feed(data):
        try:
            document = json.loads(data)
        except (ValueError, RecursionError):
            return
        must_not_fail(compile_filter(document).test, me, other)

    documents = [{"any_of": [FILTER, {"none_of": [FILTER]}]}, {"other_with_families": "pig"}]
    for name in TESTS:
        for value, domain in product(FILTER_VALUES, (None, "hand")):
            with contextlib.suppress(FilterError):
                compile_filter(test := {"test": name, "value": value, "domain": domain})
                documents.append(test)
                break
    words = [*FILTER, "domain", "all_of", "not", "target", "parent", "block", "<", "hand", "any"]
    return Target(
        feed, encoded(documents), (FilterError,), words * 5 + [*TESTS], reshape=spoil_json
    )


def pack_json(folder):
    plain = json.dumps(behaviour_manifest(), indent=1)
    lenient = f"\ufeff// a note\r\n/* another */{plain[:-1]},}}"
    seeds = [plain.encode(), lenient.encode(), plain.encode("utf-16")]
    words = ["dependencies", "uuid", "version", "resources", "/*", "*/", "//", '\\"']
    return Target(read_manifest, seeds, (ValueError,), words, reshape=spoil_json)


def keys_in(translator):
    """The texts in its code that could be keys."""
    texts = getattr(inspect.unwrap(translator), "__code__", keys_in.__code__).co_consts
    return [t.partition("|")[0] for t in texts if type(t) is str and re.fullmatch(r"[\w|]+", t)]


def filled_in(name, translator, context):
    """Each key gets the first value that the translator does not complain of."""
    source = {}
    for key in keys_in(translator):
        for source[key] in (*LIKELY_VALUES, None):
            try:
                translator(Fields(source, name, context))
            except (ValueError, TypeError) as error:
                if f"{name}.{key}" in str(error):
                    continue
            break
    return source


def entities(folder):
    def loot_table(path):
        raise ValueError(f"{path} is missing")

    sim = Simulation(seed=7, pinned_radius=1)
    context = Context(tables=sim.game.tables, loot_table=loot_table)
    translators = {**COMPONENTS, **GOALS}
    parts = {name: filled_in(name, each, context) for name, each in translators.items()}
    grow = {"sequence": [adds("big") | {"filters": FILTER}, {"randomize": [removes("big")]}]}
    events = {"grow": grow, "say": {"queue_command": {"command": "say hi"}, "trigger": "grow"}}
    documents = [moth(), entity_json(groups={"big": {"minecraft:scale": 2}}, events=events)]
    documents.append(entity_json(events=OTHER_EVENTS))
    documents += (entity_json({name: source}, body={}) for name, source in parts.items())

    def live(kind):
        """All inputs share one game, since starting one costs far more than a mob does."""
        sim.game.random.seed(1)
        sim.entities.registry.register_mob(kind, replace=True)
        mob, other = sim.spawn(kind, at(0, 0)), sim.spawn(QUIET_PIG, at(1, 0))
        try:
            for event in list(kind.events)[:MOST_EVENTS]:
                fire_event(mob, event, other)
            sim.run(3)
            for saved in sim.entities.save_snapshot(sim.entities.snapshot()):
                saved.to_nbt()
        finally:
            for entity in sim.entities.snapshot():
                entity.remove()

    def feed(data):
        definition = read_definition(parse_pack_json(data), context)
        if definition.id.startswith(("test:", "dusk:")):  # Others' might replace the pig.
            must_not_fail(live, definition.type)

    words = sorted({key for source in parts.values() for key in source})
    return Target(feed, encoded(documents), (ValueError,), words, reshape=spoil_json)
