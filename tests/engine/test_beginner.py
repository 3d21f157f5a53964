"""The coach with someone who asks questions, and makes the same mistake again."""

import pytest

from fifthcard_engine import Card
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.coach.course import code_course
from fifthcard_engine.coach.events import Tip
from fifthcard_engine.coach.machine import TERMS
from fifthcard_engine.coach.problems import Problem
from fifthcard_engine.codes import CODES, Slip
from fifthcard_engine.skills import Task
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.coaching import sentences
from fifthcard_grammars.language import language
from tests.support.pupil import Sitting

SITTINGS = [
    *(
        {"drill": "course", "code": code, "lesson": lesson.name}
        for code in ("standard", "kleber", "coin")
        for lesson in code_course(CODES[code]).lessons
    ),
    *({"drill": "stack", "stack": STACKS[name]} for name in ("stebbins", "mnemonica")),
]


def names(events):
    return [event["event"] for event in events]


def counting_the_start(sitting):
    """Answer as someone does who counts the first card as one."""
    question, code = sitting.question, sitting.code
    cards = [card_or_joker(each) for each in question["cards"]]
    if question["kind"] == "gap":
        return language().number(cards[0].steps_to(cards[1]) + 1)
    right = cards[0].advanced(question["signal"]) if "signal" in question else code.decode(cards)[0]
    return language().card(right.advanced(-1))


@pytest.mark.parametrize("words", ["I'm not sure", "dunno", "Um, not sure.", "I forgot"])
def test_not_knowing_gets_the_working(words):
    verdict, _ = Sitting("read").say(words)
    assert (verdict["right"], verdict["slip"]) == (False, None)
    assert verdict["say"].startswith("Here it is.")


@pytest.mark.parametrize("words", ["I'm not sure, the {}?", "dunno, {}", "{}, I'm not sure"])
def test_an_unsure_answer_is_still_an_answer(words):
    sitting = Sitting("read")
    assert sitting.say(words.format(sitting.right))[0]["right"]


@pytest.mark.parametrize("options", SITTINGS, ids=lambda o: f"{o.get('code')}-{o.get('lesson')}")
def test_a_question_is_answered_anywhere_and_costs_nothing(options):
    sitting = Sitting(**options)
    assert names(sitting.say("Why?")) == ["help", "question"]
    sitting.answer()
    question = sitting.question | {"t": None}
    why, again = sitting.say("Why?")
    assert (why["event"], again | {"t": None}) == ("why", question)
    for word, term in TERMS.items():
        for words in language().hear["words"][word]:
            definition, again = sitting.say(words)
            assert (definition["term"], again | {"t": None}) == (term, question)
    sitting.answer()
    assert [(each["right"], each["helped"]) for each in sitting.named("verdict")] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize("words", ["Why?", "how come", "But why not the ace of spades?"])
def test_why_goes_over_the_last_hand_and_is_no_answer_to_the_next(words):
    sitting = Sitting("read")
    right = sitting.right
    sitting.say("ace of spades")
    why, _ = sitting.say(words)
    assert f"It is the {right}." in why["say"] and "From low to high" in why["say"]
    assert len(sitting.named("verdict")) == 1


def test_a_question_that_it_does_not_know_is_told_of_help():
    assert Sitting("read").type("what is a trump?")[0]["say"].endswith("say help.")


@pytest.mark.parametrize("lesson", ["clock", "read"])
def test_counting_the_starting_card_draws_its_tip_every_second_time(lesson):
    sitting = Sitting("course", lesson=lesson)
    while len(sitting.named("verdict")) < 4:
        if "verdict" not in names(sitting.say(counting_the_start(sitting))):
            sitting.say("skip")  # Plus one gave the question's own card, which is no answer.
    told = [name for name in names(sitting.events) if name in ("verdict", "tip")]
    assert told == ["verdict", "verdict", "tip"] * 2
    assert all("Do not count the card that you start" in e["say"] for e in sitting.named("tip"))


def test_counting_the_key_is_seen_in_a_row_that_is_laid_out():
    hand = tuple(map(Card.from_code, ["5S", "7S", "2D", "9C", "JH"]))
    problem = Problem(Task.DECK)
    marks = [
        problem.mark(problem.answer._replace(cards=(hand[0], *order, hand[1])), CODES["standard"])
        for order in ((hand[3], hand[2], hand[4]), (hand[2], hand[4], hand[3]), hand[2:])
    ]
    assert [(m.slip is None, m.counted_start) for m in marks] == [
        *((False, True), (True, False), (False, False))
    ]


def test_a_slip_draws_a_tip_across_right_answers_but_not_across_another_slip():
    def wrong_suit():
        card = sitting.code.decode([*map(card_or_joker, sitting.question["cards"])])[0]
        other = next(c for c in sitting.code.deck if c.rank == card.rank and c != card)
        return sitting.say(language().card(other))

    sitting = Sitting("read")
    wrong_suit()
    sitting.say(counting_the_start(sitting))
    assert "tip" not in names(wrong_suit())
    sitting.answer()
    tip = wrong_suit()[1]
    assert (tip["slip"], tip["counted_start"]) == ("wrong-suit", False)
    assert "The key lies first" in tip["say"]


@pytest.mark.parametrize("code", ["standard", "kleber", "coin"])
def test_every_slip_that_a_code_can_name_has_a_tip(code):
    slips = [*Slip]
    parted = slips.index(Slip.WRONG_HIDDEN)
    for slip in slips[:parted] if code == "standard" else slips[slips.index(Slip.SWAPPED) :]:
        [tip] = sentences(language(), Tip(Problem(Task.DECK), slip, False), CODES[code])
        assert tip.startswith("Here is a tip. ") and len(tip) > 40
