"""Molang gives the game's answers, and whatever is written, it only ever gives an answer."""

import math
import operator
import struct
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.entity.goals.animals import hit, hold
from tests.entity.support import at
from tests.plugins.addons.support import pack_mob
from wildrock.entity import Slot
from wildrock.plugins.addons.molang import MolangError, compile_molang, maths
from wildrock.plugins.addons.molang.compiler import MAX_LOOP, MAX_VARIABLES
from wildrock.plugins.addons.molang.frame import MAX_STEPS
from wildrock.plugins.addons.molang.queries import QUERIES
from wildrock.world import ItemStack


def somebody():
    return SimpleNamespace(_variables=None, host=SimpleNamespace(random=Random(1)))


def value_of(source, me=None):
    return compile_molang(source).evaluate(me or somebody())


ANSWERS = {
    "1 + 2 * 3": 7, "(1 + 2) * 3": 9, "10 - 3 - 2": 5, "-2 * -.5f": 1, "!0 + 1": 2, "1e2": 100,
    "1 < 2 == 1": 1, "1 || 0 && 0": 1, "0 ? 1 : 0 ? 2 : 3": 3, "0 ? 5": 0, "TRUE && 7": 1,
    "1 ? 'Cold' : 'warm'": "Cold", "'a' == 'A'": 0, "'a' != 'b'": 1, "'a' + 1": 1, "": 0,
    "v.x ?? 4": 4, "v.x = 0; return V.X ?? 4;": 0, "t.a = t.b = 2; return temp.a * t.b;": 4,
    "v.x = 1; v.x + 1;": 0, "1 ? { return 2; } : { return 3; }; return 4;": 2,
    "loop(9, { t.i = t.i + 1; t.i == 2 ? continue; t.i > 4 ? break; t.s = t.s + t.i; });"
    "return t.s;": 8,
    "1 / 0": 0, "math.sqrt(-1)": 0, "math.pow(9, 999)": 0, "math.mod(1, 0)": 0, "1e999": 0,
    "Math.Sin(90)": 1, "math.atan2(1, 1)": 45, "math.round(2.5)": 3, "math.round(-2.5)": -3,
    "math.mod(-7, 3)": -1, "math.clamp(9, 0, 6)": 6, "math.lerprotate(350, 10, 0.5)": 360,
    "math.ease_out_quad(0, 8, 0.5)": 6, "math.die_roll_integer(3, 2, 2)": 6, "math.pi": math.pi,
}  # fmt: skip


def test_expressions_mean_what_they_do_in_the_game():
    assert {source: value_of(source) for source in ANSWERS} == pytest.approx(ANSWERS)


