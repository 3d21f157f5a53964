from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK, PRESETS, Convention, arrangements, hidden_card
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.coach.problems import Problem, Reply
from fifthcard_engine.coach.progress import Attempt, Record, tally
from fifthcard_engine.codes import Slip
from fifthcard_engine.codes.cheney.slips import arranging_slips, reading_slip
from fifthcard_engine.inputs import Deaf
from fifthcard_engine.skills import Skill, Task
from fifthcard_engine.stacks import USUAL_BOTTOM, stebbins
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.language import language
from tests.support.talk import Talk, cards


def dealer(convention=PRESETS["standard"], seed=1):
    return Dealer(convention, stebbins(), USUAL_BOTTOM, seed)


def coached(drill, convention=PRESETS["standard"], **options):
    return Talk(Coach(dealer(convention), Drill(drill), **options), convention=convention)


def asked(talk):
    return cards(" ".join(talk.named("question")[-1]["cards"]))


def answer(talk):
    return language().card(hidden_card(asked(talk), Convention()))


ARRANGING = {
    "JS KH 9C 2D 5S": Slip.WRONG_OF_PAIR,
    "JH 9C 2D 5S JS": Slip.KEY_PLACE,
    "5H JH 9C 2D JS": Slip.WRONG_SUIT,
    "5S 9C JH 2D JS": Slip.SWAPPED,
    "5S 2C 7H 7D 6S": Slip.TIE_BREAK,
    "5S 2D 9C AH 6S": Slip.ACE,
    "QS 4C 9H 7D 2S": Slip.WRAP,
    "5S 9C 2D JH 6S": Slip.SWAPPED,
    "5S 9C JH 2D 6S": Slip.COUNT,
}
READING = {
    "5S JH 9C 2D JH": Slip.WRONG_SUIT,
    "5S JH 9C 2D QS": Slip.BACKWARDS,
    "5S JH 9C 2D 4D": Slip.KEY_PLACE,
    "5S JH 9C 2D TS": Slip.SWAPPED,
    "5S 2C 7H 7D 6S": Slip.TIE_BREAK,
    "5S 2D 9C AH 6S": Slip.ACE,
    "QS 7D 4C 9H 3S": Slip.WRAP,
    "5S JH 9C 2D AS": Slip.COUNT,
}


def likeliest_slip(*case):
    return arranging_slips(*case)[0]


@pytest.mark.parametrize(
    ("diagnose", "case", "slip"),
    [(likeliest_slip, *each) for each in ARRANGING.items()]
    + [(reading_slip, *each) for each in READING.items()],
)
def test_each_slip_is_diagnosed(diagnose, case, slip):
    *row, card = cards(case)
    assert diagnose(row, card, Convention()) == slip


def test_every_kind_of_slip_has_a_case_and_a_wording():
    assert {*ARRANGING.values(), *READING.values()} <= set(Slip) == set(language().say["slips"])


@given(st.permutations(DECK), st.sampled_from([*PRESETS.values(), Convention(key="sum")]))
@pytest.mark.thorough
def test_every_correct_arrangement_is_right_and_every_other_gets_a_slip(deck, convention):
    problem = Problem(Task.ARRANGE, tuple(deck[:5]), answer=Reply(tuple(deck[:4])))
    correct = {way.shown for way in arrangements(deck[:5], convention)}
    for row in permutations(deck[:5], 4):
        mark = problem.mark(Reply(row), convention)
        assert (mark.slip is None) == (row in correct)
        assert mark.solution.shown in correct


@pytest.mark.parametrize("preset", PRESETS)
def test_reading_and_arranging_in_any_convention(preset):
    talk = coached("read", PRESETS[preset])
    talk.type(str(hidden_card(asked(talk), PRESETS[preset])))
    talk.say("arrange")
    for card in arrangements(asked(talk), PRESETS[preset])[-1].shown:
        talk.say(language().card(card))
    assert [verdict["right"] for verdict in talk.named("verdict")] == [True, True]


def test_a_real_deck_is_checked_and_a_wrong_answer_gets_the_working():
    talk = coached("deck")
    assert talk.type("5S JH 9C 2D and I hid JS")[0]["right"]
    assert talk.type("5S 9C JH 2D JS")[0]["say"] == (
        "Not quite. Two cards were swapped. Hide the jack of spades, and show five of spades, "
        "jack of hearts, nine of clubs, two of diamonds: high, middle, low means plus six."
    )


