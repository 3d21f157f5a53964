"""The strict parser. The recogniser may put its words in any order; only this makes them cards."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from fifthcard_engine.cards import DECK, JOKERS, Card, InvalidCard, Part, one_of, options
from fifthcard_engine.utterances import (
    Fragment,
    Number,
    Origin,
    Place,
    Reading,
    Token,
    Tokens,
    Word,
    names_a_card,
)

from .lexicon import Lexicon, PhraseRole
from .notation import Piece
from .scanner import Scanner, Term


class Occurrence(NamedTuple):
    term: Term
    stopped: bool  # Punctuation follows it.
    span: range


Terms = Sequence[Occurrence]
RUNS = (Word.TALK, Word.NOISE, Word.LOST)  # Several of these in a row count as one.
MARKS = {"?": "?", ".": ".", "!": "."}  # Any other counts as a comma.
LINKS = (Word.LEAD_IN, Word.THEN)
NAMES = (Card, Part, Fragment, Number)


def parse(text: str, lexicon: Lexicon, origin: Origin = Origin.TRANSCRIPT) -> Tokens:
    """Return what one utterance means."""
    return reading(text, lexicon, origin).tokens


def reading(text: str, lexicon: Lexicon, origin: Origin) -> Reading:
    """Return what one utterance means, with the plain words that go with each token."""
    scanner = Scanner(text, lexicon, origin)
    scanned = [
        Occurrence(*each, scanner.span) for each in scanner if each[0] is not PhraseRole.GLUE
    ]
    terms = _with_suits_first(_with_choices(list(_with_links(scanned))))
    settled = [
        term if lexicon.has_counting and isinstance(term, Number) else _in_context(terms, index)
        for index, (term, _, _) in enumerate(terms)
    ]
    patter = lexicon.alone if Word.TALK in settled else set()
    if names_a_card(tuple(filter(None, settled))):
        patter = patter - {Word.BOTTOM}  # Among talk, it still says which card is meant.
    tokens: list[Token] = []
    words: list[tuple[str, ...]] = []
    taken = 0
    for token, (_, _, span) in zip(settled, terms, strict=True):
        if token is None:
            continue
        token = Word.TALK if token in patter else token
        is_name = isinstance(token, NAMES) or token in lexicon.own.values()
        said = _plain(scanner.pieces, taken, span.start if is_name else span.stop)
        if token in RUNS and tokens[-1:] == [token]:
            words[-1] += said
        else:
            tokens.append(token)
            words.append(said)
        taken = span.stop
    rest = _plain(scanner.pieces, taken, len(scanner.pieces) + 1)
    return Reading(tuple(tokens), 1.0, (*words, rest))


def _plain(pieces: Sequence[Piece], start: int, stop: int) -> tuple[str, ...]:
    """Return some words, with the punctuation that comes before each."""
    said: list[str] = []
    for index in range(start, max(stop, start + 1)):
        if index and pieces[index - 1].mark:
            said.append(MARKS.get(pieces[index - 1].mark, ","))
        if index < min(stop, len(pieces)):
            said.append(pieces[index].word)
    return tuple(said)


def parse_cards(text: str, lexicon: Lexicon, deck: Collection[Card] = DECK) -> list[Card]:
    """Read text that must hold cards of a deck and nothing else."""
    cards = []
    scanner = Scanner(text, lexicon, Origin.KEYS, strict=True)
    for term, _ in scanner:
        if isinstance(term, Card) and term in deck:
            cards.append(term)
        elif isinstance(term, Card | Part) and options(term) <= {*JOKERS}:
            problem = "may be BJ or RJ" if JOKERS[0] in deck else "is not one of the 52 cards"
            raise InvalidCard(f"{scanner.current()!r} {problem}")
        elif term not in (PhraseRole.GLUE, *LINKS, Word.IS):
            raise InvalidCard(f"{scanner.current()!r} is not a card")
    return cards


def _with_links(terms: Terms) -> Iterator[Occurrence]:
    """Small words are part of a link in "and we also have", and are talk by themselves."""

    def links(term: Term) -> bool:
        return term in LINKS or isinstance(term, Place)

    small = (PhraseRole.JOINER, Word.IS, Word.YES, Word.BESIDE)
    for _, group in groupby(terms, lambda each: links(each[0]) or each[0] in small):
        run = list(group)
        linked = any(links(found.term) for found in run)
        for found in run:
            if found.term is not PhraseRole.JOINER:
                yield found
            elif not linked:
                yield found._replace(term=Word.TALK)


def _with_suits_first(terms: Terms) -> Terms:
    """Make one card of "spades, the five", unless talk runs on from it."""
    joined: list[Occurrence] = []
    for found, after in zip_longest(terms, terms[1:]):
        linked = 1 + (len(joined) > 1 and joined[-1].term is Word.IS)
        match joined[-linked].term if joined else None, found.term:
            case Fragment(suit), Fragment(rank, broken=False) if suit.suit and rank.rank:
                # With nothing between them, these may be the halves of two cards.
                apart = joined[-linked].stopped or joined[-linked].span.stop < found.span.start
                if apart and (found.stopped or after is None or after.term is not Word.TALK):
                    span = range(joined[-linked].span.start, found.span.stop)
                    joined[-linked:] = [Occurrence(Card(rank.rank, suit.suit), found.stopped, span)]
                    continue
        joined.append(found)
    return joined


def _with_choices(terms: Terms) -> Terms:
    """Make one term of "six or nine of clubs"."""
    joined: list[Occurrence] = []
    for index, (term, stopped, span) in enumerate(terms):
        mends = any(
            after.term in (Word.RATHER, Word.MEAN) for after in terms[index + 1 : index + 2]
        )
        offered = len(joined) > 1 and joined[-1].term is PhraseRole.OR and not mends
        if offered and (either := _either(joined[-2][0], term)):
            joined[-2:] = [Occurrence(either, stopped, range(joined[-2].span.start, span.stop))]
        else:
            joined.append(Occurrence(term, stopped, span))
    return joined


def _either(first: Term, second: Term) -> Term | None:
    if not (
        isinstance(first, Card | Part | Fragment) and isinstance(second, Card | Part | Fragment)
    ):
        return None
    one, other = (options(t.part if isinstance(t, Fragment) else t) for t in (first, second))
    if isinstance(first, Fragment) and isinstance(second, Fragment):
        return Fragment(Part(one | other), first.broken or second.broken)
    for half, cards, whole in ((first, one, other), (second, other, one)):
        if isinstance(half, Fragment):  # It takes its missing rank or suit from the other.
            key = (
                "rank"
                if len({card.rank for card in cards}) > len({c.suit for c in cards})
                else "suit"
            )
            shared = {getattr(card, key) for card in whole}
            return one_of(whole | {card for card in cards if getattr(card, key) in shared})
    return one_of(one | other)


def _follows_a_card(terms: Terms, index: int) -> bool:
    return index > 0 and isinstance(terms[index - 1][0], Card | Part | Fragment)


def _in_context(terms: Terms, index: int) -> Token | None:
    """Settle the terms whose meaning depends on their neighbours."""
    term, stopped, _ = terms[index]
    before = terms[index - 1][0] if index else None
    after = terms[index + 1][0] if index + 1 < len(terms) else None
    runs_on = after is Word.TALK and not stopped
    match term:
        case Fragment(part, broken=False) if runs_on and not part.suit:
            return Word.TALK  # "No two cards are alike."
        case Word.AT if not _follows_a_card(terms, index):
            opens = not index and (isinstance(after, Number) or after is PhraseRole.NUMBER_MARK)
            return term if opens else Word.TALK
        case Number() if runs_on and before is Word.AT and _follows_a_card(terms, index - 1):
            return term  # "The king of clubs at twelve, if you like."
        case Number() if runs_on and before is not PhraseRole.NUMBER_MARK:
            return Word.TALK  # "Cut it into three piles."
        case Word.BESIDE if runs_on:
            return Word.TALK  # "After all."
        case PhraseRole.NUMBER_MARK if isinstance(after, Number):
            return None
        case PhraseRole.NUMBER_TAIL if isinstance(before, Number) or isinstance(after, Number):
            return None
        case PhraseRole():
            return Word.TALK
    return term