def test_every_easing_runs_from_its_start_to_its_end():
    for name in filter(lambda name: name.startswith("ease"), maths.PURE):
        ends = [value_of(f"math.{name}(2, 5, {share})") for share in (0, 1)]
        assert ends == pytest.approx([2, 5]), name


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("1 +", "expected a value at column 4"),
        ("(1", "expected '\\)'"),
        ("1 2", "column 3"),
        ("'open", "column 1"),
        ("math.min(1)", "math.min does not take 1 arguments"),
        ("query.health = 3", "assign only"),
        ("break;", "outside any loop"),
        ("__import__('os')", "no word '__import__'"),
        ("(" * 40 + "1" + ")" * 40, "nest at most 32"),
        ("1" + "+1" * 200, "chain at most 128"),
        ("1;" * 5000, "at most 8192 characters"),
        ([1], "expected Molang"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_explained(source, complaint):
    with pytest.raises(MolangError, match=complaint):
        compile_molang(source)


def test_names_that_we_lack_are_reported_and_reach_nothing_of_python():
    names = ["query.anger_level", "query.__class__", "math.__dict__", "context.other.host"]
    expression = compile_molang(" + ".join(names))
    assert (expression.unsupported, expression.constant) == (set(names), 0)


def test_loops_dice_and_variables_run_out():
    me = somebody()
    assert value_of("loop(1e9, { t.n = t.n + 1; }); return t.n;") == MAX_LOOP
    value_of("loop(999, { loop(999, { loop(999, { v.n = v.n + 1; }); }); });", me)
    assert 0 < me._variables["variable.n"] < MAX_STEPS
    assert value_of("math.die_roll_integer(1e30, 1, 1)") == MAX_STEPS
    value_of("".join(f"v.a{n} = 1;" for n in range(2 * MAX_VARIABLES)), me)
    assert len(me._variables) == MAX_VARIABLES


def test_variables_belong_to_an_entity_and_temps_to_one_evaluation():
    count = compile_molang("v.n = v.n + 1; t.n = t.n + 1; return v.n * 10 + t.n;")
    one, another = somebody(), somebody()
    assert [count.evaluate(me) for me in (one, one, another)] == [11, 21, 11]


def test_queries_tell_of_a_live_mob(sim):
    bot = sim.join("Ann", at=at(3, 0))
    mood = {"test:mood": {"type": "enum", "values": ["calm", "cross"], "default": "cross"}}
    parts = {"is_baby": {}, "variant": {"value": 3}, "type_family": {"family": ["imp"]}}
    mob = pack_mob(sim, parts, properties=mood)
    mob.equipment[Slot.HEAD] = ItemStack("iron_helmet")
    hold(bot, "iron_axe")
    sim.command("time set noon")
    assert value_of("q.last_hit_by_player", mob) == 0
    hit(mob, bot.player, 5)
    answers = {
        "Query.Last_Hit_By_Player": 1, "q.is_baby": 1, "q.variant": 3, "q.equipment_count": 1,
        "q.property('test:mood')": "cross", "q.has_any_family('x', 'imp')": 1, "q.position(1)": -60,
        "q.health < q.max_health": 1, "math.round(q.time_of_day * 100)": 50, "q.is_sheared": 0,
        "c.other->q.is_item_name_any('slot.weapon.mainhand', 'iron_axe')": 1,
        "c.other->q.equipped_item_any_tag('slot.weapon.mainhand', 'minecraft:is_axe')": 1,
    }  # fmt: skip
    assert {text: compile_molang(text).evaluate(mob, bot.player) for text in answers} == answers

    (item,) = sim.entities.drop_item(ItemStack("stone"), at(9, 9))
    for name in QUERIES:
        asked = 0
        for arguments in ("", "(-7)", "('x')", "('x', 1e30)", "(1, 'x', 2)"):
            try:
                query = compile_molang(f"q.{name}{arguments}")
            except MolangError:
                continue
            asked += all(math.isfinite(query.number(me)) for me in (mob, bot.player, item))
        assert asked, name


_SIGNS = {
    "||": (1, lambda a, b: bool(a or b)), "&&": (2, lambda a, b: bool(a and b)),
    "==": (3, operator.eq), "!=": (3, operator.ne), "<": (4, operator.lt), ">=": (4, operator.ge),
    "+": (5, operator.add), "-": (5, operator.sub),
    "*": (6, operator.mul), "/": (6, lambda a, b: a / b if b else 0),
}  # fmt: skip


def _joined(left, sign, right):
    """Each is (text, how tightly it binds, value). Brackets go only where they must."""
    binding, work = _SIGNS[sign]
    first = left[0] if left[1] >= binding else f"({left[0]})"
    second = right[0] if right[1] > binding else f"({right[0]})"
    return f"{first} {sign} {second}", binding, float(work(left[2], right[2]))


_SUMS = st.recursive(
    st.integers(-9, 9).map(lambda n: (str(n), 9, float(n))),
    lambda sums: st.builds(_joined, sums, st.sampled_from(sorted(_SIGNS)), sums),
    max_leaves=10,
)


@given(_SUMS)
def test_any_sum_comes_to_what_its_tree_does(case):
    text, _, value = case
    assert compile_molang(text).constant == value
    assert value_of(f"V.zero = 0; RETURN v.ZERO + ({text.replace(' ', '')});") == value


_VOCABULARY = (
    "( ) { } ; , ? : ?? = ! -> [ ] 0 1 2.5 1e38 'a' v.a t.b q.no this return break continue "
    "loop( math.pow( math.random( math.die_roll( math.ln("
)
_WORDS = [*_SIGNS, *_VOCABULARY.split()]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(_WORDS), max_size=9).map(" ".join) | st.text(max_size=12))
def test_any_text_is_refused_or_gives_an_answer(source):
    try:
        expression = compile_molang(source)
    except MolangError:
        return
    assert math.isfinite(expression.number(somebody()))


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=3, max_size=3))
def test_every_function_gives_a_number_that_fits_a_packet(numbers):
    me = somebody()
    me._variables = {f"variable.n{index}": number for index, number in enumerate(numbers)}
    for call in _CALLS:
        assert math.isfinite(struct.unpack("f", struct.pack("f", call.evaluate(me)))[0])


@given(st.integers(-50, 50), st.integers(-50, 50))
def test_dice_stay_within_their_bounds(low, high):
    for name in ("random", "random_integer"):
        assert min(low, high) <= value_of(f"math.{name}({low}, {high})") <= max(low, high)


def _call(name, count):
    return compile_molang(f"math.{name}({', '.join(f'v.n{n}' for n in range(count))})")


_CALLS = [_call(name, function.__code__.co_argcount) for name, function in maths.PURE.items()]
_CALLS += [_call(name, 2) for name in maths.RANDOM]