def test_the_stack_drill_asks_all_three_kinds():
    talk, order = coached("stack"), stebbins().order(USUAL_BOTTOM)
    for _ in range(12):
        question = talk.named("question")[-1]
        if question["kind"] == "at":
            talk.say(language().card(order[question["position"] - 1]))
        elif question["kind"] == "next":
            talk.say(language().card(order[(order.index(*asked(talk)) + 1) % 52]))
        else:
            talk.say(language().number(order.index(*asked(talk)) + 1))
    assert [verdict["right"] for verdict in talk.named("verdict")] == [True] * 12
    assert {question["kind"] for question in talk.named("question")} == {"at", "next", "find"}


def test_what_was_not_caught_is_never_scored():
    talk = coached("read")
    assert talk.say("[unk]") == []
    for unclear in (
        "of clubs",
        {"ace of clubs": 0.6, answer(talk): 0.4},
        "ace of clubs two of clubs",
    ):
        assert [event["say"] for event in talk.say(unclear)] == ["I didn't catch that."]
    talk.say(f"{language().cards(asked(talk))} so {answer(talk)}")
    assert [verdict["right"] for verdict in talk.named("verdict")] == [True]


def test_a_number_that_lost_its_start_is_never_scored():
    talk = coached("stack")
    while talk.named("question")[-1]["kind"] != "find":
        talk.say("skip")
    assert [event["say"] for event in talk.say("[gap] [lost] seven")] == ["I didn't catch that."]
    assert talk.say("[gap] seven")[0]["event"] == "verdict"


def test_a_card_from_outside_the_hand_or_half_a_row_is_not_scored():
    talk = coached("arrange")
    stranger = next(card for card in DECK if card not in asked(talk))
    assert talk.say(language().cards([*asked(talk)[:3], stranger]))[0]["reason"] == "not_in_hand"
    assert talk.say(language().cards(asked(talk)[:2]), wait=11)[0]["reason"] == "unfinished"
    assert not talk.named("verdict")


def test_the_clock_starts_when_the_prompt_ends():
    talk = coached("read")
    talk.take(Deaf(5.0))
    talk.t = 6.5
    assert talk.say(answer(talk))[0]["seconds"] == 2.5


def test_the_commands():
    talk = coached("read")
    first = asked(talk)
    assert [event["event"] for event in talk.say("repeat")] == ["question"]
    assert asked(talk) == first
    assert len({talk.say("can I have a hint")[0]["say"] for _ in range(4)}) == 3
    told = answer(talk)
    assert told in talk.say("explain")[0]["say"]
    talk.say("skip")
    assert len({tuple(question["cards"]) for question in talk.named("question")}) == 3
    talk.say(answer(talk))
    assert talk.say("score")[0]["answered"] == 1
    assert talk.say("don't stop me now") == []
    assert not talk.session.dialogue.over
    (summary,) = talk.say("stop")
    assert (summary["event"], summary["accuracy"], summary["streak"]) == ("summary", 1.0, 1)
    assert talk.session.dialogue.over


def test_a_tally():
    marks = [(True, 1.0), (True, 9.0), (False, None), (True, 2.0)]
    whole = tally([Attempt(Drill.READ, Skill.READ, (), *mark) for mark in marks])
    assert (whole.accuracy, whole.median_seconds, whole.streak, whole.best_streak) == (
        0.75,
        2.0,
        1,
        2,
    )


@pytest.mark.parametrize("weak", [(False, 3.0), (True, 9.0)], ids=["missed", "slow"])
def test_it_deals_more_of_what_is_weak(weak):
    past = [Attempt(Drill.READ, Skill.READ, ("plus-1",), True, 3.0)] * 30
    past += [Attempt(Drill.READ, Skill.READ, ("plus-4",), *weak)] * 10

    def share(history):
        talk = coached("read", record=Record(history))
        steps = []
        for _ in range(200):
            steps.append(Convention().steps(asked(talk)[1:]))
            talk.type("skip")
        return steps.count(4) / len(steps)

    assert share(past) > 2 * share([]) > 0
