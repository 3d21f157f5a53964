"""The recogniser's phrase list.

Vosk does not follow it strictly. It counts the word pairs in it, so a repeat adds weight, and any
other order of the same words is merely less likely.
"""

from collections.abc import Iterable, Iterator

from fifthcard_engine.cards import DECK, JOKERS, KING, Card, Suit
from fifthcard_engine.codes import ROW
from fifthcard_engine.utterances import Number

from .language import Language
from .lexicon import Lexicon, PhraseRole
from .notation import NOISE, spelling, words
from .signals import Signals

NOISE_WEIGHT, COMMAND_WEIGHT, CARD_WEIGHT, OWN_WEIGHT = 4, 2, 2, 4
NUMBER_ROLES = (PhraseRole.NUMBER_MARK, PhraseRole.NUMBER_TAIL)


def phrase_list(lexicon: Lexicon) -> list[str]:
    language, hear = lexicon.language, lexicon.language.hear
    phrases = [NOISE] * NOISE_WEIGHT + expected(lexicon) * COMMAND_WEIGHT
    phrases += hear["small_words"] + _known(hear["given_sparingly"], lexicon)
    phrases += [lexicon.spelt(phrase) for phrase in lexicon.own] * OWN_WEIGHT
    if lexicon.has_cards:
        phrases += _cards(lexicon)
    if lexicon.has_jokers:
        phrases += _jokers(language)
    if lexicon.has_cards and lexicon.has_numbers:
        placings = ((language.card(card), language.number(n)) for n, card in enumerate(DECK, 1))
        phrases += [language.fill(hear["given_placing"], card=c, number=n) for c, n in placings]
    if lexicon.signals:
        phrases += _questions(lexicon.signals, lexicon)
    if lexicon.has_fillers:
        phrases += hear["fillers"].split()
    if lexicon.has_fillers and lexicon.has_cards:
        phrases += hear["near_misses"]
    return [spelling(text) for text in phrases]


def expected(lexicon: Lexicon) -> list[str]:
    """Return the commands, the numbers and the commonest corrections."""
    language, hear = lexicon.language, lexicon.language.hear
    commands = [
        text
        for text, meaning in lexicon.phrases()
        if isinstance(meaning, Number) or meaning in (*NUMBER_ROLES, *lexicon.commands)
    ]
    commands += _known(hear["given"], lexicon)
    if lexicon.has_places:
        nths = (language.number(n, nth=True) for n in range(1, ROW + 1))
        commands += [spelling(language.fill(hear["given_place"], nth=nth)) for nth in nths]
    return commands


def _known(texts: Iterable[str], lexicon: Lexicon) -> list[str]:
    known = {words(text) for text, _ in lexicon.phrases()}
    return [spelling(text) for text in texts if words(text) in known]


def _questions(signals: Signals, lexicon: Lexicon) -> Iterator[str]:
    """Each word is also given alone, so that a broken phrase need not be heard as a whole one."""
    yield from map(signals.question, DECK)
    yield from map(lexicon.spelt, signals.traces())


def _jokers(language: Language) -> Iterator[str]:
    for joker in map(language.card, JOKERS):
        yield from [joker] * CARD_WEIGHT
        yield language.in_form(joker, language.hear["article"])
        for card in DECK[::3]:  # Every suit comes before it, and every rank after.
            yield f"{language.card(card)} {joker} {language.card(card)}"


def _cards(lexicon: Lexicon) -> Iterator[str]:
    language, suits = lexicon.language, tuple(Suit)
    for card in DECK:
        yield from [language.card(card)] * CARD_WEIGHT
        yield language.in_form(language.card(card), language.hear["article"])
        # Rows that, between them, let every rank follow every suit equally often.
        first = suits.index(card.suit)
        row = (Card((card.rank + 5 * n) % KING + 1, suits[(first + n) % 4]) for n in range(ROW))
        yield " ".join(map(language.card, row))
    for nickname in language.hear["nicknames"]:
        for suit in suits:
            yield language.names["card"].format(rank=nickname, suit=language.suit(suit))
    for nickname in language.hear["suit_nicknames"]:
        for rank in lexicon.naming.given_ranks:
            yield language.names["card"].format(rank=rank, suit=nickname)
    yield from lexicon.naming.changed_by_forms()
