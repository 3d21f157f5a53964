import json
import random
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import fifthcard_engine
from fifthcard_engine import (
    DECK,
    PRESETS,
    Card,
    Convention,
    ImpossibleRow,
    InvalidCard,
    InvalidConvention,
    RepeatedCard,
    arrangements,
    hidden_card,
)
from fifthcard_engine.codes import CODES
from fifthcard_engine.codes.cheney import Arrangement
from fifthcard_engine.codes.cheney.agreement import ACES, KEYS, ORDERS, SORTS
from fifthcard_engine.codes.identify import identify, misfits
from tests.support.talk import cards

VECTORS = json.loads((Path(__file__).parents[1] / "data/vectors.json").read_text())
hands = st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True)
conventions = st.builds(
    Convention,
    st.permutations("CDHS").map("".join),
    *map(st.sampled_from, (ACES, SORTS, KEYS)),
    st.permutations(ORDERS).map(tuple),
)


@pytest.mark.parametrize(
    ("preset", "round_"),
    [
        ("standard", "3S 3D 9H 4C 5S"),
        ("standard", "3S 9H 4C 3D 9S"),
        ("standard", "TS 9H 4C 3D 3S"),
        ("standard", "JH 4D 4S 4C 2H"),
        ("puzzles", "5S AH 9C 2D JS"),
        ("chased", "QS 7C 7D 3H 3S"),
        ("four-of-five", "KH 3D 7H 2C 7C"),
    ],
)
def test_each_preset_in_both_directions(preset, round_):
    *shown, hidden = cards(round_)
    assert hidden_card(shown, PRESETS[preset]) == hidden
    assert (tuple(shown), hidden) in arrangements(sorted(cards(round_)), PRESETS[preset])


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: "-".join(vector["shown"]))
def test_published_examples(vector):
    convention = Convention(
        **vector["convention"] | {"orders": tuple(vector["convention"]["orders"])}
    )
    assert str(hidden_card(cards(" ".join(vector["shown"])), convention)) == vector["hidden"]


@given(hands, conventions)
def test_the_arrangements_are_exactly_the_rows_that_decode_to_the_card_left_out(hand, convention):
    decoding = set()
    for *row, left_out in permutations(hand):
        with suppress(ImpossibleRow):
            if hidden_card(row, convention) == left_out:
                decoding.add((tuple(row), left_out))
    assert decoding
    assert set(arrangements(hand, convention)) == decoding


@pytest.mark.parametrize(("row", "hidden"), [("2C 3D 4H 7S", "8S"), ("8S 2C 3D 4H", "9S")])
def test_a_key_placed_by_the_sum(row, hidden):
    assert str(hidden_card(cards(row), Convention(key="sum"))) == hidden


def test_rows_that_no_hand_gives():
    with pytest.raises(ImpossibleRow, match="points at 6S"):
        hidden_card(cards("5S 2C 6S KH"), Convention())
    with pytest.raises(RepeatedCard, match="5S appears twice"):
        hidden_card(cards("5S 5S 9C 2D"), Convention())
    with pytest.raises(InvalidCard):
        Card.from_code("1S")


@pytest.mark.parametrize(
    "setting",
    [
        {"suits": "CDHH"},
        {"ace": "top"},
        {"sort": 1},
        {"key": 5},
        {"key": True},
        {"orders": ("LMH",) * 6},
    ],
)
def test_a_convention_refuses_what_cannot_work(setting):
    with pytest.raises(InvalidConvention, match=next(iter(setting))):
        Convention(**setting)


def test_the_public_names_stay():
    assert set(fifthcard_engine.__all__) >= {
        *("DECK", "PRESETS", "Card", "Suit", "Convention", "arrangements", "hidden_card"),
        *("ImpossibleRow", "RepeatedCard", "InvalidCard", "InvalidConvention"),
    }


def hiding_last(hand, convention):
    (way,) = (way for way in arrangements(hand, convention) if way.hidden == hand[-1])
    return way


def test_one_round_rarely_tells_presets_apart_but_the_offered_hand_does():
    identity = identify([Arrangement(cards("5S JH 9C 2D"), Card.from_code("JS"))])
    assert identity.presets == ("standard", "puzzles", "chased")
    assert identity.settles
    assert len({hiding_last(identity.next_hand, PRESETS[p]) for p in identity.presets}) == 3


@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=3, phases=[Phase.generate])
@given(hands)
def test_performing_the_offered_hands_pins_down_a_preset(name, hand):
    rounds = [arrangements(hand, PRESETS[name])[0]]
    assert after_the_offered_hands(rounds, PRESETS[name]).presets == (name,)


@settings(max_examples=3, phases=[Phase.generate])
@given(conventions.filter(lambda each: each not in PRESETS.values()), st.integers())
@pytest.mark.thorough
def test_once_no_named_code_fits_the_offered_hands_pin_down_any_convention(secret, seed):
    chance, rounds = random.Random(seed), []
    while not all(misfits(rounds, code) for code in CODES.values()):
        rounds.append(arrangements(chance.sample(DECK, 5), secret)[0])
    identity = after_the_offered_hands(rounds, secret)
    assert (identity.presets, identity.candidates) == ((), (secret,))


def after_the_offered_hands(rounds, secret):
    while (identity := identify(rounds)).next_hand and len(rounds) < 20:
        assert secret in identity.candidates
        rounds.append(hiding_last(identity.next_hand, secret))
    return identity
