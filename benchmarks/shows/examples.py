"""Scripts as examples to learn from: the clues from one reveal to the next, with their truth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from fifthcard_engine.cards import Card, Part, Row
from fifthcard_engine.codes import ROW
from fifthcard_engine.entry import SILENCES, Draft, Scene
from fifthcard_engine.entry.clues import Clue, Form, clues, silence
from fifthcard_engine.entry.meanings import Meaning, meanings
from fifthcard_engine.entry.talk import LastRound, Talk
from fifthcard_engine.utterances import Origin, Utterance, Vocabulary, Word, cards_in
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import Language
from fifthcard_grammars.parser import parse

from .labels import Known, labelled
from .scripts import READ_KEYS, ROW_KEYS, UNALIKE, Line, Round, Script, dealt
from .ways import Way, heard

LOSSY = (Way.VOSK, Way.GARBLED, Way.PATCHY)
LOST_CARD = 0.35  # The share of those rounds in which cards go unheard.
WORDLESS = 0.15  # The share of patchy shows with only their kinds of talk, as in a new language.


class Example(NamedTuple):
    scene: Scene
    clues: list[Clue]
    truth: list[Draft]  # After each clue.
    source: object  # Its round of the scripts.

    @property
    def start(self) -> Draft:
        return Draft()

    def meanings(self, clue: Clue, draft: Draft) -> list[Meaning]:
        return meanings(clue, draft, self.scene)

    def accepts(self, number: int, draft: Draft) -> bool:
        return _gist(draft) == _gist(self.truth[number])


def _gist(draft: Draft) -> object:
    return draft.row, draft.disowned, draft.claimed, draft.mirrored


class Said(NamedTuple):
    utterance: Utterance
    pause: float | None
    known: Known


def examples(script: Script, language: Language, way: Way, rng: Random) -> Iterator[Example]:
    cue, hold = script.options.get("cue", ""), script.options.get("hold", "")
    scene = Scene(ROW, cued=bool(cue), held=bool(hold))
    hearer = _Hearer(Interpreter(language, cue, hold), way, rng)
    talk, said = Talk(), list[Said]()
    for number, this in enumerate(dealt(script, language, rng, UNALIKE)):
        source = script.file, script.number, number
        lines, whole = this.before, True
        if way in LOSSY and not (cue or hold) and rng.random() < LOST_CARD:
            lines, whole = _with_a_card_lost(this, language, rng)
        said += hearer.hear(lines, this, reading=True)
        if cue:
            asleep, said = _parted_at_the_cue(said)
            yield from _example(talk, asleep, scene._replace(asleep=True), (), source)
            talk = Talk()
        if whole:
            yield from _round(talk, said, scene, this, source, rng)
            talk, said = Talk(last=LastRound(this.row[:ROW], this.cards["h"])), []
        waited = rng.uniform(0, 3) if whole and rng.random() < 0.7 else rng.uniform(4, 12)
        said += hearer.hear(this.after, this, reading=False, waited=waited)
    if whole:
        yield from _example(talk, said, scene._replace(asleep=bool(cue)), (), source)


class _Hearer:
    def __init__(self, interpreter: Interpreter, way: Way, rng: Random) -> None:
        self._interpreter, self._way, self._rng = interpreter, way, rng
        self._lexicon = interpreter.lexicon(Vocabulary.SHOW)
        self._pace = rng.choice((0.6, 1.0, 1.0, 1.0, 1.5))
        self._wordless = way is Way.PATCHY and rng.random() < WORDLESS
        self._waited = 0.0

    def hear(
        self, lines: Sequence[Line], this: Round, reading: bool, waited: float = 0.0
    ) -> Iterator[Said]:
        self._waited += waited
        for line in lines:
            pause, self._waited = line.pause * self._pace + self._waited, 0.0
            for each in heard(line.text, None, self._way, self._lexicon, self._rng):
                utterance = self._interpreter.understand(each, Vocabulary.SHOW)
                if self._wordless:
                    bare = utterance.readings[0]._replace(words=())
                    utterance = replace(utterance, readings=(bare,))
                timed = None if self._way is Way.UNTIMED else pause
                yield Said(utterance, timed, self._known(line, this, reading))
                pause = 0.0

    def _known(self, line: Line, this: Round, reading: bool) -> Known:
        if not reading:
            return Known(claimed=this.cards["w"])
        described = (t for text in line.descriptions for t in parse(text, self._lexicon))
        # A card may be put together from halves of others, as in "{b.rank} of {xb.suit}".
        named = set(cards_in(parse(line.text, self._lexicon, Origin.TRANSCRIPT)))
        others = {this.cards[key] for key in line.keys if key not in READ_KEYS}
        read = frozenset((*(named - others), *(t for t in described if isinstance(t, Card | Part))))
        return Known(read, row=this.row)


def _with_a_card_lost(this: Round, language: Language, rng: Random) -> tuple[list[Line], bool]:
    """Return the lines that are heard, and whether the performer then reads the row again."""
    lines = this.before
    for key in rng.sample(ROW_KEYS, rng.choice((1, 1, 1, 2, 3))):
        name = language.card(this.cards[key])
        lines = [line._replace(text=line.text.replace(name, "")) for line in lines]
    if rng.random() < 0.25:
        return lines, False
    for key in ROW_KEYS:
        pause = rng.uniform(3, 12) if key == ROW_KEYS[0] else rng.uniform(0.4, 2.5)
        lines.append(Line(pause, "P", language.card(this.cards[key]), (key,), ()))
    return lines, True


def _parted_at_the_cue(said: list[Said]) -> tuple[list[Said], list[Said]]:
    cues = [n for n, each in enumerate(said) if each.utterance.says(Word.CUE)]
    if not cues:
        return [], []
    first = said[cues[0]]
    asleep = [
        each._replace(known=each.known._replace(read=frozenset())) for each in said[: cues[0]]
    ]
    woken = first._replace(utterance=first.utterance.after_last(Word.CUE))
    return asleep, [woken, *said[cues[0] + 1 :]]


def _round(
    talk: Talk, said: list[Said], scene: Scene, this: Round, source: object, rng: Random
) -> Iterator[Example]:
    """With no hold, a full row is mostly revealed at once, even if it is then corrected."""
    for whole in _example(talk, said, scene, this.row, source):
        endings = [n for n, clue in enumerate(whole.clues) if _ends_an_utterance(clue)]
        for count, n in enumerate(endings, 1):
            draft = whole.truth[n]
            full = len(cards_in(draft.row)) == ROW and not draft.open
            if full and not (scene.held or said[count - 1].utterance.goes_on):
                if draft.row != this.row[:ROW] and rng.random() < 0.85:
                    yield whole._replace(clues=whole.clues[: n + 1], truth=whole.truth[: n + 1])
                    revealed = Talk(last=LastRound(draft.row, this.cards["e"]))
                    yield from _example(revealed, said[count:], scene, this.row, source)
                    return
                break
        yield whole


def _ends_an_utterance(clue: Clue) -> bool:
    return clue.form is Form.ENDING and bool(clue.evidence)


def _example(
    talk: Talk, said: Sequence[Said], scene: Scene, row: Row, source: object
) -> Iterator[Example]:
    known: list[tuple[Clue, Known]] = []
    for utterance, pause, about in said:
        quiet = [silence(talk, seconds) for seconds in SILENCES if seconds <= (pause or 0.0)]
        found, talk = clues(talk, utterance, utterance.readings[0], pause)
        known += [(clue, about) for clue in (*quiet, *found)]
    if row:  # The performer waits for the reveal.
        known += [(silence(talk, seconds), Known(row=row)) for seconds in SILENCES]
    if said and (truth := labelled(known, scene, row)):
        yield Example(scene, [clue for clue, _ in known], truth, source)
