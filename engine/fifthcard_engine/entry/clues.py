"""An utterance as a series of clues: each card, each command, and how it ends.

A clue holds all the evidence that does not depend on what is believed about the row. Each piece of
evidence is a short text, which is looked up in the weights.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..cards import UNKNOWN, Card, Part, Row, Slot
from ..utterances import Fragment, Origin, Place, Reading, Token, Tokens, Utterance, Word, cards_in
from .corrections import APOLOGIES, COMMANDS, LINKS, PLAIN_REPAIRS, REPAIRS, is_plain_list
from .talk import BREATH, LastRound, Talk

IN_WORDS = "said"  # Evidence that begins with this holds in one language only.
SILENCES = (1.5, 3.5, 8.0)  # A silence is one more clue as it passes each of these lengths.
LONG_CHAT = 16.0  # Seconds of talk with no card.
CUTS = (Word.LOST, Word.GAP)


class Form(StrEnum):
    CARD = auto()
    DESCRIPTION = auto()  # "The red queen."
    RANK = auto()
    SUIT = auto()
    RANK_OF = auto()
    OF_SUIT = auto()
    CUT_OFF = auto()  # Half of a card, beside lost audio.
    COMMAND = auto()
    ENDING = auto()


class Beside(StrEnum):
    """The most telling kind of talk on one side of a clue."""

    NOTHING = auto()
    LINK = auto()
    EARLIER_TALK = auto()  # In another breath.
    TALK = auto()
    EARLIER_REPAIR = auto()
    REPAIR = auto()
    DENIAL = auto()


HALVES = (Form.RANK, Form.SUIT, Form.RANK_OF, Form.OF_SUIT)
PLAIN = (Beside.NOTHING, Beside.LINK)


class Setting(NamedTuple):
    """The few facts about a clue that are weighed together with the state of the row."""

    form: str
    lead: Beside = Beside.NOTHING
    trail: Beside = Beside.NOTHING
    pause: str = ""
    wait: str = ""  # Since the last card.
    company: str = ""  # The cards before and after it in this breath.
    history: str = ""  # Whether it was named before, or was in the last round.


class Clue(NamedTuple):
    form: Form
    setting: Setting
    evidence: tuple[str, ...] = ()
    slot: Slot = UNKNOWN
    command: Word | None = None
    place: Place | None = None
    previous: Slot | None = None
    following: Slot | None = None  # What is named next in this breath.
    cards_before: int = 0  # In this breath.
    cards_after: int = 0
    pause: float | None = None  # The silence before it, if that is known.
    last: LastRound | None = None
    correctable: Row = ()  # The revealed row, while it can still be changed.
    typed: bool = False
    announced: Tokens = ()  # The repair words, if nothing else has been said since the last card.
    repaired: bool = False  # Only repair words follow it, and they look ahead to another card.
    in_talk: bool = False  # Talk runs up to it or on from it, with no break.


def clues(
    talk: Talk, utterance: Utterance, reading: Reading, pause: float | None
) -> tuple[list[Clue], Talk]:
    """Return the clues in one reading, and the talk with that reading added."""
    tokens, typed = reading.tokens, utterance.origin is Origin.KEYS
    timed = pause is not None
    talk, pause = (talk, 0.0) if talk.goes_on else (talk.paused(pause or 0.0), pause)
    found: list[Clue] = []
    start = 0  # Of the words since the last card.
    for index, token in enumerate(tokens):
        if (form := _form(token, talk, tokens[index + 1 :])) is None:
            talk = talk.then(token, reading.words_of(index))
            continue
        talk = talk.then(None, () if form is Form.COMMAND else reading.words_of(index))
        clue = _clue(form, talk, reading, index, pause, timed)
        if talk.last and (typed or talk.can_correct):
            clue = clue._replace(correctable=talk.last.row)
        found.append(clue._replace(typed=typed))
        if form in (Form.CARD, Form.DESCRIPTION):
            talk, start = talk.after_naming(*cards_in([token])), index + 1
        else:
            talk = talk.then(token, (kind_of(token),))
    talk = talk.then(None, reading.words_of(len(tokens)))
    cards, steady = len(cards_in(tokens)), talk.steady if (pause or 0.0) < SILENCES[1] else 0
    steady = steady + cards if is_plain_list(tokens) else 0
    talk = talk._replace(cards=cards, steady=steady, goes_on=utterance.goes_on)
    return [*found, _ending(talk, reading, start)], talk


def silence(talk: Talk, seconds: float) -> Clue:
    setting = Setting(f"{seconds} s", _lead(talk.tokens), company=str(min(talk.cards, 4)))
    return Clue(Form.ENDING, setting, in_talk=talk.seconds > LONG_CHAT)


def _form(token: Token, talk: Talk, ahead: Tokens) -> Form | None:
    match token:
        case Card():
            return Form.CARD
        case Part():
            return Form.DESCRIPTION
        case Fragment(part, broken):
            before = next((each for each in reversed(talk.tokens) if each != BREATH), None)
            if (before in CUTS and part.suit) or (ahead and ahead[0] in CUTS):
                return Form.CUT_OFF
            if part.suit:
                return Form.OF_SUIT if broken else Form.SUIT
            return Form.RANK_OF if broken else Form.RANK
    return Form.COMMAND if token in COMMANDS else None


def _clue(
    form: Form, talk: Talk, reading: Reading, index: int, pause: float | None, timed: bool
) -> Clue:
    token, ahead = reading.tokens[index], reading.tokens[index + 1 :]
    after = tuple(takewhile(lambda each: not isinstance(each, Card | Part), ahead))
    end = "CARD" if len(after) < len(ahead) else "END"
    words = [w for n in range(len(after) + 1) for w in reading.words_of(index + 1 + n)]
    earlier, later = len(cards_in(reading.tokens[:index])), len(cards_in(ahead))
    setting = Setting(
        kind_of(token) if form is Form.COMMAND else form,
        _lead(talk.tokens),
        _trail(after),
        grade(0.0 if earlier else pause, 0, 0.5, 1.2, 2.5, 5, 9),
        grade(talk.seconds if timed else None, 1, 3, 6, 10, 16, 26),
        f"{min(earlier, 1)} {min(later, 4)}",
        _history(token, talk),
    )
    evidence = (
        *around("", [*map(kind_of, talk.tokens)], [*map(kind_of, after), end]),
        *around(f"{IN_WORDS} ", talk.words, [*words, end]),
        f"{setting.form} {setting.lead} {setting.trail}",
        f"talk {grade(len(talk.words), 1, 3, 6, 12, 20)} {grade(len(words), 1, 3, 8)}",
        *([f"age {grade(talk.age, 4, 8, 16, 30)} {setting.history}"] if talk.last else []),
    )
    return Clue(
        form,
        setting,
        evidence,
        slot_of(token) or UNKNOWN,
        token if isinstance(token, Word) else None,
        _place(talk.tokens),
        next(filter(None, map(slot_of, (*reversed(talk.tokens), *talk.named[-1:]))), None),
        next(filter(None, map(slot_of, ahead)), None),
        earlier,
        later,
        0.0 if earlier else pause,
        talk.last,
        announced=_announcement(talk.tokens),
        repaired=(end == "CARD" or Word.NO in after) and bool(_announcement(after)),
        in_talk=_is_in_talk(reading, index),
    )


def _announcement(before: Sequence[Token | str]) -> Tokens:
    said = tuple(each for each in before if isinstance(each, Word))
    words = [each for each in said if each is not Word.IS]
    only = len(said) == sum(each != BREATH for each in before) and {*words} <= {*PLAIN_REPAIRS}
    return said if words and only else ()


def _place(before: tuple[Token | str, ...]) -> Place | None:
    """Find a place that leads up to a card. With talk between the two, it points less firmly."""
    for distance, token in enumerate(reversed(before[-12:])):
        if isinstance(token, Place):
            between = before[len(before) - distance :]
            if Word.TALK not in between and Word.NOISE not in between:
                return Place(token.position, token.firm or between[:1] == (Word.IS,))
            near = token.firm or (BREATH not in between and distance < 5)
            return Place(token.position, firm=False) if near else None
    return None


def _is_in_talk(reading: Reading, index: int) -> bool:
    def unbroken(neighbour: int, later: int) -> bool:
        talks = neighbour >= 0 and reading.tokens[neighbour : neighbour + 1] == (Word.TALK,)
        return talks and all(word[0].isalnum() for word in reading.words_of(later)[:1])

    return unbroken(index - 1, index) or unbroken(index + 1, index + 1)


def _ending(talk: Talk, reading: Reading, start: int) -> Clue:
    rest = reading.after(start - 1)
    words = [word for n in range(len(rest.tokens) + 1) for word in rest.words_of(n)]
    form = "release" if Word.REVEAL in reading.tokens else "sentence" if talk.goes_on else "breath"
    lead = _lead(rest.tokens) if rest.tokens else Beside.NOTHING
    # Talk tells on a card only as it follows it, and after that it is mere noise in the fit.
    follows = len(talk.words) <= len(words) + 2
    evidence = (
        *(f"ends {' '.join(map(kind_of, rest.tokens[-n:]))}" for n in (1, 2, 3)),
        *(around(f"{IN_WORDS} next ", [], words) if follows else ()),
    )
    setting = Setting(form, lead, company=str(min(talk.cards, 4)))
    chats = talk.seconds > LONG_CHAT and form != "release" and lead is not Beside.REPAIR
    return Clue(Form.ENDING, setting, tuple({*evidence}), in_talk=chats)


def around(source: str, before: Sequence[str], after: Sequence[str]) -> set[str]:
    """Return the evidence in the words, or the kinds of talk, on each side of a clue."""
    before, after = ["START", *before][-16:], after[:8]
    near = [*takewhile(BREATH.__ne__, reversed(before))][:8]
    return {
        *(f"{source}before {each}" for each in before),
        *(f"{source}near {each}" for each in near),
        *(f"{source}before {a} {b}" for a, b in pairwise(before[-10:])),
        *(f"{source}just before {' '.join(before[-n:])}" for n in (1, 2, 3)),
        *(f"{source}after {each}" for each in after),
        *(f"{source}after {a} {b}" for a, b in pairwise(after[:5])),
        *(f"{source}just after {' '.join(after[:n])}" for n in (1, 2, 3) if after),
    }


def _lead(before: Sequence[Token | str]) -> Beside:
    said = [each for each in before if each not in (BREATH, Word.GAP, Word.CUE)]
    if before and before[-1] is Word.NOT:
        return Beside.DENIAL
    for index, half in reversed([*enumerate(said)]):
        earlier = said[index - 1 : index]
        if isinstance(half, Fragment) and earlier != [Word.NOT]:
            # "Sorry, hearts" and "hearts, sorry" have spent their repair word.
            later = [each for each in said[index + 1 :] if half.broken or each not in APOLOGIES]
            said = [each for each in earlier if each is Word.TALK] + later
            break
    nearest = next(_apart_from_links(reversed(said)), None)
    if nearest in REPAIRS:
        return Beside.REPAIR
    if any(each in REPAIRS for each in said[-6:]):
        return Beside.EARLIER_REPAIR
    if nearest is None:
        return Beside.LINK if said else Beside.NOTHING
    this_breath = takewhile(lambda each: each != BREATH, reversed(before))
    return Beside.TALK if next(_apart_from_links(this_breath), None) else Beside.EARLIER_TALK


def _trail(after: Tokens) -> Beside:
    nearest = next(_apart_from_links(iter(after)), None)
    if nearest in REPAIRS:
        return Beside.DENIAL if nearest is Word.NOT else Beside.REPAIR
    return Beside.TALK if nearest else Beside.LINK if after else Beside.NOTHING


def _apart_from_links(tokens: Iterator[Token | str]) -> Iterator[Token | str]:
    return (
        each
        for each in tokens
        if not (each in (*LINKS, Word.LOST) or isinstance(each, Place | Fragment))
    )


def _history(token: Token, talk: Talk) -> str:
    named = "named" if token in talk.named else "new"
    if talk.last is None:
        return named
    if token == talk.last.hidden:
        return f"{named} hidden card"
    if token in talk.last.row:
        follows = (*talk.named[-1:], token) in [*pairwise(talk.last.row)]
        return f"{named} {'next' if follows else 'a'} card of the last row"
    return f"{named} after {'an echo' if talk.last.hidden in talk.named else 'a reveal'}"


def slot_of(token: Token | str) -> Slot | None:
    if isinstance(token, Fragment):
        return token.part
    return token if isinstance(token, Card | Part) else None


def kind_of(token: Token | str) -> str:
    match token:
        case Fragment(part, broken):
            return ("SUIT" if part.suit else "RANK") + ("_OF" if broken else "")
        case Place(position, firm):
            return f"{'PLACE' if firm else 'NTH'}_{position or 'LAST'}"
    return token.upper() if isinstance(token, str) else type(token).__name__.upper()


def grade(amount: float | None, *limits: float) -> str:
    if amount is None:
        return "unknown"
    index = bisect_left(limits, amount)
    return f"to {limits[index]}" if index < len(limits) else "more"
