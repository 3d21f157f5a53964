"""The course, the plan, and the commands that a beginner needs."""

import random

import pytest

from benchmarks import learner
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.coach.course import card_topic, code_course
from fifthcard_engine.coach.plan import GAP
from fifthcard_engine.coach.progress import Attempt, Record, StudyItem
from fifthcard_engine.codes import CODES
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import STACKS, Stack
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.language import language
from tests.support.pupil import ALL_CODES, Sitting
from tests.support.talk import cards

OWN = Stack("mine", tuple(random.Random(1).sample(STACKS["aronson"].cards, 52)))
MNEMONICA = STACKS["mnemonica"]


def cards_of(question):
    return [card_or_joker(code) for code in question["cards"]]


def wrong_answer(sitting):
    right, called = sitting.right, [language().card(c) for c in cards_of(sitting.question)]
    match sitting.question["kind"]:
        case "pair":
            return next(f"{called[0]} {card}" for card in called if card[-4:] != called[0][-4:])
        case "hide":
            return next(card for card in called if card != right)
        case "sort" | "order" | "arrange":
            *first, third, last = sorted((c for c in called if c in right), key=right.index)
            return " ".join([*first, last, third])
        case "deck":
            return "five of spades, nine of clubs, jack of hearts, two of clubs, ace of clubs"
    if " of " not in right and "joker" not in right:
        return "two" if right == "one" else "one"
    card = "two of clubs" if "ace of clubs" in right else "ace of clubs"
    return card + " heads" * any(sitting.code.coins)


def lessons():
    for code in ("standard", "kleber", "coin"):
        for lesson in code_course(CODES[code]).lessons:
            yield pytest.param({"code": code, "lesson": lesson.name}, id=f"{code}-{lesson.name}")
    for name in ("stebbins", "mnemonica"):
        for lesson in ("cards-1-4", "stack"):
            yield pytest.param({"stack": STACKS[name], "lesson": lesson}, id=f"{name}-{lesson}")


@pytest.mark.parametrize("code", ALL_CODES)
def test_a_beginner_is_taken_through_every_lesson_in_any_code(code):
    sitting = Sitting("course", code)
    names = [lesson.name for lesson in code_course(sitting.code).lessons]
    assert sitting.finish() == names == [each["lesson"] for each in sitting.named("lesson")]
    assert len(sitting.named("verdict")) == 10 * len(names)
    assert all(
        "example" in each["say"] and "To pass" in each["say"] for each in sitting.named("lesson")
    )
    sitting.answer(3)


@pytest.mark.parametrize("stack", [*STACKS.values(), OWN], ids=lambda stack: stack.name)
def test_a_stack_is_taught_four_cards_at_a_time_and_uncut(stack):
    sitting = Sitting("course", stack=stack, bottom=stack.cards[7])
    assert len(sitting.finish()) == 14
    taught = []
    for event in sitting.events:
        if event["event"] == "lesson" and event["lesson"] != "stack":
            new = stack.cards[len(taught) : len(taught) + 4]
            assert all(language().card(card) in event["say"] for card in new)
            taught += map(str, new)
        assert {*event.get("cards", ()), *filter(None, [event.get("card")])} <= {*taught}
    assert len(taught) == 52


def test_the_lessons_teach_the_partners_own_convention():
    def taught(code, lesson):
        return Sitting("course", code, lesson=lesson).named("lesson")[0]["say"]

    assert "Middle, low, high is two." in taught("puzzles", "number")
    assert "with the ace high" in taught("puzzles", "sort")
    assert "suit first, rising in this order: clubs, hearts, diamonds" in taught(
        "four-of-five", "sort"
    )
    assert "The key lies fourth" in taught("four-of-five", "read")


@pytest.mark.parametrize("place", [*lessons()])
def test_a_beginners_words_work_in_every_lesson(place):
    sitting = Sitting("course", **place)
    for _ in range(4):
        before = sitting.question | {"t": None}
        for words, reply in {"help": "help", "slow down": "pace", "faster": "pace"}.items():
            said, again = sitting.say(words)
            assert (said["event"], again | {"t": None}) == (reply, before)
        assert all(sitting.say("hint")[0]["say"] for _ in range(4))
        told = sitting.say("I don't know")[0]
        if before["kind"] == "deck":  # The coach cannot see the cards.
            assert told["event"] == "help"
        else:
            assert (told["event"], told["right"], told["slip"]) == ("verdict", False, None)
        assert sitting.say("explain")[0]["say"]


@pytest.mark.parametrize("place", [*lessons()])
def test_no_wrong_answer_is_called_right(place):
    sitting = Sitting("course", **place)
    for _ in range(12):
        said = wrong_answer(sitting)
        verdict = sitting.say(said)[0]
        assert verdict["slip"] and verdict["say"].startswith("Not quite."), said


def test_a_lesson_opens_the_next_only_when_accurate_quick_and_unhelped():
    sitting = Sitting("course")
    sitting.answer(10, thinking=12)
    assert "Bring that down to eight" in sitting.named("progress")[-1]["say"]
    for _ in range(10):
        sitting.say("hint")
        sitting.answer()
    assert "0 of your last 10" in sitting.named("progress")[-1]["say"]
    sitting.answer(8)
    assert not sitting.named("passed")
    sitting.answer()
    assert [event["event"] for event in sitting.events[-3:]] == ["passed", "lesson", "question"]


