"""The performer: follows a script, answers questions and checks what is read back."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from random import Random

from fifthcard_engine import DECK, Card

from .product import Fields
from .script import PLACES, ROW, SHORTEST_PAUSE, USUAL_PAUSE, Breath, Script, Writer, joined
from .stage import Stage
from .wordings import Blanks, Wordings, spoken

PATIENCE = 15.0  # A longer silence after the last word ends the round.
MOST_EXCHANGES = 8  # So does this much to and fro.
LONGEST_REACTION = 1.5  # Inside the read-back's beat of two seconds.
CARDS = {str(card): card for card in DECK}


@dataclass
class Outcome:
    number: int
    script: Script
    before: Script | None  # The last round of the same show.
    reveals: list[str] = field(default_factory=list)
    delay: float = 0.0  # From the performer's last word to the first reveal.
    questions: int = 0
    read_backs: int = 0
    out_of_turn: int = 0  # Questions and read-backs after the reveal.
    dialogue: list[str] = field(default_factory=list)

    @property
    def right(self) -> bool:
        return {*self.reveals} == {str(self.script.hidden)}

    @property
    def silent(self) -> bool:
        return not self.reveals

    @property
    def wrong(self) -> bool:
        return not (self.right or self.silent)

    @property
    def unasked(self) -> bool:
        return self.right and not self.questions

    @property
    def at_once(self) -> bool:
        return self.unasked and not self.read_backs and self.delay <= 1.0


def perform(rounds: int, seed: int, wordings: str, objects: bool = True) -> Iterator[Outcome]:
    """Give shows of several rounds. A seed gives the same scripts whatever the product does."""
    words, stage, before = Wordings(wordings), Stage(), None
    for number in range(rounds):
        rng = Random(f"{seed} {number}")
        outcome = Outcome(number, Writer(words, rng).write(), before)
        closes_show = rng.random() < 0.15
        (Performer if objects else Bystander)(stage, words, rng, outcome).play()
        outcome.dialogue, stage.dialogue = stage.dialogue, []
        yield outcome
        before = outcome.script
        if closes_show or not outcome.right:  # One failure must not be counted twice.
            stage, before = Stage(), None


class Performer:
    """Plays one round, up to the start of the next."""

    def __init__(self, stage: Stage, wordings: Wordings, rng: Random, outcome: Outcome) -> None:
        self._stage, self._wordings, self._rng, self._outcome = stage, wordings, rng, outcome
        self._script = outcome.script
        self._to_say = list(self._script.breaths)
        self._read: set[int] = set()  # The places reached in this reading.

    def play(self) -> None:
        outcome = self._outcome
        while not outcome.reveals and outcome.questions + outcome.read_backs <= MOST_EXCHANGES:
            if not (events := self._go_on(PATIENCE)):
                return
            for event in events:
                self._react(event)
        if outcome.right:
            self._after_reveal()

    def _go_on(self, then_wait: float) -> list[Fields]:
        """Talk, and then wait, until the product speaks."""
        while self._to_say:
            if events := self._stage.wait(self._to_say[0].pause):
                return events
            breath = self._to_say.pop(0)
            self._read |= breath.places
            if events := self._stage.say(breath.words):
                return events
        return self._stage.wait(then_wait)

    def _react(self, event: Fields) -> None:
        outcome = self._outcome
        match event:
            case {"event": "reveal"}:
                outcome.reveals.append(event["card"])
                outcome.delay = event["delay"]
            case {"event": "read_back"}:
                outcome.read_backs += 1
                self._to_say = self._check(event["shown"])
            case {"event": "ask"}:
                outcome.questions += 1
                self._to_say = self._answer(event)
            case {"event": "reset", "reason": "timeout"}:
                outcome.questions += 1
                self._to_say = self._read_again()

    def _after_reveal(self) -> None:
        outcome, self._to_say = self._outcome, list(self._script.afterwards)
        while outcome.right and outcome.out_of_turn <= MOST_EXCHANGES:
            if not (events := self._go_on(self._script.interval)):
                return
            for event in events:
                if event["event"] == "reveal":
                    outcome.reveals.append(event["card"])
                outcome.out_of_turn += event["event"] in ("ask", "read_back")
                if event["event"] == "read_back":
                    self._to_say[:0] = self._say("objection")

    def _answer(self, ask: Fields) -> list[Breath]:
        row, joker, rest = self._script.row, self._script.joker, self._rest()
        if ask["reason"] == "joker" and joker is not None and joker in self._read:
            dealt = self._say("joker_replaced", self._wordings.about(row[joker], joker))
            return dealt + self._without(joker)
        if ask["reason"] == "unfinished":
            return rest or self._read_again()
        # A question shows up a row that is still being read from the wrong end.
        if ask["position"] is None or (rest and "backwards" in self._script.kinds):
            return self._read_again()
        place = ask["position"] - 1
        if place not in self._read:
            return rest or self._read_again()
        choices = [CARDS.get(code) for code in ask.get("choices", ())]
        rivals = [card for card in choices if card != row[place]] if row[place] in choices else []
        blanks = self._wordings.about(row[place], place, rivals[0] if rivals else None)
        return self._say("answer", blanks) + self._without(place)

    def _check(self, shown: list[str]) -> list[Breath]:
        """Return the reply to a read-back, where `?` stands for an unknown rank or suit."""
        rng, row = self._rng, self._script.row
        if len(shown) != ROW:
            return self._say("objection") + self._rest()
        faults = [p for p in range(ROW) if not fnmatchcase(str(row[p]), shown[p])]
        if not faults and self._read == PLACES:
            reply = rng.choices((None, "assent", "chat"), (60, 28, 12))[0]
            return self._say(reply) if reply else []
        if rest := self._rest():
            if rng.random() < 0.5:
                return rest
            return [*self._say("objection"), replace(rest[0], pause=rng.uniform(2, 4)), *rest[1:]]
        if len(faults) == 1 and rng.random() < 0.7:
            (place,) = faults
            blanks = self._wordings.about(row[place], place, CARDS.get(shown[place]))
            return self._say("objection_mending", blanks)
        return self._say("objection")

    def _rest(self) -> list[Breath]:
        """Return what is left of the reading, taken up promptly and with no more chat."""
        rest = [breath for breath in self._to_say if breath.places]
        return [replace(rest[0], pause=self._reaction()), *rest[1:]] if rest else []

    def _without(self, place: int) -> list[Breath]:
        """Return the rest of the reading, now that this place is settled."""
        return [breath for breath in self._rest() if breath.places != {place}]

    def _read_again(self) -> list[Breath]:
        rng, self._read = self._rng, set()
        breaths = self._say("again") if rng.random() < 0.5 else []
        for place, card in enumerate(self._script.row):
            pause = 0.0 if rng.random() < 0.25 else rng.uniform(SHORTEST_PAUSE, USUAL_PAUSE)
            breaths.append(self._plainly(card, place, pause if breaths else self._reaction()))
        return list(joined(breaths))

    def _plainly(self, card: Card, place: int, pause: float) -> Breath:
        return Breath(pause, self._rng.choice(("", "the ")) + spoken(card), frozenset({place}))

    def _say(self, kind: str, blanks: Blanks | None = None) -> list[Breath]:
        said = self._wordings.pick(kind, blanks or {}, self._rng)
        return [Breath(self._reaction(), words) for words in said]

    def _reaction(self) -> float:
        return self._rng.uniform(SHORTEST_PAUSE, LONGEST_REACTION)


class Bystander(Performer):
    """Never objects to a read-back, as if it had not been heard."""

    def _check(self, shown: list[str]) -> list[Breath]:
        return self._rest()
