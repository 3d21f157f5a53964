"""Following a show, with its guesses and its recaps. KH 8C 6S QD hides QC, and with 2C last, 3H."""

from pathlib import Path
from random import Random

import pytest

from benchmarks.shows.__main__ import judged
from benchmarks.shows.fit import STAMP, stamp
from benchmarks.shows.judge import Outcome
from benchmarks.shows.scripts import folder, scripts
from benchmarks.shows.ways import Way
from fifthcard_engine import DECK, Convention, arrangements
from fifthcard_engine.codes import CODES
from fifthcard_grammars.language import language
from tests.support.talk import Talk

DATA = Path(__file__).parents[1] / "data" / "talk"
HOLD = "tell us now"
S5, JH, C9, D2 = CARDS = ("five of spades", "jack of hearts", "nine of clubs", "two of diamonds")
ROW, NEXT_ROW = ", ".join(CARDS), "ten of spades nine of hearts four of clubs three of diamonds"
FAINT = {ROW: 0.55, ROW.replace("five", "nine"): 0.45}


def spoken(talk):
    return [event["event"] for event in talk.events if "say" in event]


def test_the_weights_were_fitted_to_these_scripts_by_this_code():
    """If this fails, run `python -m benchmarks.shows.fit`."""
    assert (folder(language()).parent / STAMP).read_text().strip() == stamp(language())


@pytest.mark.parametrize(("way", "clean"), [(Way.WRITTEN, 0.88), (Way.VOSK, 0.7)])
@pytest.mark.thorough
def test_shows_that_were_kept_out_of_the_fit_are_followed(way, clean):
    shows = [each for each in scripts(language()) if each.held_out and each.file == "variety"]
    outcomes = [outcome for *_, outcome in judged(shows, way, [0])]
    assert outcomes.count(Outcome.CLEAN) > clean * len(outcomes) > 35
    assert Outcome.WRONG not in outcomes


@pytest.mark.parametrize(("name", "card"), [("guess-while-held", "3H"), ("no-pressure", "9D")])
def test_guesses_and_patter_leave_a_held_row_alone(name, card):
    talk = Talk(hold=HOLD).read((DATA / f"{name}.txt").read_text())
    assert (talk.reveals, talk.named("ask")) == ([card], [])


def test_a_late_apology_is_never_acted_on_without_warning():
    talk = Talk(hold=HOLD).read((DATA / "late-sorry.txt").read_text())
    assert talk.reveals == ["3H"] or (talk.reveals == [] and talk.named("ask"))


@pytest.mark.parametrize("name", CODES)
def test_under_every_code_it_is_silent_through_the_guessing(name):
    code, hand = CODES[name], DECK[3::11]
    row = code.rows(hand)[0]
    talk = Talk(aloud=True, convention=code, hold=HOLD)
    talk.say("we have the " + " then the ".join(map(language().card, row)), wait=10)
    for words in ("any guesses", "is it the two of hearts", "no sorry madam", "no pressure"):
        talk.say(words, wait=10)
    assert spoken(talk) == []
    talk.say(HOLD, wait=0)
    assert talk.reveals == [str(*{*hand} - {*row})]


def test_a_question_about_a_held_row_waits_for_the_release():
    talk = Talk(aloud=True, hold=HOLD)
    talk.say(FAINT, wait=60)
    assert spoken(talk) == []
    talk.say(HOLD)
    talk.say(S5)
    assert (spoken(talk), talk.reveals) == (["ask", "reveal"], ["JS"])


def test_it_does_not_ask_while_people_talk():
    talk = Talk(aloud=True)
    talk.say(FAINT, wait=0.3)
    for _ in range(5):
        talk.say("and where did you two meet", wait=0.3)
    assert spoken(talk) == []
    talk.wait(4)
    assert spoken(talk) == ["ask"]


@pytest.mark.parametrize("reading", [[NEXT_ROW], NEXT_ROW.replace("s ", "s,").split(",")])
def test_an_unanswered_question_is_asked_once_more_and_a_new_reading_ends_it(reading):
    talk = Talk(aloud=True)
    talk.say(FAINT, wait=25)
    assert spoken(talk) == ["ask", "ask"]
    for words in reading:
        talk.say(words)
    talk.wait(4)
    assert talk.reveals == ["3S"]


def test_cards_left_from_the_last_round_draw_no_reminder():
    talk = Talk(aloud=True)
    for words in (ROW, S5, JH):
        talk.say(words)
    talk.wait(40)
    talk.say(NEXT_ROW)
    assert (spoken(talk), talk.reveals) == (["reveal", "reveal"], ["JS", "3S"])


