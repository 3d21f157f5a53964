"""Performing a script to the product, in words, and judging its cuts."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from random import Random
from typing import NamedTuple

from fifthcard.show.rules import Rules
from fifthcard_engine import Convention
from fifthcard_engine.inputs import Silence
from fifthcard_engine.stacks import STACKS
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.language import ENGLISH, language

from ..performer.product import Fields, Product
from ..shows.judge import PROMPT, Breath, inputs, usual_length
from ..shows.scripts import Script
from ..shows.ways import Way
from .scripts import Show, Stage, dealt


class Outcome(StrEnum):
    RIGHT = "right"  # The last cut of all is right, and came in time.
    LATE = "late"
    SPOILT = "spoilt"  # The right cut stood when it was needed, and another followed.
    WRONG = "wrong"
    NONE = "none"


class Judged(NamedTuple):
    script: Script
    show: Show
    breaths: list[Breath]
    events: list[Fields]

    @property
    def cuts(self) -> list[Fields]:
        return [event for event in self.events if event["event"] == "cut"]

    @property
    def outcome(self) -> Outcome:
        due = self._end_of(Stage.CHOOSING) + PROMPT
        in_time = [cut for cut in self.cuts if cut["t"] <= due]
        if in_time and self._is_right(in_time[-1]):
            return Outcome.RIGHT if in_time == self.cuts else Outcome.SPOILT
        if not self.cuts:
            return Outcome.NONE
        return Outcome.LATE if self._is_right(self.cuts[-1]) else Outcome.WRONG

    @property
    def has_stray_cut(self) -> bool:
        """Tell whether a cut named a card or a number that no spectator had offered."""
        offered = {str(v) for line in self.show.lines if line.speaker == "S" for v in line.values}
        offered |= {str(self.show.card), str(self.show.number)}
        return any(not {cut["card"], str(cut["position"])} <= offered for cut in self.cuts)

    @property
    def closed_in_the_deal(self) -> bool:
        begins = self._end_of(Stage.CUTTING)
        return any(event["event"] == "closed" and event["t"] > begins for event in self.events)

    @property
    def spoke_in_public(self) -> bool:
        return any(event.get("say") and not event.get("private") for event in self.events)

    def _is_right(self, cut: Fields) -> bool:
        return (cut["card"], cut["position"]) == (str(self.show.card), self.show.number)

    def _end_of(self, stage: Stage) -> float:
        return self.breaths[sum(line.stage <= stage for line in self.show.lines) - 1].end


def judged(
    shows: Iterable[Script], way: Way, deals: Iterable[int], code: str = ENGLISH
) -> Iterator[Judged]:
    for deal, script in product(deals, shows):
        show = dealt(
            script, language(code), Random(f"measure {deal} {script.file} {script.number}")
        )
        t, breaths = 0.0, []
        for pause, speaker, text, *_ in show.lines:
            breaths.append(
                Breath(t + pause, t := t + pause + usual_length(speaker, text), speaker, text)
            )
        cue = script.options.get("cue", "")
        stack = STACKS["mnemonica"]
        trick = Product(Rules(Convention(), "any-card", stack=stack, cue=cue, language=code))
        items = (*inputs(breaths, way, trick.interpreter, Vocabulary.ANY_CARD), Silence(t + PROMPT))
        yield Judged(script, show, breaths, [event for item in items for event in trick.take(item)])