def test_helped_answers_make_no_score_and_no_streak():
    sitting = Sitting("read")
    sitting.answer()
    for _ in range(10):
        sitting.say("hint")
        sitting.answer()
    assert [each["helped"] for each in sitting.named("verdict")] == [False] + [True] * 10
    (score,) = sitting.say("score")
    assert [score[key] for key in ("answered", "right", "helped", "streak")] == [11, 1, 10, 0]


def test_asking_for_help_is_not_a_hint_and_an_answer_outranks_a_command():
    sitting = Sitting("read")
    sitting.say("help")
    assert sitting.say(f"I don't know, {sitting.right}")[0]["say"] == "Right."
    assert sitting.say("I don't know, give me a hint")[0]["event"] == "hint"


def test_the_pace_has_limits():
    sitting = Sitting("read")
    speeds = [sitting.say("slower")[0] for _ in range(4)]
    assert [each["speed"] for each in speeds] == [0.85, 0.7, 0.55, 0.55]
    assert speeds[-1]["say"] == "That is as slow as I go."


def test_what_goes_without_saying_may_be_left_out():
    pair = Sitting("course", lesson="pair")
    assert pair.say(f"the {pair.right.split()[-1]}")[0]["right"]
    hide = Sitting("course", lesson="hide")
    assert hide.say(f"not the {hide.right.split()[0]}")[0]["event"] == "ask"
    assert hide.say(f"the {hide.right.split()[0]}")[0]["right"]
    clock = Sitting("course", lesson="clock").until("ahead")
    assert clock.say(clock.right.split()[0])[0]["right"]


def test_a_correction_means_what_it_does_in_the_show():
    sitting = Sitting("course", lesson="sort")
    low, middle, high = sorted(cards_of(sitting.question), key=sitting.code.height)
    for words in (low, high, "no, sorry", middle):
        assert sitting.say(words if isinstance(words, str) else language().card(words)) == []
    assert sitting.say(language().card(high))[0]["right"]


def test_the_coin_must_be_called_too_in_either_order():
    sitting = Sitting("read", "coin")

    def parts():
        card, _, side = sitting.right.rpartition(" ")
        return card, side, {"heads": "tails", "tails": "heads"}[side]

    card, side, other = parts()
    assert sitting.say(card) == [] and sitting.say(side)[0]["right"]
    card, side, other = parts()
    assert sitting.say(f"{other}, no, {side}") == [] and sitting.say(card)[0]["right"]
    card, side, other = parts()
    assert sitting.say(f"{card} and {other}")[0]["slip"] == "coin"
    assert "heads or tails" in sitting.say(parts()[0], wait=11)[0]["say"]


def test_what_is_due_comes_first_and_a_miss_comes_back():
    days = {StudyItem(Skill.STACK, card_topic(card)): 9 for card in MNEMONICA.cards}
    days |= {StudyItem(Skill.STACK, "card-KC"): 0, StudyItem(Skill.STACK, "card-7D"): -3}
    past = [Attempt(Drill.STACK, Skill.STACK, ("card-KC",), True, 4.0)]
    sitting = Sitting("stack", stack=MNEMONICA, record=Record(past, days))
    assert sitting.events[0]["say"] == (
        "Lately you have had 1 of 1 right. You take 4.0 seconds, and show speed is 3. "
        "2 cards are due for review, and they come first."
    )
    sitting.say("I don't know")
    sitting.answer(30)
    asked = [each["card"] for each in sitting.named("verdict")]
    assert asked[:2] == ["7D", "KC"]
    assert asked.index("7D", 1) == GAP + 1
    assert len(set(asked)) == 30


def test_the_course_reviews_what_is_due_and_then_goes_on_where_it_was_left():
    begun = [Attempt(Drill.COURSE, Skill.HIDE, ("hide",), True, 2.0, lesson="hide")] * 8
    record = Record(begun, {StudyItem(Skill.PAIR, "pair"): -1}, frozenset({"pair", "clock"}))
    sitting = Sitting("course", record=record)
    assert sitting.events[0]["say"].startswith("You have passed 2 of 9 lessons. One topic is due")
    sitting.answer(3)
    assert [each["kind"] for each in sitting.named("question")] == ["pair", "hide", "hide", "sort"]


@pytest.mark.parametrize(("drill", "first"), [("arrange", "pair"), ("stack", "cards-1-4")])
def test_a_beginner_is_pointed_to_the_course_and_can_ask_for_it(drill, first):
    sitting = Sitting(drill)
    assert "practice course" in sitting.events[0]["say"]
    assert sitting.say("of course") == []
    assert sitting.say("start the course")[1]["lesson"] == first


@pytest.mark.parametrize("stack", [MNEMONICA, OWN], ids=lambda stack: stack.name)
def test_a_learnt_stack_is_drilled_cut_or_uncut(stack):
    assert "bottom" not in Sitting("stack", stack=stack).until("at").question["say"]
    cut = Sitting("stack", stack=stack, bottom=cards("QH")[0])
    assert "The bottom card is the queen of hearts." in cut.until("at").question["say"]
    cut.answer(60)


def test_the_plan_teaches_a_simulated_learner_sooner_than_chance():
    task = learner.TASKS["half-known-stack"]
    planned, at_random = (
        learner.questions_needed(task, "half-life", teacher, seed=0)
        for teacher in (learner.planned, learner.at_random)
    )
    assert planned < at_random
