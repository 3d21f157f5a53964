"""What is said for each event, and who may hear it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import Enum, StrEnum, auto

from fifthcard_engine import events
from fifthcard_engine.cards import DECK, Card
from fifthcard_engine.cheney import ROW
from fifthcard_engine.coach import machine as coach
from fifthcard_engine.coach.problems import Kind
from fifthcard_engine.convention import Convention
from fifthcard_engine.events import Clearing, Doubt, Event
from fifthcard_engine.inputs import Number
from fifthcard_engine.tricks import routine, stebbins
from fifthcard_engine.tricks.stack import USUAL_BOTTOM, Sighting
from fifthcard_engine.tricks.table import Move, Patter, Pile

from . import explaining
from .explaining import sentence
from .language import Language

BREATH, SUSPENSE = 0.15, 0.8


class Style(StrEnum):
    PLAIN = auto()
    DRAMATIC = auto()


class Audience(Enum):
    PUBLIC = auto()  # The loudspeaker.
    PRIVATE = auto()  # The earpiece if one was chosen, and otherwise the loudspeaker.
    SECRET = auto()  # The earpiece or nowhere: it gives the method away.


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    audience: Audience = Audience.PUBLIC
    pause: float = BREATH  # Seconds between its sentences.


@dataclass
class Replies:
    language: Language
    convention: Convention
    style: Style = Style.PLAIN
    earpiece: bool = False

    def lines(self, event: Event) -> list[Line]:
        return [*self._show(event), *self._coach(event), *self._repertoire(event)]

    def fault(self, name: str) -> list[Line]:
        """Only a lost microphone is worth telling a whole room about."""
        text = self.language.say["faults"].get(name)
        if not text:
            return []
        return [Line(text, Audience.PRIVATE)] if name == "microphone" else self._aside(text)

    def repertory(self) -> list[Line]:
        """Return every line that a show may need at once, to be rendered before it starts."""
        row = DECK[:ROW]
        needed: list[Event] = [events.Reveal(row, card) for card in DECK]
        needed += [events.Ask(place, Doubt.FAINT) for place in range(1, ROW + 1)]
        needed += [events.Ask(None, doubt, row[:n]) for doubt in Doubt for n in range(1, ROW)]
        needed += [events.Reset(why, row) for why in Clearing] + [events.Held(row)]
        faults = [line for name in self.language.say["faults"] for line in self.fault(name)]
        return [line for event in needed for line in self.lines(event)] + faults

    def _show(self, event: Event) -> Iterator[Line]:
        language, say = self.language, self.language.say["show"]
        match event:
            case events.Reveal(card=card):
                yield self._reveal(card)
            case events.Ask(None, Doubt.UNFINISHED, heard):
                yield Line(say["unfinished"][len(heard) - 1], Audience.PRIVATE)
                last = sentence(say["last_card"], card=language.card(heard[-1]))
                yield from self._aside(last)
            case events.Ask(None, reason):
                yield Line(say[reason], Audience.PRIVATE)
            case events.Ask(int(position)):
                nth = language.number(position, nth=True)
                yield Line(sentence(say["faint_card"], nth=nth), Audience.PRIVATE)
            case events.Reset(Clearing.TIMEOUT, heard) if len(heard) > 1:
                yield Line(say["timeout"], Audience.PRIVATE)
            case events.Reset(Clearing.START_OVER):
                yield from self._aside(say["start_over"])
            case events.Held():
                yield from self._aside(say["held"])
            case events.Miss(_, card, slip, presets):
                why = explaining.slip(language, slip, self.convention)
                text = sentence(say["miss"], card=language.card(card), slip=why)
                if presets:
                    text += " " + sentence(say["miss_presets"], presets=say["or"].join(presets))
                yield Line(text, Audience.SECRET)

    def _aside(self, text: str) -> list[Line]:
        return [Line(text, Audience.SECRET)] if self.earpiece else []

    def _reveal(self, card: Card) -> Line:
        language = self.language
        text = sentence(
            language.say["show"][self.style],
            card=language.card(card),
            colour=language.names["colours"]["red" if card.suit.red else "black"],
            suit=language.suit(card.suit, singular=True),
            rank=language.rank(card.rank),
        )
        return Line(text, pause=SUSPENSE if self.style is Style.DRAMATIC else BREATH)

    def _coach(self, event: Event) -> Iterator[Line]:
        language, say = self.language, self.language.say["coach"]
        match event:
            case coach.Question(_, problem):
                sought, position = problem.solution, ""
                if isinstance(sought, Sighting) and problem.kind is not Kind.NEXT:
                    position = language.number(sought.position)
                    if sought.bottom != USUAL_BOTTOM:
                        yield Line(sentence(say["bottom"], bottom=language.card(sought.bottom)))
                cards = language.cards(problem.cards)
                yield Line(sentence(say[problem.kind], cards=cards, position=position))
            case coach.Verdict(attempt, problem, solution) if attempt.slip:
                why = explaining.slip(language, attempt.slip, self.convention)
                working = explaining.in_a_sentence(language, problem.kind, solution)
                yield Line(sentence(say["wrong"], slip=why, working=working))
            case coach.Verdict():
                yield Line(say["right"])
            case coach.NotCaught(reason):
                yield Line(say[reason])
            case coach.Hint(problem, level):
                yield Line(explaining.hint(language, problem, level))
            case coach.Explanation(problem, solution):
                yield Line(explaining.in_a_sentence(language, problem.kind, solution))
            case coach.Score(tally) if tally.accuracy is not None:
                percent = round(100 * tally.accuracy)
                yield Line(sentence(say["score"], percent=percent, **asdict(tally)))
                if tally.median_seconds is not None:
                    yield Line(sentence(say["time"], seconds=f"{tally.median_seconds:.1f}"))
                yield Line(sentence(say["streak"], streak=tally.streak, best=tally.best_streak))
            case coach.Score():
                yield Line(say["no_score"])

    def _repertoire(self, event: Event) -> Iterator[Line]:
        language, say = self.language, self.language.say["stebbins"]
        match event:
            case routine.Step(move=move):
                yield self.instruction(move)
            case stebbins.Found(found, by_card):
                key = "found" if by_card else "top" if found.position == 1 else "at"
                card, position = language.card(found.card), language.number(found.position)
                yield Line(sentence(say[key], card=card, position=position))
            case stebbins.Prompt(stebbins.Need.CHOICE, choices):
                first, second = (
                    language.number(each.value) if isinstance(each, Number) else language.card(each)
                    for each in choices
                )
                yield Line(sentence(say["choice"], first=first, second=second), Audience.PRIVATE)
                if all(isinstance(each, Number) for each in choices):
                    yield Line(say["digits"], Audience.PRIVATE)
            case stebbins.Prompt(stebbins.Need.REQUEST, (Card() as bottom,)):
                yield Line(sentence(say["read_back"], card=language.card(bottom)), Audience.SECRET)
                yield Line(say["request"], Audience.PRIVATE)
            case stebbins.Prompt(stebbins.Need.BOTTOM):
                yield Line(say["bottom"], Audience.SECRET)
                yield from [] if self.earpiece else [Line(say["bottom_in_public"])]
            case stebbins.Prompt(need):
                yield Line(say[need], Audience.PRIVATE)

    def instruction(self, move: Move) -> Line:
        """Fill a move's wording in from its own fields."""
        language, say, name = self.language, self.language.say["moves"], type(move).__name__
        if isinstance(move, Patter):
            return Line(language.say["patter"][move.line])

        def spelt(field: str, value: Pile | int) -> str:
            if isinstance(value, Pile):
                return str(language.names["piles"][value])
            if field == "parts":
                return str(say["fractions"][str(value)])
            return language.number(value, nth=field.endswith("_place"))

        text = sentence(say[name], **{key: spelt(key, value) for key, value in vars(move).items()})
        return Line(text, Audience.SECRET if name in say["secret"] else Audience.PUBLIC)
