"""Telling a plain correction by its kind of talk, where there is no row to try it on."""

from itertools import pairwise

from ..cards import Card
from ..utterances import Number, Place, Reading, Token, Tokens, Word, cards_in, hints_at_a_card

APOLOGIES = (Word.SORRY, Word.MEAN, Word.RATHER)  # These may also follow the right card.
PLAIN_REPAIRS = (Word.NO, Word.SORRY, Word.MEAN, Word.OOPS, Word.WRONG)
REPAIRS = (*PLAIN_REPAIRS, Word.RATHER, Word.WAIT, Word.DISMAY, Word.NOT)
RESTARTS = (Word.START_OVER, Word.NEW_ROUND)
COMMANDS = (Word.UNDO, Word.SWAP, Word.REVERSE, Word.RIGHT_TO_LEFT, *RESTARTS)
LINKS = (Word.LEAD_IN, Word.THEN, Word.BESIDE, Word.IS)
SMALL_WORDS = (*LINKS, Word.NOISE, Word.GAP, Word.LOST)


def objects(tokens: Tokens) -> bool:
    """Tell whether words stop a reveal. "No" or "wait" will do, whatever follows it."""
    said = [token for token in tokens if token not in SMALL_WORDS]
    if not said or Word.WRONG in said or said[0] in (*REPAIRS, *COMMANDS):
        return bool(said)
    return said[-1] in (*REPAIRS, *COMMANDS) or any(
        _announces(token) and hints_at_a_card((after,)) for token, after in pairwise(said)
    )


def is_plain_list(tokens: Tokens) -> bool:
    """Tell whether cards were named with nothing but links between and around them."""
    return bool(cards_in(tokens)) and all(
        isinstance(t, Card | Place) or t in SMALL_WORDS for t in tokens
    )


def unstuttered(reading: Reading) -> Reading:
    """Count a card once if it is said twice running."""
    pairs = enumerate(pairwise((None, *reading.tokens)))
    kept = [n for n, (before, token) in pairs if token != before or not isinstance(token, Card)]
    words = tuple(map(reading.words_of, (*kept, len(reading.tokens))))
    return Reading(tuple(reading.tokens[n] for n in kept), reading.weight, words)


def last_number(tokens: Tokens) -> int | None:
    """Return the one number that stands after any corrections, or None if there is doubt."""
    said = [token for token in tokens if token not in SMALL_WORDS]
    standing: list[int] = []
    for before, token in pairwise([None, *said]):
        if not isinstance(token, Number):
            continue
        if before is Word.NOT:
            standing = [number for number in standing if number != token.value]
        else:
            standing[len(standing) - (before in REPAIRS) :] = [token.value]
    if len(standing) > 1 and said[-1] in APOLOGIES:
        del standing[-2]
    elif said and said[-1] in (*REPAIRS, Word.UNDO):
        return None
    return standing[0] if len(set(standing)) == 1 and Word.LOST not in tokens else None


def _announces(token: Token) -> bool:
    return token in (*REPAIRS, *COMMANDS) or (isinstance(token, Place) and token.firm)
