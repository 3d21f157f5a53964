"""Cards, numbers and places in every language folder, drafts too."""

import pytest

from fifthcard.errors import BadInput
from fifthcard.files.lines import check_wording
from fifthcard.speech.script import phrases
from fifthcard_engine import DECK, Card, Convention
from fifthcard_engine.cards import JOKERS, Suit, of_rank, of_suit
from fifthcard_engine.events import Audience, Saying
from fifthcard_engine.utterances import Fragment, Number, Origin, Place, Vocabulary, Word, cards_in
from fifthcard_grammars.language import codes as language_codes
from fifthcard_grammars.language import language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse, parse_cards
from fifthcard_grammars.phrases import phrase_list
from fifthcard_grammars.replies import Replies, Wordings
from fifthcard_grammars.script import filled, text_of
from fifthcard_grammars.spellings import bonuses, spelt_out
from tests.support.talk import cards

every_folder = pytest.mark.parametrize("code", language_codes(drafts=True))


def lexicon(code, vocabulary=Vocabulary.SHOW, own=None):
    return Lexicon(language(code), vocabulary, own)


@every_folder
def test_every_card_parses_in_each_way_of_naming_it(code):
    spoken, show = language(code), lexicon(code)
    hear = spoken.hear
    ranks = {spoken.rank(n): n for n in range(1, 14)} | hear["nicknames"] | hear["other_ranks"]
    suits = {spoken.suit(suit, one): suit for suit in Suit for one in (False, True)}
    for template in (spoken.names["card"], *hear["cards"]):
        for suit_name, suit in (suits | hear["suit_nicknames"] | hear["other_suits"]).items():
            for rank_name, rank in (ranks | {"10": 10}).items():
                text = template.format(rank=rank_name, suit=suit_name)
                for origin in Origin:
                    assert parse(text, show, origin) == (Card(rank, Suit(suit)),), text


@every_folder
def test_what_is_generated_parses_back(code):
    spoken, show = language(code), lexicon(code, Vocabulary.JOKER_SHOW)
    for form in ("", *spoken.names["forms"]):
        for card in (*DECK, *JOKERS):
            text = spoken.in_form(spoken.card(card), form)
            for written in (text, text.upper()):
                assert cards_in(parse(written, show)) == (card,), written
        for rank in range(1, 14):
            text = spoken.in_form(spoken.rank(rank), form)
            assert parse(text, show)[-1] == Fragment(of_rank(rank)), text
    for suit in Suit:
        assert parse(spoken.suit(suit), show) == (Fragment(of_suit(suit)),)
        for rank in range(1, 14):
            (part,) = parse(spoken.coloured(spoken.rank(rank), suit), show)
            assert part.cards == {c for c in DECK if (c.rank, c.suit.red) == (rank, suit.red)}


@every_folder
@pytest.mark.parametrize("vocabulary", [Vocabulary.SHOW, Vocabulary.ANY_CARD])
def test_a_bare_row_keeps_its_cards_apart(code, vocabulary):
    spoken, heard = language(code), lexicon(code, vocabulary)
    for step in (1, 5, 11, 17):
        row = tuple(DECK[n * step % 52] for n in range(52))
        assert parse(" ".join(map(spoken.card, row)), heard, Origin.VOICE) == row
    assert parse_cards(spoken.in_form(spoken.cards(DECK), spoken.hear["article"]), heard) == [*DECK]


@every_folder
def test_typed_codes_keep_their_english_meaning(code):
    show = lexicon(code)
    for card in DECK:
        for text in (str(card), str(card).lower()):
            assert parse(text, show, Origin.KEYS) == (card,)
    assert parse_cards(" ".join(map(str, DECK)).lower(), show) == [*DECK]


@every_folder
def test_numbers_and_places_parse_back(code):
    spoken, stack, show = language(code), lexicon(code, Vocabulary.STACK_TRICK), lexicon(code)
    for n in range(1, 53):
        nths = spoken.inflections(spoken.number(n, nth=True))
        for text in (spoken.number(n), spelt_out(str(n), spoken), str(n), *nths):
            assert parse(text, stack) == (Number(n),), text
    for n in range(1, 5):
        for template in spoken.hear["place"]:
            text = template.format(nth=spoken.number(n, nth=True), n=spoken.number(n))
            assert parse(text, show) == (Place(n, firm=True),), text


@every_folder
def test_each_name_that_a_recogniser_is_steered_to_is_a_card(code):
    show = lexicon(code)
    steered = [*show.naming.given(), *show.naming.changed_by_forms()]
    assert set(steered) <= bonuses(show).keys()
    assert {parse(text, show, Origin.VOICE) for text in steered} == {(card,) for card in DECK}


