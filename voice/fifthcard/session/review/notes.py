"""Inputs and events in plain words, whichever trick they belong to."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fifthcard_engine import events
from fifthcard_engine.cards import Card
from fifthcard_engine.events import Audience, Event
from fifthcard_engine.inputs import Button, CodeChange, Give, Jump, Tap
from fifthcard_engine.programme import CLICKS, TrickBegins
from fifthcard_engine.tricks.any_card.events import Closed
from fifthcard_engine.tricks.five_card import events as five
from fifthcard_engine.tricks.second_sight import Clouded
from fifthcard_engine.tricks.stack.events import Cut
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.own_phrases import OwnPhrase, wordings
from fifthcard_grammars.replies import Line

from ...display.review.account import Note, Words
from ...show.faults import Fault
from ...show.items import Item
from ...show.rules import Rules

FAINTEST_HEARING, MOST_HEARINGS = 0.05, 3


def hearings(heard: Heard) -> tuple[tuple[str, float], ...]:
    """Return the words, and any others that they may well have been."""
    first, *others = heard.alternatives[:MOST_HEARINGS]
    likely = (first, *(each for each in others if each[1] >= FAINTEST_HEARING))
    return tuple((_one_line(text), share) for text, share in likely)


def what_was_done(word: Words, item: Item) -> str:
    """Return nothing for the mere passing of time."""
    name = word.language.card
    match item:
        case Heard(origin=origin):
            return word("typed" if origin is Origin.KEYS else "heard", words=_one_line(item.text))
        case Tap(Button.HALT):
            return word("restarted")
        case Tap(_, Card() as card, position):
            line = "tapped_place" if position else "tapped_card"
            return word(line, card=name(card), position=position)
        case Tap(button):
            label = word.table("buttons").get(button, button)
            return word("clicked" if button in CLICKS else "tapped", button=label)
        case Give(need, values):
            given = ", ".join(name(v) if isinstance(v, Card) else str(v) for v in values)
            label = word.language.tables["pages"]["need_names"].get(need, need)
            return word("gave" if values else "tapped", need=label, values=given, button=label)
        case Jump(number):
            return word("jumped", number=number)
        case CodeChange():
            return word("new_code")
    return ""


def plain_note(word: Words, event: Event, rules: Rules) -> Iterator[Note]:
    """Yield nothing for an event that its lines explain."""
    if text := _plainly(word, event, rules):
        yield Note(event.name, _one_line(text))


def said(word: Words, lines: Sequence[Line], rules: Rules) -> Iterator[Note]:
    for private, run in groupby(lines, lambda line: _is_private(line, rules)):
        text = _one_line(" ".join(line.text for line in run))
        yield Note("said", word("whispered" if private else "said", words=text))


def left_out(word: Words, event: events.Ignored) -> str:
    why = word.table("skips").get(event.reason, event.reason)
    return word("ignored", card=word.language.card(event.card), why=why)


def _plainly(word: Words, event: Event, rules: Rules) -> str:
    name, facts = word.language.card, event.facts()
    match event:
        case five.CardHeard(position, card):
            return word("card", position=position, card=name(card)) + "."
        case five.Dropped(position):
            return word("drop_place", position=position) + "."
        case events.Ignored():
            return left_out(word, event) + "."
        case events.NearMiss(phrase):
            own = rules.cue if phrase == "cue" else rules.hold
            return word(f"near_{phrase}", phrase=_quoted(word, own))
        case events.Held():
            return word(
                "held" if rules.hold else "held_for_a_tap", phrase=_quoted(word, rules.hold)
            )
        case events.Reset(reason):
            return word(reason)
        case five.Countdown(_, seconds):
            return word("countdown", seconds=f"{seconds:g}")
        case five.Refused(reason):
            return word("refused", why=word.table("refusals").get(reason, reason))
        case TrickBegins(number, trick):
            return word("trick", number=number, trick=word.trick(trick))
        case Cut(card, position) | Closed(card, position):
            return word(event.name, card=name(card), position=position)
        case Clouded():
            return word("ask_signal")
        case Fault(_, message):
            return message
    if event.name in ("reveal", "miss") and isinstance(named := facts.get("card"), Card):
        return word("reveal_again" if facts.get("again") else event.name, card=name(named))
    plain = ("awake", "ask", "read_back", "waiting", "abandoned")
    return word(event.name) if event.name in plain else ""


def _is_private(line: Line, rules: Rules) -> bool:
    return line.audience is Audience.SECRET or (
        line.audience is Audience.PRIVATE and rules.earpiece
    )


def _quoted(word: Words, phrase: OwnPhrase) -> str:
    return str(word.language.names["or"].join(word("heard", words=w) for w in wordings(phrase)))


def _one_line(text: str) -> str:
    """A user's words must not pass for lines of the review."""
    return " ".join(text.split())
