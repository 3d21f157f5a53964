import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifthcard_engine import DECK
from fifthcard_engine.cards import JOKERS
from fifthcard_engine.utterances import Number, Origin, Vocabulary, cards_in
from fifthcard_grammars.language import language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import GLYPHS
from fifthcard_grammars.parser import parse
from fifthcard_grammars.phrases import phrase_list
from tests.support.talk import cards

SHOW, STACK = Lexicon(language(), Vocabulary.SHOW), Lexicon(language(), Vocabulary.STACK_TRICK)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("an eight of spade, the Trey of CLUBS, knave hearts", "8S 3C JH"),
        ("5S 5s 10H TH th", "5S 5S TH TH TH"),
        ("10 of hearts, K of clubs, a of spades, five-of-spades", "TH KC AS 5S"),
        ("Q♠ ♠Q 10♡ ♦10 J♣️ A❤️ 9 ♤", "QS QS TH TD JC AH 9S"),
        ("♠Q♥J", "QS JH"),
        ("\U0001f0a1\U0001f0bb\U0001f0cd\U0001f0de", "AS JH QD KC"),
        ("\U0001f0ac", ""),
        ("5SJH9C2D", "5S JH 9C 2D"),
        ("to of hearts, too of clubs, for of spades, ate of diamonds", "2H 2C 4S 8D"),
        ("go to clubs for diamonds; we ate hearts", ""),
        ("ace of clubs, eight of clubs", "AC 8C"),
        ("As you see, ah, the ad says five of spades", "5S"),
        ("AH, THE FIVE OF SPADES", "5S"),
        ("Ah!", ""),
        ("As I said", ""),
        ("as well", ""),
        ("no, as", "AS"),
        ("as ah ad 5c", "AS AH AD 5C"),
        ("Then AH and the five of spades", "AH 5S"),
        ("the king of Spain, four of parts, four queen of clubs", "QC"),
        ("eleven of hearts, 1S, 15 of clubs, 25s", ""),
    ],
)
def test_what_is_a_card(text, codes):
    assert cards_in(parse(text, SHOW)) == cards(codes)


def test_whatever_is_said_is_understood_again():
    for card in DECK:
        assert parse(language().card(card), SHOW, Origin.VOICE) == parse(str(card), SHOW) == (card,)
    for number in range(1, 53):
        for words in (language().number(number), language().number(number, nth=True), str(number)):
            assert parse(words, STACK) == (Number(number),)
    assert set(GLYPHS.values()) == {*DECK, *JOKERS}


@pytest.mark.parametrize("vocabulary", Vocabulary)
def test_the_model_knows_every_word_of_every_grammar(vocabulary, plain_model):
    words = {
        word for phrase in phrase_list(Lexicon(language(), vocabulary)) for word in phrase.split()
    }
    assert "[unk]" in words
    assert [word for word in words if plain_model.vosk_model_find_word(word) < 0] == []


def test_each_mode_listens_only_for_what_it_needs():
    def listens(vocabulary, word):
        return word in " ".join(phrase_list(Lexicon(language(), vocabulary))).split()

    assert [v for v in Vocabulary if listens(v, "thirty")] == [
        "stack_drill",
        "stack_trick",
        "any_card",
    ]
    assert [v for v in Vocabulary if listens(v, "spades")] == [
        "show",
        "joker_show",
        "card_drill",
        "joker_drill",
        "coin_drill",
        "stack_trick",
        "any_card",
    ]
    assert [v for v in Vocabulary if listens(v, "hint")] == [
        "card_drill",
        "joker_drill",
        "coin_drill",
        "stack_drill",
        "signal_drill",
    ]


@given(st.text() | st.text("0159 ajtk♠♥of,-'sh[]"), st.sampled_from([SHOW, STACK]))
def test_any_text_parses_and_spoils_no_card_before_it(text, lexicon):
    assert parse(f"five of spades; {text}", lexicon)[:1] == cards("5S")
