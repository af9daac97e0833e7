import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wildrock.plugins import (
    Button,
    CustomForm,
    Dismissal,
    Dropdown,
    Menu,
    Question,
    Slider,
    TextInput,
    Toggle,
)
from wildrock.protocol import packets as p
from wildrock.server.screens.forms import MOST_OPEN_FORMS

MENU = Menu("Shop", [Button("Apple", 3, icon="textures/items/apple"), Button("Cake", 9)])
QUESTION = Question("Sure?", "It costs a lot.", yes="Buy")
NAME, LOUD = TextInput("Name", default="Rex"), Toggle("Loud")
AGE, SIZE = Slider("Age", 1, 9, step=2), Slider("Size", 0.0, 1.0, step=0.1, default=0.5)
KIND = Dropdown("Kind", {"Dog": "wolf", "Cat": "cat"}, default="cat")
PET = CustomForm("Pet", ["Hello", NAME, LOUD, AGE, SIZE, KIND])


@pytest.fixture
def heard():
    return []


@pytest.fixture
def ask(sim, plugin, steve, heard):
    def note(player, outcome):
        heard.append(outcome)

    def ask(form, by=plugin):
        assert by.show_form(steve.player, form, note, note)
        sim.run()
        return steve.received(p.ModalFormRequest)[-1].form_id

    return ask


def test_each_kind_of_form_gives_its_typed_answer(sim, steve, ask, heard):
    ask(MENU)
    steve.screen.press("Cake")
    for button in ("Buy", "No"):
        ask(QUESTION)
        steve.screen.press(button)
    ask(PET)
    steve.screen.submit({"Name": "a\nb", "Age": 5.0, "Size": 0.30000001192})
    sim.run()

    *simple, pet = heard
    assert simple == [9, True, False]
    assert repr([pet[f] for f in (NAME, LOUD, AGE, SIZE, KIND)]) == "['a b', False, 5, 0.3, 'cat']"


def test_closing_and_being_busy_are_reported(sim, steve, ask, heard):
    for busy in (False, True):
        ask(MENU)
        steve.screen.close_form(busy=busy)
    steve.send(p.ModalFormResponse(ask(MENU), b"null\n"))
    ask(MENU)
    player = steve.player
    steve.leave()
    assert heard == [Dismissal.CLOSED, Dismissal.BUSY, Dismissal.CLOSED, Dismissal.LEFT]
    assert not sim.game.plugins.install("late", lambda _: None).show_form(player, MENU, print)


def test_an_answer_that_does_not_fit_never_reaches_the_plugin(sim, steve, ask, heard):
    good = [None, "Rex", True, 3, 0.5, 0]
    bad = [(MENU, text) for text in (b"2", b"-1", b"true", b"0.0", b'"0"', b"\xff", b"[" * 50_000)]
    bad += [(QUESTION, b"1"), (PET, b"{}"), (PET, json.dumps([*good, 1]).encode())]
    for index, value in (
        *((1, text) for text in (7, None, "x" * 1001, "\ud800")),
        (2, 1),
        *((3, number) for number in (11, 0, True, float("nan"), 10**400)),
        (5, 2),
    ):
        bad.append((PET, json.dumps([*good[:index], value, *good[index + 1 :]]).encode()))
    for form, text in bad:
        steve.send(p.ModalFormResponse(ask(form), text))
    sim.run()
    assert heard == [Dismissal.INVALID] * len(bad)

    steve.send(p.ModalFormResponse(ask(PET), json.dumps(good[1:]).encode()))
    sim.run()
    assert heard[-1][AGE] == 3


def test_only_the_player_who_was_asked_answers_and_only_once(sim, steve, ask, heard):
    alex, form_id = sim.join("Alex"), ask(MENU)
    alex.send(p.ModalFormResponse(form_id, b"1"))
    for number, answer in ((form_id + 1, b"1"), (form_id, b"0"), (form_id, b"1")):
        steve.send(p.ModalFormResponse(number, answer))
    sim.run()
    assert heard == [3]


def test_unanswered_forms_do_not_pile_up(sim, steve, ask, heard):
    oldest, *_ = (ask(MENU) for _ in range(MOST_OPEN_FORMS + 1))
    steve.send(p.ModalFormResponse(oldest, b"0"))
    sim.run()
    assert heard == [Dismissal.WITHDRAWN]

    steve.player.close_forms()
    sim.run()
    assert (len(heard), steve.screen.form) == (MOST_OPEN_FORMS + 1, None)


def test_unloading_drops_a_plugins_forms_and_leaves_the_others(sim, steve, ask, heard):
    other = sim.game.plugins.install("other", lambda plugin: None)
    ask(QUESTION, by=other)
    ask(MENU)
    sim.command("reload mine")
    steve.screen.press("Cake")
    sim.run()
    assert (heard, steve.screen.form.title) == ([], "Sure?")

    sim.command("reload other")
    assert (heard, steve.screen.form) == ([], None)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(-50, 50), st.integers(1, 7), st.integers(7, 60), st.floats(0, 1))
def test_a_slider_answers_only_with_one_of_its_stops(least, step, span, share):
    answer = Slider("", least, least + span, step=step)._read(least + span * share)
    assert isinstance(answer, int)
    assert answer in (*range(least, least + span, step), least + span)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Menu("Shop", ["Apple"]), r"Button\(label, value\)"),
        (lambda: Slider("Age", 9, 1), "minimum < maximum"),
        (lambda: Slider("Age", 1, 9, default=10), "not from 1 to 9"),
        (lambda: Dropdown("Kind", []), "number of options"),
        (lambda: Dropdown("Kind", "Dog"), "a list or a dict"),
        (lambda: CustomForm("Pet", [NAME, NAME]), "only once"),
        (lambda: Question(7, ""), "must be text"),
    ],
)
def test_a_mistaken_form_says_what_is_wrong(mistake, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        mistake()