@pytest.mark.parametrize(
    ("code", "text", "codes"),
    [
        ("es", "el as de treboles, la SOTA de Corazón y el 10 de rombos", "AC JH TD"),
        ("es", "cinco de corazones negros, seis de corazones rojos", "5S 6H"),
        ("es", "cinco de corazones, negros no quedan", "5H"),
        ("es", "AS DE CORAZONES", "AH"),
        ("es", "Tengo un as en la manga. As. Es el as", ""),
        ("es", "as 5c", "AS 5C"),
        ("es", "5 de C, dos de ustedes, gracias de corazón", ""),
        ("fr", "L\u2019as de coeur, puis de l'as de trefle au valet de carreau", "AH AC JD"),
        ("fr", "Tu as vu, tu l'as, tu as de la chance", ""),
        ("fr", "as de ♥, cette de pique", "AH 7S"),
        ("it", "sull'asso di picche, l'8 di cuori e la donna di denari", "AS 8H QD"),
        ("it", "Sei di Roma? Ad esempio", ""),
        ("de", "den Pik-Buben, Pikacht, Herz Dame, Karo 10", "JS 8S QH TD"),
        ("de", "KREUZ KONIG, Herz As, Karofuenf, die Neun in Pik", "KC AH 5D 9S"),
        ("de", "Pik Fünf nein Sechs Herz Dame", "5S QH"),
        ("de", "rechts von Pik Acht die Zwei von Herz Dame", "8S QH"),
        ("de", "Pik, äh, Fünf", "5S"),
    ],
)
def test_what_is_a_card(code, text, codes):
    assert cards_in(parse(text, lexicon(code))) == cards(codes)


@pytest.mark.parametrize(
    ("code", "text", "meant"),
    [
        ("fr", "un as de pique", [*cards("AS")]),
        ("fr", "un deux de pique, numéro un", [*cards("2S"), Number(1)]),
        ("fr", "vingt et une", [Number(21)]),
        ("es", "treinta y dos", [Number(32)]),
        ("es", "una dama de picas, veintidos", [*cards("QS"), Number(22)]),
        ("it", "l'undici, all'ottava, l'11", [Number(11), Number(8), Number(11)]),
        ("de", "Herz Zwei zweiunddreissig", [*cards("2H"), Number(32)]),
    ],
)
def test_what_is_a_number(code, text, meant):
    tokens = parse(text, lexicon(code, Vocabulary.ANY_CARD))
    assert [token for token in tokens if not isinstance(token, Word)] == meant


@pytest.mark.parametrize(
    ("code", "template", "card", "text"),
    [
        ("es", "¿{card:el}?", "QH", "¿La reina de corazones?"),
        ("es", "{card:del}", "BJ", "Del comodín negro"),
        ("fr", "{card:du}", "AS", "De l'as de pique"),
        ("fr", "{card:le}", "8H", "Le huit de cœur"),
        ("it", "{card:sul}", "AS", "Sull'asso di picche"),
        ("de", "Nimm {card:den}", "JS", "Nimm den Pik Buben"),
        ("de", "Mit {card:dem}", "RJ", "Mit dem roten Joker"),
        ("de", "{card:der}", "AD", "Das Karo Ass"),
    ],
)
def test_a_blank_takes_its_form(code, template, card, text):
    spoken = language(code)
    name = spoken.card({str(each): each for each in (*DECK, *JOKERS)}[card])
    assert spoken.sentence(template, card=name) == text
    form = template.partition(":")[2].partition("}")[0]
    assert text_of(filled(template, {f"card:{form}": spoken.in_form(name, form)})) == text


def test_a_clip_keeps_an_elided_article_with_its_card():
    assert phrases("Voici l'as de pique.", "as de pique") == ["Voici,", "l'as de pique."]


def test_a_performers_own_line_takes_the_forms_of_its_language():
    spanish, wording = language("es"), "¿{card:el}? Veo {rank:un} {colour:fem}."
    check_wording(spanish, "reveal", wording, "reveal")
    replies = Replies(spanish, Convention(), own=Wordings({"reveal": (wording,)}))
    line = replies.line(Saying("reveal", Audience.PUBLIC, {"card": Card.from_code("QH")}))
    assert line.text == "¿La reina de corazones? Veo una reina roja."
    with pytest.raises(BadInput, match="'le' is not a form in Spanish"):
        check_wording(spanish, "reveal", "{card:le}.", "reveal")


def test_numbers_and_colours_agree():
    spanish, template = language("es"), "{n:fem}, {nth} {nth:corto}, {colour:fem}, {t:.1f}, {d:fem}"
    values = {"n": spanish.number(21), "nth": spanish.number(3, nth=True), "t": 2.54, "d": 20}
    assert (
        spanish.fill(template, colour="rojo", **values)
        == "veintiuna, tercera tercer, roja, 2,5, 20"
    )


def test_accents_are_kept_for_a_recogniser_and_ignored_on_input():
    show = lexicon("fr", own={Word.CUE: "Écoutez, l'esprit s'éveille"})
    for given in (phrase_list(show), bonuses(show)):
        assert {"l'as de cœur", "dix de trèfle", "écoutez l'esprit s'éveille"} <= set(given)
    assert parse("ecoutez l'esprit s'eveille", show) == (Word.CUE,)