@pytest.mark.parametrize("again", [[ROW], CARDS])
def test_the_same_row_with_nothing_else_is_a_new_round(again):
    talk = Talk(aloud=True)
    for words in (ROW, *again):
        talk.say(words)
    talk.wait(9)
    assert (spoken(talk), talk.reveals) == (["reveal", "reveal"], ["JS", "JS"])
    assert Talk().read("\n".join((ROW, *again))).reveals == ["JS", "JS"]


def test_an_echo_of_the_row_before_the_reveal_is_over_is_not():
    assert Talk().read(f"[10] {ROW}\n[11] {ROW}").reveals == ["JS"]


@pytest.mark.parametrize("misread", ["king of diamonds", "king of hearts"])
@pytest.mark.parametrize("words", ["That's wrong", "No, sorry", "Whoops", "I mean"])
def test_a_repair_word_and_a_card_correct_a_reveal(words, misread):
    talk = Talk().read(f"[1] {S5}, {JH}, {C9}, {misread}\n[4] {words}, {D2}")
    assert (talk.reveals[1:], talk.named("miss")) == (["JS"], [])


def test_a_miss_begins_with_the_row_and_gives_its_causes_as_likely():
    (miss,) = Talk().read(f"{ROW}\nNo, it was the nine of spades.").named("miss")
    assert miss["say"].startswith("This is the row that I heard. Five of spades. Jack of hearts.")
    assert miss["slips"] == ["swapped", "count"]
    assert "a likely slip: Two cards were swapped. Or perhaps: The count" in miss["say"]


def test_a_miss_owns_up_to_a_row_that_the_show_changed():
    talk = Talk().read(f"{S5}, {JH}, {C9}, {D2}, no, king of diamonds\nIt was the jack of spades.")
    (miss,) = talk.named("miss")
    assert (talk.reveals, miss["other_row"]) == (["8S"], ["5S", "JH", "9C", "2D"])


def test_a_common_phrase_does_not_take_a_word_from_the_hold():
    assert Talk(hold="close the deal").read(f"{ROW}\nTime to close the deal").reveals == ["JS"]


def test_a_hold_with_a_clipped_word_is_heard_in_a_transcript():
    talk = Talk(hold="read 'em and weep").read(f"[1] {ROW}\n[5] Read 'em and weep.")
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize("words", ["Ja, okay.", "Jo?"])
def test_a_short_word_is_no_mistyped_card(words):
    talk = Talk().read("\n".join((words, *CARDS)))
    assert (talk.reveals, talk.named("ask")) == (["JS"], [])


def test_a_release_lapses_when_talk_moves_on_from_its_question():
    talk = Talk(aloud=True, hold=HOLD)
    for words in (FAINT, HOLD, "never mind let us try another", NEXT_ROW):
        talk.say(words)
    assert talk.reveals == []
    talk.say(HOLD)
    assert talk.reveals == ["3S"]


def test_the_order_is_put_right_once_however_it_is_said():
    talk = Talk().read(f"{JH}, {S5}. Wrong way round, swap those two.\n{C9}, {D2}")
    assert talk.reveals == ["JS"]


@pytest.mark.parametrize("with_answers", [False, True])
@pytest.mark.parametrize("between", ["\n", ". "])
def test_a_long_list_of_bare_cards_never_falls_out_of_step(between, with_answers):
    chance = Random(1)
    hands = [chance.choice(arrangements(chance.sample(DECK, 5), Convention())) for _ in range(60)]
    cards = [card for shown, hidden in hands for card in (*shown, hidden)[: 4 + with_answers]]
    talk = Talk().read(between.join(map(language().card, cards)))
    assert talk.reveals == [str(hidden) for _, hidden in hands]


def test_a_row_may_begin_with_the_card_that_was_just_revealed():
    talk = Talk().read(f"[1] {ROW}\n[9] JS\n[11] 2C\n[13] 3C\n[15] 4C\n[40] thank you")
    assert talk.reveals == ["JS", "QS"]


@pytest.mark.parametrize("words", ["sorry", "i mean"])
def test_a_repair_between_two_cards_mends_the_first_however_like_its_neighbour(words):
    talk = Talk()
    talk.say(f"{S5} {JH} queen of hearts {words} {C9} {D2}", wait=9)
    assert talk.reveals == ["JS"]


def test_a_new_reading_replaces_even_a_held_row():
    assert Talk(hold=HOLD).read(f"{ROW}\n{NEXT_ROW}\n{HOLD}").reveals == ["3S"]
