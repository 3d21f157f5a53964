"""The recogniser's phrase list.

Vosk does not follow it strictly. It counts the word pairs in it, so a repeat adds weight, and any
other order of the same words is merely less likely.
"""

from collections.abc import Iterator

from fifthcard_engine.cards import DECK, JOKERS, KING, Card, Suit
from fifthcard_engine.codes import ROW
from fifthcard_engine.inputs import Number

from .language import Language
from .lexicon import Lexicon, Role
from .notation import NOISE, words
from .signals import Signals

NOISE_WEIGHT, COMMAND_WEIGHT, CARD_WEIGHT, OWN_WEIGHT = 4, 2, 2, 4
NUMBER_ROLES = (Role.NUMBER_MARK, Role.NUMBER_TAIL)


def phrase_list(lexicon: Lexicon) -> list[str]:
    language, hear, known = lexicon.language, lexicon.language.hear, dict(lexicon.phrases())
    phrases = [NOISE] * NOISE_WEIGHT + expected(lexicon) * COMMAND_WEIGHT
    phrases += hear["small_words"] + [text for text in hear["given_sparingly"] if text in known]
    phrases += [" ".join(phrase) for phrase in lexicon.own] * OWN_WEIGHT
    if lexicon.has_cards:
        phrases += _cards(language)
    if lexicon.has_jokers:
        phrases += _jokers(language)
    if lexicon.has_cards and lexicon.has_numbers:
        placings = ((language.card(card), language.number(n)) for n, card in enumerate(DECK, 1))
        texts = (hear["given_placing"].format(card=card, number=n) for card, n in placings)
        phrases += [" ".join(words(text)) for text in texts]
    if lexicon.signals:
        phrases += _questions(lexicon.signals)
    if lexicon.has_fillers:
        phrases += hear["fillers"].split()
    if lexicon.has_fillers and lexicon.has_cards:
        phrases += [f"{hear['of']} {word}" for word in hear["near_misses"].split()]
    return phrases


def expected(lexicon: Lexicon) -> list[str]:
    """Return the commands, the numbers and the commonest corrections."""
    language, hear = lexicon.language, lexicon.language.hear
    commands = [
        text
        for text, meaning in lexicon.phrases()
        if isinstance(meaning, Number) or meaning in (*NUMBER_ROLES, *lexicon.commands)
    ]
    known = dict(lexicon.phrases())
    commands += [text for text in hear["given"] if text in known]
    if lexicon.has_places:
        nths = (language.number(n, nth=True) for n in range(1, ROW + 1))
        commands += [hear["given_place"].format(nth=nth) for nth in nths]
    return commands


def _questions(signals: Signals) -> Iterator[str]:
    """Each word is also given alone, so that a broken phrase need not be heard as a whole one."""
    yield from (" ".join(words(signals.question(card))) for card in DECK)
    yield from (word for (word,) in signals.traces())


def _jokers(language: Language) -> Iterator[str]:
    for joker in map(language.card, JOKERS):
        yield from [joker] * CARD_WEIGHT
        yield f"{language.hear['article']} {joker}"
        for card in DECK[::3]:  # Every suit comes before it, and every rank after.
            yield f"{language.card(card)} {joker} {language.card(card)}"


def _cards(language: Language) -> Iterator[str]:
    suits = tuple(Suit)
    for card in DECK:
        yield from [language.card(card)] * CARD_WEIGHT
        yield f"{language.hear['article']} {language.card(card)}"
        # Rows that, between them, let every rank follow every suit equally often.
        first = suits.index(card.suit)
        row = (Card((card.rank + 5 * n) % KING + 1, suits[(first + n) % 4]) for n in range(ROW))
        yield " ".join(map(language.card, row))
    for nickname in language.hear["nicknames"]:
        for suit in suits:
            yield language.names["card"].format(rank=nickname, suit=language.suit(suit))
