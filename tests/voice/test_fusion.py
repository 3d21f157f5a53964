import random
from collections import Counter

import pytest

from fifthcard.hearing.fusion import fused
from fifthcard_engine import DECK
from fifthcard_engine.tricks.five_card import CLEAR as SURE
from fifthcard_engine.tricks.five_card.round import LIKELY
from fifthcard_engine.utterances import Origin, Vocabulary, Word, cards_in
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language

INTERPRETER = Interpreter(language(), cue="hey zorblax")


def understood(*heard, vocabulary=Vocabulary.SHOW):
    """Each recogniser's readings are a sure text, or texts with weights."""
    readings = [tuple(({each: 1.0} if isinstance(each, str) else each).items()) for each in heard]
    both = fused(
        dict(zip(("vosk", "parakeet"), readings, strict=False)), INTERPRETER.lexicon(vocabulary)
    )
    return INTERPRETER.understand(Heard(both, 1.0, Origin.VOICE), vocabulary)


def rows(*heard):
    shares = Counter()
    for tokens, weight, _ in understood(*heard).readings:
        shares[" ".join(map(str, cards_in(tokens)))] += weight
    return shares


def test_vosk_alone_is_passed_on_unchanged():
    heard = (("five of spades", 0.7), ("[unk]", 0.3))
    assert fused({"vosk": heard}, INTERPRETER.lexicon(Vocabulary.SHOW)) == heard


def test_a_card_that_each_is_sure_of_differently_is_in_doubt_and_no_other_is():
    chance = random.Random(1)
    for _ in range(100):
        *row, other = chance.sample(DECK, 5)
        rival = row.copy()
        rival[chance.randrange(4)] = other
        shares = rows(*(" ".join(map(language().card, each)) for each in (row, rival)))
        assert set(shares) == {" ".join(map(str, each)) for each in (row, rival)}
        assert max(shares.values()) < LIKELY


def test_each_settles_the_card_that_the_other_doubts():
    first = {"ace of spades two of clubs": 0.6, "eight of spades two of clubs": 0.4}
    second = {"ace of spades two of clubs": 0.6, "ace of spades two of hearts": 0.4}
    assert rows(first, second)["AS 2C"] > SURE


def test_halves_that_each_missed_are_filled_in_by_the_other():
    assert rows("of spades two of clubs", "ace of spades two of")["AS 2C"] > LIKELY


def test_talk_is_kept_in_its_true_words():
    first, second = "five of spades [unk] two of clubs", "five of spades followed by two of clubs"
    assert understood(first, second).readings == understood(second).readings


def test_a_card_that_only_one_hears_in_talk_is_in_doubt():
    assert rows("two of hearts", "two of you will help")["2H"] < LIKELY
    assert rows("two of you will help", "two of hearts")["2H"] < SURE


@pytest.mark.parametrize("order", [1, -1])
def test_a_correction_that_only_one_hears_is_likely_but_not_certain(order):
    heard = ["five of spades scratch that two of clubs", "five of spades two of clubs"][::order]
    assert LIKELY < understood(*heard).weigh(lambda tokens: Word.UNDO in tokens)[True] < 1


def test_a_cue_that_the_first_has_no_word_for_is_heard():
    assert understood("[unk]", "hey zorblax").says(Word.CUE)


def test_numbers_that_differ_are_in_doubt():
    heard = understood("thirteen", "thirty", vocabulary=Vocabulary.STACK_DRILL)
    assert [weight < LIKELY for _, weight, _ in heard.readings] == [True, True]


def test_one_that_is_certain_does_not_silence_the_others_favourite():
    assert rows({"ace of hearts": 0.88, "eight of hearts": 0.12}, "eight of hearts")["AH"] > 0.03
