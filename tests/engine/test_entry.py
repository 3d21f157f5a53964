"""The entry of cards by itself: tokens in, weighted rows out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK, Suit
from fifthcard_engine.cards import UNKNOWN, of_rank, of_suit
from fifthcard_engine.entry import Belief, Scene, last_number, objects
from fifthcard_engine.utterances import (
    Fragment,
    Number,
    Place,
    Reading,
    Utterance,
    Vocabulary,
    Word,
)
from fifthcard_grammars.language import language
from tests.support.talk import cards

A, B, C, D, E = cards("5S JH 9C 2D KS")
HEARTS = Fragment(of_suit(Suit.HEARTS))


def believed(*breaths, length=4):
    belief, scene = Belief(), Scene(length)
    for tokens in breaths:
        belief = belief.hear(
            Utterance((Reading(tuple(tokens)),), weights=language().weights_for(Vocabulary.SHOW)),
            scene,
        )
    return belief.finished()


def share(belief, *row):
    return belief.share(lambda draft: draft.row == row)


@pytest.mark.parametrize(
    ("tokens", "row"),
    [
        ((A, Word.THEN, B), (A, B)),
        ((A, B, Word.NO, C), (A, C)),
        ((A, B, C, Place(1), Word.IS, D), (D, B, C)),
        ((A, B, Word.NO, Word.NOT, A, C), (C, B)),
        ((A, Word.NOT, E, B), (A, B)),
        ((A, Word.SORRY, HEARTS), cards("5H")),
        ((A, B, Word.UNDO), (A,)),
        ((A, B, C, Word.REVERSE), (C, B, A)),
        ((A, B, Word.START_OVER, C), (C,)),
        ((A, A, B), (A, B)),
        ((A, of_rank(12), B), (A, of_rank(12), B)),
        ((Fragment(of_rank(11), broken=True), HEARTS), (B,)),
        ((A, B, Place(4), Word.IS, C), (A, B, UNKNOWN, C)),
    ],
)
def test_the_kinds_of_talk_alone_give_each_edit(tokens, row):
    assert share(believed(tokens), *row) > 0.5


def test_talk_before_a_card_leaves_room_for_a_correction_or_a_mere_mention():
    in_talk, linked = believed([A], [Word.TALK, E]), believed([A], [Word.THEN, E])
    assert share(in_talk, E) > share(linked, E)
    assert share(in_talk, A) > share(linked, A)
    assert share(linked, A, E) > 0.95


@pytest.mark.parametrize("length", [1, 2, 5])
def test_the_length_of_the_row_is_a_parameter(length):
    row = (A, B, C, D, E)[:length]
    assert believed([Word.RIGHT_TO_LEFT, *row], length=length).leader.row == row[::-1]


def test_a_correction_is_told_from_patter_with_no_row_to_try_it_on():
    assert objects((Word.NO, A))
    assert objects((A, Word.MEAN))
    assert not objects((Word.TALK, Word.SORRY, Word.TALK, A))
    assert not objects((Word.TALK, Word.UNDO, Word.TALK))


@pytest.mark.parametrize(
    ("tokens", "number"),
    [
        ((Number(7), Word.NO, Number(8)), 8),
        ((Number(7), Number(8), Word.MEAN), 8),
        ((Number(8), Word.NOT, Number(7)), 8),
        ((Number(7), Number(8)), None),
        ((Number(7), Word.NO), None),
    ],
)
def test_numbers_are_corrected_by_the_same_words(tokens, number):
    assert last_number(tokens) == number


TOKENS = [*DECK[::9], *Word, HEARTS, Fragment(of_rank(5), True), of_rank(2), Place(2), Place(None)]


@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=7), max_size=5))
def test_any_talk_leaves_weights_that_add_up(breaths):
    assert believed(*breaths).share(lambda _: True) == pytest.approx(1, abs=0.02)
