"""Performing a script to the product, in words, and judging each round."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from fifthcard.files.transcripts import read_transcript
from fifthcard.show.items import RawInput
from fifthcard.show.rules import Rules
from fifthcard_engine import Convention
from fifthcard_engine.inputs import End, Silence
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter

from ..performer.product import Fields, Product
from .scripts import ROW_KEYS, Round, Script
from .ways import Way, heard

PATIENCE = 12.0  # Seconds for which the performer waits for a reveal.
PROMPT = 4.0
WARNING_LASTS = 8.0


class Outcome(StrEnum):
    CLEAN = "clean"
    SLOW = "slow"
    READ_BACK = "read back"
    INTERRUPTED = "interrupted"
    CAUGHT = "caught"
    STUCK = "stuck"
    WRONG = "wrong"


class Breath(NamedTuple):
    start: float
    end: float
    speaker: str
    text: str


class Timed(NamedTuple):
    """A round, with when its moments fall."""

    round: Round
    breaths: list[Breath]
    start: float
    reading: tuple[float, float]  # From its first card to its last.
    due: float
    end: float


def usual_length(speaker: str, text: str) -> float:
    return 0.3 + len(text.split()) / 3


def timed(
    rounds: Iterable[Round], length: Callable[[str, str], float] = usual_length
) -> list[Timed]:
    t, found = 0.0, []
    for this in rounds:
        start, breaths = t, []
        for number, line in enumerate((*this.before, *this.after)):
            t += line.pause + (PATIENCE if number == len(this.before) else 0.0)
            breaths.append(
                Breath(t, t := t + length(line.speaker, line.text), line.speaker, line.text)
            )
        due = breaths[len(this.before) - 1].end
        ends = {
            key[-1]: b.end
            for line, b in [*zip(this.before, breaths, strict=False)][::-1]
            for key in line.keys
        }
        t += 1.0 if this.after else PATIENCE + 1.0
        found.append(Timed(this, breaths, start, (ends.get("a", due), ends.get("d", due)), due, t))
    return found


def rules_of(script: Script) -> Rules:
    cue, hold = (script.options.get(key, "") for key in ("cue", "hold"))
    return Rules(Convention(), cue=cue, hold=hold)


def performed(rules: Rules, rounds: Sequence[Timed], way: Way) -> list[Fields]:
    product = Product(rules)
    breaths = [breath for this in rounds for breath in this.breaths]
    items = inputs(breaths, way, product.interpreter, Vocabulary.SHOW)
    return [
        event for item in (*items, Silence(rounds[-1].end), End()) for event in product.take(item)
    ]


def outcome(this: Timed, events: Iterable[Fields], held: bool) -> Outcome:
    """Nobody answers a question, so a failure can spill into the next round."""
    own = [e for e in events if e["t"] is not None and this.start < e["t"] <= this.end]
    reveals = [event for event in own if event["event"] == "reveal"]
    if not held and _is_corrected_late(this.round):
        reveals = reveals[-1:]
    spoken = [e for e in own if e.get("say") and e["event"] != "reveal" and not _is_fair(e, this)]
    row, hidden = [str(card) for card in this.round.row], str(this.round.cards["h"])
    if wrong := next((event for event in reveals if event["card"] != hidden), None):
        read = (e for e in spoken if e["event"] == "read_back" and e["shown"] != row)
        warned = any(0 <= wrong["t"] - event["t"] < WARNING_LASTS for event in read)
        return Outcome.CAUGHT if warned else Outcome.WRONG
    if not reveals:
        return Outcome.STUCK
    if len(reveals) > 1 or any(event["event"] != "read_back" for event in spoken):
        return Outcome.INTERRUPTED
    if spoken:
        return Outcome.READ_BACK
    return Outcome.CLEAN if reveals[0]["t"] <= this.due + PROMPT else Outcome.SLOW


def story(
    script: Script, this: Timed, events: Iterable[Fields], heard: Iterable[Heard] = ()
) -> str:
    """Return a round as it was said, heard and answered, in order of time."""
    lines = [(breath.start, f"{breath.speaker} {breath.text}") for breath in this.breaths]
    for each in heard:
        likeliest = (f"{text} ({weight:.3g})" for text, weight in each.alternatives[:3])
        lines.append((each.t or 0, f"  heard {' | '.join(likeliest)}"))
    for event in (event for event in events if event.get("say")):
        cards = " ".join(event.get("shown") or event.get("heard") or ())
        lines.append((event["t"] or 0, f"  -> {event['event']} {event.get('reason', '')} {cards}"))
    row = " ".join(map(str, this.round.row))
    own = (f"{t:7.1f} {text}" for t, text in sorted(lines) if this.start <= t <= this.end)
    return "\n".join((f"{script.file} {script.number} {script.options} {row}", *own))


def _is_fair(event: Fields, this: Timed) -> bool:
    """A reminder in the middle of the row follows a real silence."""
    return event.get("reason") == "unfinished" and this.reading[0] < event["t"] < this.reading[1]


def _is_corrected_late(this: Round) -> bool:
    """No listener could foresee a correction that begins after the breath that fills the row."""
    named: set[str] = set()
    for line in this.before[:-1]:
        named.update(line.keys)
        if all({key, f"x{key}"} & named for key in ROW_KEYS) and not named >= {*ROW_KEYS}:
            return True
    return False


def inputs(
    breaths: Sequence[Breath], way: Way, interpreter: Interpreter, vocabulary: Vocabulary
) -> Iterator[RawInput]:
    if way is Way.WRITTEN:
        cues = (f"{_clock(b.start)} --> {_clock(b.end)}\n{b.text}\n\n" for b in breaths)
        items = read_transcript(io.StringIO("".join(cues)), "script", interpreter)
        yield from (item for item in items if not isinstance(item, End))
        return
    lexicon, rng = interpreter.lexicon(vocabulary), Random(0)
    for breath in breaths:
        yield Silence(breath.start)
        yield from heard(breath.text, breath.end, way, lexicon, rng, vocabulary)


def _clock(t: float) -> str:
    return f"{int(t // 3600):02}:{int(t // 60 % 60):02}:{t % 60:06.3f}"
