"""Scripts as examples to learn from: each clue, with what may be believed after it.

A script tells only the final choice. Another that a spectator names before it counts as chosen for
a while. If it comes in a question, or beside or after the final one, it may equally be a mention.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from fifthcard_engine import Card
from fifthcard_engine.tricks.any_card.clues import ChoiceClue, Memory, clues
from fifthcard_engine.tricks.any_card.meanings import Choice, ChoiceMeaning, Fate, Who, meanings
from fifthcard_engine.tricks.needs import Value
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Interpreter

from ..shows.ways import Way, heard
from .scripts import Line, Show, Stage

FAR_OFF = 0.25  # The share of spoken shows in which the microphone misses half of the spectators.
SPEAKERS = {"P": Who.PERFORMER, "S": Who.SPECTATOR}


class Example(NamedTuple):
    clues: list[ChoiceClue]
    truth: list[Choice]  # After each clue.
    open: list[frozenset[Value]]  # What may stand in the truth's place, after each clue.
    source: object

    @property
    def start(self) -> Choice:
        return Choice()

    def meanings(self, clue: ChoiceClue, draft: Choice) -> list[ChoiceMeaning]:
        return meanings(clue, draft)

    def accepts(self, number: int, draft: Choice) -> bool:
        truth, others = self.truth[number], self.open[number]
        return (
            draft.card in (truth.card, *others)
            and draft.number in (truth.number, *others)
            and (draft.step is Fate.DEALT) == (truth.step is Fate.DEALT)
            and draft.speaker is truth.speaker
        )


def example(show: Show, interpreter: Interpreter, way: Way, rng: Random, source: object) -> Example:
    found = list(_clues(show, interpreter, way, rng))
    finals = {show.card, show.number}
    meant = [line.values.intersection(clue.values) for clue, line in found]
    truths, opens, truth, others = [], [], Choice(), frozenset[Value]()
    for number, (clue, line) in enumerate(found):
        if clue.new_breath:
            truth = truth._replace(speaker=SPEAKERS[line.speaker])
        elif line.stage is Stage.DEALING and truth.whole and clue.values:
            truth, others = truth._replace(step=Fate.DEALT), frozenset()
        elif final := next((v for v in clue.values if v in meant[number] & finals), None):
            truth = truth.taking(final)
            others = frozenset(each for each in others if type(each) is not type(final))
        elif clue.values:
            value, offered = clue.values[0], line.speaker == "S" and clue.values[0] in meant[number]
            final = show.card if isinstance(value, Card) else show.number
            later = zip(meant[number:], found[number:], strict=True)
            to_come = any(final in each and at.stage is Stage.CHOOSING for each, (_, at) in later)
            doubtful = final in (truth.like(value), *line.values) or "?" in line.text
            if truth.like(value) == value or (offered and to_come and not doubtful):
                truth = truth.taking(value)
            else:
                truth = truth._replace(step=Fate.PASSED)
                others |= {value} if offered and to_come else set()
        truths.append(truth)
        opens.append(others)
    return Example([clue for clue, _ in found], truths, opens, source)


def _clues(
    show: Show, interpreter: Interpreter, way: Way, rng: Random
) -> Iterator[tuple[ChoiceClue, Line]]:
    lexicon, memory = interpreter.lexicon(Vocabulary.ANY_CARD), Memory()
    pace, missed = rng.choice((0.6, 1.0, 1.0, 1.0, 1.5)), 0.0
    far_off = way is not Way.WRITTEN and rng.random() < FAR_OFF
    for line in show.lines:
        pause, missed = line.pause * pace + missed, 0.0
        if far_off and line.speaker == "S" and rng.random() < 0.5:
            missed = pause + 1.0
            continue
        for each in heard(line.text, None, way, lexicon, rng, Vocabulary.ANY_CARD):
            utterance = interpreter.understand(each, Vocabulary.ANY_CARD)
            timed = None if way is Way.UNTIMED else pause
            found, memory = clues(memory, utterance, utterance.readings[0], timed)
            yield from ((clue, line) for clue in found)
            pause = 0.0
