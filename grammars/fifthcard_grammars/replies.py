"""What is said for each event: its lines of the language file, with their fields spelt out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from fifthcard_engine.cards import JOKERS, Card, Part, Suit
from fifthcard_engine.codes import Code, Slip
from fifthcard_engine.events import Audience, Event, Name, Nth, Saying

from . import coaching, explaining
from .language import Language
from .script import FIELD, WAIT, Script, Sound, capitalised, filled, parted_at, text_of

BREATH, SUSPENSE = 0.15, 0.8
STYLED = {"reveal": "dramatic"}  # The line that the dramatic style says instead.
OF_A_CARD = ("colour", "suit", "rank")
# These fields vary apart from the rest of their lines, so there are too many wholes to render.
APART = {"choice": "second", "miss": "slip", "placing": "position"}


class Style(StrEnum):
    PLAIN = auto()
    DRAMATIC = auto()


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    audience: Audience = Audience.PUBLIC
    pause: float = BREATH  # Seconds between its sentences.
    climax: str = ""  # The name of the card that it gives.
    script: Script = ()  # The text with its pauses and sounds, if it came from a wording.
    name: str = ""  # The name of that wording's line.
    fields: frozenset[str] = frozenset()  # Those that it speaks.
    waits: bool = False  # A [wait] comes before it.


@dataclass(frozen=True)
class Wordings:
    """A performer's own lines. Each has one wording or more, which are used in turn."""

    lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    name: str = ""  # The assistant's.
    folder: str = "."  # Where its sounds are.


def fields_of(language: Language, line: str) -> list[str]:
    """Return the fields that a performer's wording of a line may name."""
    usual = [each.partition(":")[0] for each in FIELD.findall(language.lines[line])]
    return list(dict.fromkeys((*usual, *OF_A_CARD * ("card" in usual), "name")))


@dataclass
class Replies:
    language: Language
    code: Code
    style: Style = Style.PLAIN
    earpiece: bool = False
    covert: bool = False  # Every line is a secret.
    own: Wordings = field(default_factory=Wordings)
    used: Counter[tuple[str, ...]] = field(default_factory=Counter)  # An act's tricks share it.

    def lines(self, event: Event) -> list[Line]:
        """Return what to say, parted at each wait. The next call takes the next wordings."""
        lines, waits = [], False
        for speech in self._speeches(event):
            for line in self._parted(speech, self._next_wording(speech)):
                waits |= line.waits
                if line.script:
                    lines.append(replace(line, waits=waits))
                    waits = False
        return [*lines, *map(Line, coaching.sentences(self.language, event, self.code))]

    def repertory(self, events: Iterable[Event]) -> list[Line]:
        """Return every line of these events, to be rendered before a show starts."""
        speeches = (speech for event in events for speech in self._speeches(event))
        worded = (self._parted(s, wording) for s in speeches for wording in self._wordings(s))
        return list(dict.fromkeys(line for lines in worded for line in lines))

    def line(self, speech: Saying) -> Line:
        """Return one line whole, to be read and not performed."""
        return self._worded(speech, self._next_wording(speech))

    def _next_wording(self, speech: Saying) -> str:
        wordings = self._wordings(speech)
        self.used[wordings] += 1
        return wordings[(self.used[wordings] - 1) % len(wordings)]

    def _parted(self, speech: Saying, wording: str) -> Iterator[Line]:
        first, *others = (self._worded(speech, part) for part in WAIT.split(wording))
        yield first
        yield from (replace(line, waits=True) for line in others)

    def _speeches(self, event: Event) -> Iterator[Saying]:
        for speech in event.speech(self.earpiece or self.covert):
            yield speech._replace(audience=Audience.SECRET) if self.covert else speech

    def _name(self, speech: Saying) -> str:
        """A performer who words only the plain reveal means it in either style."""
        own, plain = self.own.lines, speech.line
        styled = STYLED.get(plain, plain) if self.style is Style.DRAMATIC else plain
        return plain if plain in own and styled not in own else styled

    def _wordings(self, speech: Saying) -> tuple[str, ...]:
        name = self._name(speech)
        return self.own.lines.get(name) or (self.language.lines[name],)

    def _worded(self, speech: Saying, wording: str) -> Line:
        name, fields = self._name(speech), dict(self._fields(speech))
        for blank in FIELD.findall(wording):
            key, _, form = blank.partition(":")
            fields[blank] = self.language.in_form(fields[key], form) if form else fields[key]
        script = tuple(
            Sound(f"{self.own.folder}/{part.path}") if isinstance(part, Sound) else part
            for part in filled(
                parted_at(APART[name], wording) if name in APART else wording, fields
            )
        )
        pause = SUSPENSE if name in STYLED.values() else BREATH
        spoken = frozenset(blank.partition(":")[0] for blank in FIELD.findall(wording))
        climax = fields.get("card", "")
        return Line(text_of(script), speech.audience, pause, climax, script, name, spoken)

    def _fields(self, speech: Saying) -> Iterator[tuple[str, str]]:
        language = self.language
        yield "name", self.own.name or language.names["assistant"]
        yield from ((key, self._spelt(value)) for key, value in speech.values.items())
        if isinstance(card := speech.values.get("card"), Card):
            yield "colour", language.colour(card.suit)
            yield "suit", language.suit(card.suit, singular=True)
            yield "rank", language.rank(card.rank)
            yield from language.names["of_a_joker"].items() if card in JOKERS else ()

    def _spelt(self, value: object) -> str:
        language = self.language
        match value:
            case Card() | Part():
                return language.card(value)
            case Suit():
                return language.suit(value)
            case Slip():
                return explaining.slip(language, value, self.code)
            case Nth(number):
                return language.number(number, nth=True)
            case Name(table, key):
                return str(language.names[table][key])
            case int():
                return language.number(value)
            case tuple():  # A sentence for each card, so that each is one clip.
                return ". ".join(capitalised(language.as_heard(slot)) for slot in value)
            case list():
                return str(language.names["or"].join(value))
        return str(value)
