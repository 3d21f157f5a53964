"""Kleber's code and the coin."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK, PRESETS, Card, ImpossibleRow, InvalidCard, RepeatedCard
from fifthcard_engine.codes import CODES, Coin, Secret, Slip
from fifthcard_engine.codes.cheney import Arrangement
from fifthcard_engine.codes.identify import identify
from fifthcard_engine.codes.kleber.sums import NUMBERED
from fifthcard_engine.inputs import CodeChange
from fifthcard_engine.tricks.five_card.events import Reveal
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars import explaining
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Replies, Style
from tests.support.talk import Talk, cards

KLEBER, COIN = CODES["kleber"], CODES["coin"]
ON_NUMBERS = KLEBER.on_numbers[124]
hands = st.lists(st.sampled_from(NUMBERED), min_size=5, max_size=5, unique=True)


def secret(text):
    card, *coin = text.split()
    return Secret(*cards(card), *map(Coin, coin))


@pytest.mark.parametrize(
    ("code", "row", "answer"),
    [
        (KLEBER, "AD QH 7C 3S", "9S"),
        (COIN, "QH 7C AD 3S", "9S heads"),
        (COIN, "4H 6S 6D 2C", "BJ tails"),
    ],
)
def test_the_worked_examples_in_both_directions(code, row, answer):
    hidden, coin = secret(answer)
    assert code.decode(cards(row)) == (hidden, coin)
    assert code.rows(sorted([*cards(row), hidden]), coin) == [cards(row)]


@given(hands, st.sampled_from([KLEBER, COIN]))
def test_a_hand_has_one_row_for_each_side_and_no_other(hand, code):
    decoding = {tuple(row) for *row, left in permutations(hand) if code.signals(row, left)}
    assert set(code.rows(hand)) == decoding
    assert tuple(code.decode(row).coin for row in code.rows(hand)) == code.coins


@given(st.lists(st.integers(1, 124), min_size=5, max_size=5, unique=True))
def test_five_of_124_numbers_by_the_rule_as_kleber_gives_it(hand):
    (row,) = ON_NUMBERS.rows(hand)
    signal = sorted(permutations(row)).index(row)
    left = [number for number in range(1, 125) if number not in row]
    hidden = left[5 * signal + 5 - sum(row) % 5 - 1]
    assert hidden == ON_NUMBERS.working(row).hidden == sorted(hand)[sum(hand) % 5]


@pytest.mark.parametrize(("code", "possible"), [(KLEBER, 10), (COIN, 20)])
def test_the_orders_that_point_past_the_deck_are_impossible(code, possible):
    found = []
    for row in permutations(cards("AD QH 7C RJ")):
        try:
            found.append(code.decode(row))
        except ImpossibleRow as error:
            assert "past the end" in str(error)
    assert len(found) == len(set(found)) == possible
    with pytest.raises(RepeatedCard):
        code.decode(cards("BJ BJ 2C 3C"))


def test_the_public_library_has_no_jokers():
    assert (len(DECK), len(PRESETS)) == (52, 4)
    with pytest.raises(InvalidCard):
        Card.from_code("BJ")


# The hand is numbers 7, 14, 38, 42 and 48, and its right row AD QH 7C 3S.
@pytest.mark.parametrize(
    ("code", "row", "meant", "slip"),
    [
        (KLEBER, "AD QH 7C 9S", "3S", Slip.FROM_ONE),
        (KLEBER, "AD QH 3S 9S", "7C", Slip.WRONG_HIDDEN),
        (KLEBER, "3S 7C AD QH", "9S", Slip.BY_RANK),
        (KLEBER, "AD QH 3S 7C", "9S", Slip.SWAPPED),
        (KLEBER, "7C AD QH 3S", "9S", Slip.SIGNAL),
        (COIN, "QH 7C AD 3S", "9S tails", Slip.COIN),
    ],
)
def test_slips_in_arranging(code, row, meant, slip):
    assert code.arranging_slips(cards(row), secret(meant)) == [slip]


@pytest.mark.parametrize(
    ("code", "row", "named", "slip"),
    [
        (KLEBER, "AD QH 7C 3S", "5S", Slip.NOT_STRUCK),
        (KLEBER, "AD QH 7C 3S", "TS", Slip.REMAINDER),
        (KLEBER, "AD QH 7C 3S", "BJ", Slip.SIGNAL),
        (KLEBER, "AD QH 7C 3S", "2C", Slip.COUNT),
        (COIN, "QH 7C AD 3S", "9S tails", Slip.COIN),
    ],
)
def test_slips_in_reading(code, row, named, slip):
    assert code.reading_slip(cards(row), secret(named)) is slip


@given(hands, st.sampled_from([KLEBER, COIN]))
def test_following_the_lesson_lays_out_the_row(hand, code):
    worked = code.working(code.rows(hand)[-1])
    facts, left = explaining.facts(language(), worked), sorted(worked.shown, key=NUMBERED.index)
    if code is KLEBER:
        row = [left.pop(int(facts[nth])) for nth in ("first", "second", "third")] + left
    else:
        heights = ["low", "middle", "high"]
        row = [left[1 + heights.index(height)] for height in facts["order"].split(", ")]
        row.insert(["first", "second", "third", "fourth"].index(facts["lowest_nth"]), left[0])
    assert tuple(row) == worked.shown
    for sentence in (
        explaining.told(language(), "choose", worked),
        explaining.reading(language(), worked)[-1],
    ):
        assert sentence.endswith(f"the {language().card(worked.hidden)}.")


@given(hands, st.sampled_from([KLEBER, COIN]))
def test_the_show_reveals_any_spoken_row(hand, code):
    row = code.rows(hand)[-1]
    talk = Talk(convention=code)
    talk.say(language().cards(row))
    (reveal,), (hidden,) = talk.named("reveal"), set(hand) - set(row)
    assert (reveal["card"], reveal.get("coin")) == (str(hidden), code.coins[-1])


def test_the_show_announces_a_joker_and_the_coin():
    row = cards("4H 6S 6D 2C")
    lines = Replies(language(), COIN, Style.DRAMATIC).lines(Reveal(row, COIN.decode(row)))
    assert " ".join(line.text for line in lines) == (
        "I see a black card. It is a joker. The value is wild. The black joker. "
        "And the coin shows tails."
    )


def test_a_joker_of_no_colour_is_asked_about():
    (row,) = KLEBER.rows(cards("2C 3C 4C 5C RJ"))
    talk = Talk(convention=KLEBER)
    ask = talk.say(language().cards(row).replace("red joker", "a joker"))[-1]
    assert ask["say"] == "The fourth card. Black joker or red joker?"
    talk.say("the red joker", wait=10)
    assert talk.reveals == [str(KLEBER.decode(row).card)]


def test_a_row_that_points_past_the_deck_is_a_question():
    talk = Talk(convention=KLEBER)
    assert talk.type("3S QH AD 7C")[-1]["reason"] == "impossible"


def test_jokers_are_cards_only_while_the_code_has_them():
    talk = Talk()
    assert talk.type("2C 3C 4C RJ")[-1]["reason"] == "joker"
    talk.take(CodeChange(KLEBER, talk.t))
    assert talk.session.dialogue.vocabulary is Vocabulary.JOKER_SHOW
    talk.type("start over")
    talk.type("2C 3C 4C RJ")
    assert talk.reveals == ["5C"]


def test_a_miss_is_diagnosed_by_the_code_in_use():
    talk = Talk(convention=KLEBER)
    talk.type("7C QH AD 3S")
    miss = talk.say("no it was the nine of spades")[-1]
    assert (miss["event"], miss["slip"]) == ("miss", "swapped")


def test_a_partner_who_uses_either_is_identified():
    for name in ("kleber", "coin"):
        rows = [CODES[name].rows(cards(hand))[0] for hand in ("AD QH 7C 3S 9S", "4H 6S 6D 2C BJ")]
        rounds = [Arrangement(row, CODES[name].decode(row).card) for row in rows]
        assert identify(rounds).presets == (name,)
